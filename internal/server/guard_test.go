package server_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/privacy"
)

type object = map[string]any

// A rig is the guard's API on a real store, beside the house's guard, with a clock that can jump and a ledger that can fail.
type rig struct {
	t        testing.TB
	store    *store.Store
	tokens   *clients.Tokens
	registry *clients.Registry
	house    *approval.Guard
	address  string
	skipped  atomic.Int64
	diskFull atomic.Bool
}

func newRig(t testing.TB, policy *approval.Policy) *rig {
	r := &rig{t: t, store: must(store.Open(t.Context(), home.At(t.TempDir())))}
	t.Cleanup(func() { _ = r.store.Close() })
	r.tokens = must(clients.LoadTokens(t.Context(), r.store))
	parts := clients.Parts{
		Privacy: must(privacy.New(privacy.Options{})), Policy: policy, Ledger: r, Store: must(r.store.Approvals(t.Context())),
		Signer: must(approval.NewHMACSigner(make([]byte, 32))), Now: r.now,
	}
	r.house = must(approval.New(approval.Config{Store: clients.HouseStore(parts.Store), Signer: parts.Signer}))
	r.registry = &clients.Registry{Parts: parts}
	r.address = r.serve(r.registry)
	return r
}

func (r *rig) serve(registry *clients.Registry) (address string) {
	api, l := server.New(server.Parts{Version: "test", Tokens: r.tokens, Clients: registry, Trouble: func(error) {}}), must(net.Listen("tcp", "127.0.0.1:0"))
	go func() { _ = api.Serve(l) }()
	r.t.Cleanup(api.Close)
	return l.Addr().String()
}

func (r *rig) now() time.Time       { return time.Now().Add(time.Duration(r.skipped.Load())) }
func (r *rig) skip(d time.Duration) { r.skipped.Add(int64(d)) }

func (r *rig) Append(ctx context.Context, e store.Entry) (int64, error) {
	if r.diskFull.Load() {
		return 0, errors.New("no room for the payee Sam")
	}
	return r.store.Append(ctx, e)
}

func (r *rig) wantLedger(want string) {
	r.t.Helper()
	var lines []string
	for _, e := range must(r.store.Entries(r.t.Context(), 0)) {
		lines = append(lines, strings.TrimSpace(e.Kind+" "+e.Proof+e.Cause))
	}
	if got := strings.Join(lines, ", "); got != want {
		r.t.Errorf("the ledger has %q, want %q", got, want)
	}
}

type program struct {
	t               testing.TB
	address, secret string
}

func (r *rig) program(name string, scopes ...clients.Scope) program {
	_, secret, err := r.tokens.Create(r.t.Context(), name, scopes...)
	return program{r.t, r.address, must(secret, err)}
}

// call sends a string as it is, and anything else as JSON.
func (p program) call(route string, in any) (status int, out object) {
	method, path, _ := strings.Cut(route, " ")
	text, raw := in.(string)
	if !raw && in != nil {
		text = string(must(json.Marshal(in)))
	}
	request := must(http.NewRequestWithContext(p.t.Context(), method, "http://"+p.address+path, strings.NewReader(text)))
	request.Header.Set("Authorization", "Bearer "+p.secret)
	response, err := http.DefaultClient.Do(request)
	must(0, err)
	defer response.Body.Close()
	must(0, json.Unmarshal(must(io.ReadAll(response.Body)), &out))
	return response.StatusCode, out
}

// want checks a call's status and the fields named in pairs, and returns the answer.
func (p program) want(status int, route string, in any, pairs ...any) object {
	p.t.Helper()
	got, out := p.call(route, in)
	if got != status {
		p.t.Fatalf("%s: got %d %.300v, want %d", route, got, fmt.Sprint(out), status)
	}
	for i := 0; i < len(pairs); i += 2 {
		if value, ok := out[pairs[i].(string)]; !ok || value != pairs[i+1] {
			p.t.Errorf("%s: %s is %v, want %v", route, pairs[i], value, pairs[i+1])
		}
	}
	return out
}

func (p program) ask(action object, pairs ...any) object {
	p.t.Helper()
	return p.want(200, "POST /v1/approvals", object{"action": action, "user": "ada", "room": "alone", "voice": accepted}, pairs...)
}

func (p program) register(user string, key *ecdsa.PrivateKey) string {
	block := pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: must(x509.MarshalPKIXPublicKey(&key.PublicKey))})
	return p.want(200, "POST /v1/keys", object{"user": user, "public_key": string(block)})["key_id"].(string)
}

var (
	accepted = object{"score": 0.9, "band": "accept"}
	light    = object{"type": "light.turn_on", "targets": []object{{"id": "light.hall"}}, "source": "user_voice"}
	unlock   = object{"type": "lock.unlock", "targets": []object{{"id": "the front door"}}, "source": "user_voice"}
	script   = object{"type": "shell.run", "source": "user_voice"}
)

func pay(kind string, amount any) object {
	return object{"type": kind, "amount": amount, "currency": "USD", "counterparty": "Sam", "known_counterparty": true, "source": "user_voice"}
}

func on(request object, step string) string {
	return "POST /v1/approvals/" + request["id"].(string) + "/" + step
}
func read(request object) string { return "GET /v1/approvals/" + request["id"].(string) }
func spend(request object) object {
	return object{"permit": request["permit"], "action": request["action"]}
}

func tap(key *ecdsa.PrivateKey, request object) approval.Signature {
	return must(approval.Sign(key, must(base64.StdEncoding.DecodeString(request["message"].(string)))))
}
