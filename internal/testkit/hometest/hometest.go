// Package hometest makes a small, made-up home that holds something of every kind that Sotto stores.
package hometest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

// The members. Each has the same kinds of thing, and all that is theirs has their name in it.
const (
	Owner  = "Adelheid"
	Member = "Benedikt"
)

// Noon is when everything in the home happened.
var Noon = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)

// Must returns a value, or panics with the error beside it.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check panics with an error.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Open opens a home's store until the test ends. It may be closed sooner.
func Open(t testing.TB, h home.Home) *store.Store {
	s := Must(store.Open(t.Context(), h))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// Guard returns a guard on the store, whose permits are the household's.
func Guard(t testing.TB, s *store.Store) *approval.Guard {
	return Must(approval.New(approval.Config{Store: Must(s.Approvals(t.Context())), Signer: Must(approval.NewHMACSigner(s.Secret("permits")))}))
}

// NewKey returns a new device key.
func NewKey() *ecdsa.PrivateKey { return Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

// Furnish makes the home in a temporary folder, and returns it open. Its owner has a passkey.
func Furnish(t testing.TB) (*store.Store, home.Home) {
	h, ctx := home.At(t.TempDir()), t.Context()
	s, policy := Open(t, h), []byte("overrides:\n  - {id: never, when: {type: lock.unlock}, tier: deny}\n")
	Check(os.WriteFile(h.ConfigFile, []byte("guests: silent\nrooms:\n  - name: hall\n"), 0o600))
	Check(os.WriteFile(h.PolicyFile, policy, 0o600))
	Check(identity.SignSettings(ctx, s, Must(config.Load(h.ConfigFile))))
	Check(identity.SignPolicy(ctx, s, policy))
	Check(s.SetRetentionDays(ctx, Noon, 30))
	for key, value := range settings {
		Check(s.PutSetting(ctx, key, json.RawMessage(value)))
	}
	addMember(t, s, 0, Owner, store.RoleOwner)
	addMember(t, s, 1, Member, store.RoleMember)
	_, _, err := Must(clients.LoadTokens(ctx, s)).Create(ctx, "radio", clients.ScopeSpeech)
	Check(err)
	Check(s.AddTranscript(ctx, store.Transcript{Time: Noon, Room: "hall", Text: "a guest's question"}))
	Check(s.AddVisitor(ctx, Noon, "hall", []byte("a visitor's picture")))
	Check(s.PutDocument(ctx, store.Document{Folder: "papers", Name: "lease.txt", Stamp: "1", Sum: "2", Pages: []string{"a page"}, Meanings: []byte{1, 2}}))
	Check(s.ChangeAgenda(ctx, []store.AgendaRow{{ID: 100, Value: json.RawMessage(`{"id":100,"kind":"list item","list":"shopping","text":"oats"}`)}}, nil))
	Must(s.WriteIncident(ctx, store.Incident{Time: Noon, Room: "hall", Snapshot: []byte("a guest beside " + Member), Refusals: []store.Refusal{
		{Time: Noon, Reason: "guest", Asked: "where is " + Member + "?"}, {Time: Noon, Member: Member, Reason: "policy", Asked: "open up"},
	}}))
	for _, kind := range ledgerKinds {
		Must(s.Append(ctx, store.Entry{Time: Noon, Kind: kind, Room: "hall"}))
	}
	return s, h
}

func addMember(t testing.TB, s *store.Store, number int, name, role string) {
	ctx, guard, device := t.Context(), Guard(t, s), NewKey()
	embedding := make(presence.Embedding, 4)
	embedding[number] = 1
	Check(enrol.Amend(ctx, s, Noon, store.Member{
		Name: name, Role: role, SharesPersonal: true,
		Voice: Must(json.Marshal(map[string]any{"centre": embedding})), Face: Must(json.Marshal(map[string]any{"photos": []any{embedding}})),
	}))
	Must(guard.RegisterKey(ctx, name, &device.PublicKey))
	Must(guard.RegisterPasskey(ctx, name, &NewKey().PublicKey, approval.Passkey{
		CredentialID: []byte(name), RPID: "localhost", Origins: []string{"http://localhost:7688"}, Name: name + "'s laptop", Created: Noon,
	}))
	waiting := &store.Belongings{Inbox: []store.Message{{Time: Noon, Text: name + " left this behind"}}}
	Must(Must(enrol.Held{Name: name, SharesPersonal: new(false), Belongings: waiting}.Enrolment()).Hold(ctx, s, Noon))
	Must(guard.Start(ctx, Noon, approval.Ask{
		Action: approval.Action{Type: "send_money", Amount: new(decimal.NewFromInt(50)), Currency: "USD", Counterparty: name + "'s aunt"},
		Asker:  approval.Asker{User: name, Role: approval.RoleOwner},
	}))
	Check(s.AddTranscript(ctx, store.Transcript{Time: Noon, Room: "hall", Member: name, Text: name + " asks"}))
	Check(s.AddTranscript(ctx, store.Transcript{Time: Noon, Room: "hall", Member: name, Text: name + " is told", Reply: true}))
	Check(s.AddTranscript(ctx, store.Transcript{Time: Noon, Room: "hall", Member: name, Text: name + " chats", Idle: true}))
	Check(s.Deliver(ctx, Noon, name, name+"'s balance"))
	for i, fields := range agenda {
		item := map[string]any{"id": 10*number + i + 1, "member": name, "room": "hall", "text": name + "'s own"}
		Check(json.Unmarshal([]byte(fields), &item))
		Check(s.ChangeAgenda(ctx, []store.AgendaRow{{ID: int64(10*number + i + 1), Member: name, Value: item}}, nil))
	}
	Must(s.WriteIncident(ctx, store.Incident{Time: Noon, Room: "hall", Snapshot: []byte("a picture of " + name), Refusals: []store.Refusal{
		{Time: Noon, Member: name, Reason: "policy", Asked: name + " insists"}, {Time: Noon, Member: name, Reason: "policy"},
	}}))
	Must(s.AppendAll(ctx,
		store.Entry{Time: Noon, Kind: store.KindSigned, Member: Owner, Type: store.Phrase("Add " + name + " to the household")},
		store.Entry{
			Time: Noon, Kind: store.KindAllowed, Member: name, Room: name + "'s room", Request: "r1", Type: "light.turn_on",
			Targets: []string{"light." + name + "s_lamp"}, ActionHash: []byte{1}, Tier: "none", Rule: "for_" + name, Source: "user_voice", Proof: "authority",
		},
	))
}
