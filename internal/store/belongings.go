package store

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
)

// Belongings are the records that a member can take to another home.
type Belongings struct {
	Transcripts []Transcript `json:"transcripts"`
	Inbox       []Message    `json:"inbox"`
	Agenda      []AgendaItem `json:"agenda"` // memories, reminders, timers and alarms
}

// An AgendaItem is an agenda row's value, field by field.
type AgendaItem map[string]json.RawMessage

// content leaves out the fields that say whose row it is, and which.
func (item AgendaItem) content() AgendaItem {
	content := AgendaItem{}
	maps.Copy(content, item)
	delete(content, "id")
	delete(content, "member")
	return content
}

// essence also leaves out the fields that change while a row is kept, such as when a repeating alarm next rings.
func (item AgendaItem) essence() any {
	essence := item.content()
	delete(essence, "missed")
	delete(essence, "meaning")
	if item["repeat"] != nil {
		delete(essence, "due")
	}
	return essence
}

// Traces are what the home's own records say of a member.
type Traces struct {
	Keys      []approval.Key     `json:"keys"`
	Account   approval.Account   `json:"running_totals"`
	Requests  []approval.Request `json:"recent_requests"`
	Ledger    []Entry            `json:"ledger"`
	Incidents []Incident         `json:"incidents"`
}

// Belongings returns a member's.
func (s *Store) Belongings(ctx context.Context, name string) (b Belongings, err error) {
	if b.Transcripts, err = s.Transcripts(ctx, name); err != nil {
		return b, err
	}
	if b.Inbox, err = s.Inbox(ctx, name); err != nil {
		return b, err
	}
	items, _, err := Agenda[AgendaItem](ctx, s)
	b.Agenda = slices.DeleteFunc(items, func(item AgendaItem) bool {
		var member string
		return json.Unmarshal(item["member"], &member) != nil || !SameName(member, name)
	})
	return b, err
}

// AddBelongings gives a member those that they do not have yet. What has outlived this home's retention is not kept.
func (s *Store) AddBelongings(ctx context.Context, now time.Time, name string, b Belongings) error {
	have, err := s.Belongings(ctx, name)
	if err != nil {
		return err
	}
	asTheirs := func(t Transcript) any {
		t.Member, t.Time = name, t.Time.UTC()
		return t
	}
	for _, t := range lacking(have.Transcripts, b.Transcripts, asTheirs) {
		t.Member = name
		if err := s.AddTranscript(ctx, t); err != nil {
			return err
		}
	}
	for _, m := range lacking(have.Inbox, b.Inbox, func(m Message) any { return Message{m.Time.UTC(), m.Text} }) {
		if err := s.Deliver(ctx, m.Time, name, m.Text); err != nil {
			return err
		}
	}
	var id int64
	if err := s.db.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) FROM agenda`).Scan(&id); err != nil {
		return err
	}
	var rows []AgendaRow
	for _, item := range lacking(have.Agenda, b.Agenda, AgendaItem.essence) {
		id++
		value := map[string]any{"id": id, "member": name}
		for field, raw := range item.content() {
			value[field] = raw
		}
		rows = append(rows, AgendaRow{ID: id, Member: name, Value: value})
	}
	return errors.Join(s.ChangeAgenda(ctx, rows, nil), s.Prune(ctx, now))
}

// lacking returns the wanted values, less one for each that is there already with the same essence.
func lacking[T any](have, want []T, essence func(T) any) []T {
	key := func(value T) string {
		text, _ := json.Marshal(essence(value)) // it was read from JSON
		return string(text)
	}
	there := map[string]int{}
	for _, value := range have {
		there[key(value)]++
	}
	return slices.DeleteFunc(slices.Clone(want), func(value T) bool {
		there[key(value)]--
		return there[key(value)] >= 0
	})
}

// Traces returns a member's, with nothing that another person said or asked.
func (s *Store) Traces(ctx context.Context, name string) (t Traces, err error) {
	approvals, err := s.Approvals(ctx)
	if err != nil {
		return t, err
	}
	err = approvals.View(ctx, func(tx approval.Tx) (err error) {
		if t.Keys, err = tx.Keys(name); err == nil {
			t.Account, err = tx.Account(name)
		}
		return err
	})
	if err != nil {
		return t, err
	}
	requests, err := requestsOf(ctx, approvals, name)
	if err != nil {
		return t, err
	}
	for _, r := range requests {
		if SameName(r.Asker.User, name) {
			r.Permit, r.Challenge, r.Nonce, r.Say = "", "", "", "" // a copy must prove nothing
			t.Requests = append(t.Requests, r.Request)
		}
	}
	err = s.eachLedgerBatch(ctx, func(batch []row) error {
		for _, r := range batch {
			if e := s.decode(r); SameName(e.Member, name) {
				t.Ledger = append(t.Ledger, e)
			}
		}
		return nil
	})
	if err != nil {
		return t, err
	}
	t.Incidents, err = s.incidentsOf(name)
	return t, err
}

// incidentsOf leaves out other people's refusals, and a snapshot that may be of them.
func (s *Store) incidentsOf(name string) (theirs []Incident, err error) {
	paths, err := s.IncidentFiles()
	for _, path := range paths {
		incident, err := s.ReadIncident(path)
		if err != nil && !errors.Is(err, ErrDamaged) {
			return nil, err
		}
		all := len(incident.Refusals)
		incident.Refusals = slices.DeleteFunc(incident.Refusals, func(r Refusal) bool { return !SameName(r.Member, name) })
		if len(incident.Refusals) < all {
			incident.Snapshot = nil
		}
		if len(incident.Refusals) > 0 {
			theirs = append(theirs, incident)
		}
	}
	return theirs, err
}
