package panel_test

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/panel"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

type object = map[string]any

// A stage is a real server, store, guard and files, with no rooms. Ada is its owner and Ben a member.
// Its browsers say who they are, and any assertion signs: internal/identity tests the real ones.
type stage struct {
	household.Household
	t      *testing.T
	url    string
	home   home.Home
	store  *store.Store
	guard  *approval.Guard
	tokens *clients.Tokens
	senses household.Senses

	mu       sync.Mutex
	settings config.Config
}

func newStage(t *testing.T) *stage {
	t.Parallel()
	s := &stage{t: t, home: home.At(t.TempDir())}
	s.write(s.home.ConfigFile, "guests: silent\ndiscreet: true\nrooms:\n  - name: kitchen\n  - name: hall\n")
	s.store = must(store.Open(t.Context(), s.home))
	t.Cleanup(func() { check(s.store.Close()) })
	s.guard = must(approval.New(approval.Config{Store: clients.HouseStore(must(s.store.Approvals(t.Context())))}))
	s.tokens, s.settings = must(clients.LoadTokens(t.Context(), s.store)), must(config.Load(s.home.ConfigFile))
	check(identity.SignSettings(t.Context(), s.store, s.settings))
	for name, role := range map[string]string{"Ada": store.RoleOwner, "Ben": store.RoleMember} {
		check(s.store.PutMember(t.Context(), store.Member{Name: name, Role: role}))
		key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
		must(s.guard.RegisterPasskey(t.Context(), name, &key.PublicKey, approval.Passkey{RPID: "localhost", Origins: []string{"http://localhost"}}))
	}
	front, l := server.New(server.Parts{Browsers: s, Trouble: func(err error) { t.Error(err) }}), must(net.Listen("tcp", "127.0.0.1:0"))
	panel.Register(front.API(), s, s.tokens)
	go func() { _ = front.Serve(l) }()
	t.Cleanup(front.Close)
	s.url = "http://" + l.Addr().String()
	return s
}

func (s *stage) write(path, text string) { check(os.WriteFile(path, []byte(text), 0o600)) }

func (s *stage) Store() *store.Store      { return s.store }
func (s *stage) Guard() *approval.Guard   { return s.guard }
func (s *stage) Home() home.Home          { return s.home }
func (s *stage) Senses() household.Senses { return s.senses }
func (s *stage) Addresses() []string      { return nil }

func (s *stage) Settings() config.Config {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.settings
}

func (s *stage) Change(_ context.Context, edit func() error) error {
	err := edit()
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.settings, _, err = identity.SignedSettings(s.t.Context(), s.store, must(config.Load(s.home.ConfigFile)))
	return err
}

func (s *stage) policy() *approval.Policy {
	policy, _, err := identity.SignedPolicy(s.t.Context(), s.store, s.home.PolicyFile)
	return must(policy, err)
}

func (s *stage) Identify(r *http.Request, _ string) server.Caller {
	name, onPhone := strings.CutSuffix(r.Header.Get("Who"), "'s phone")
	name, wall, _ := strings.Cut(name, " in the ")
	m, found, _ := s.store.Member(r.Context(), name)
	return server.Caller{Member: m.Name, Role: m.Role, Session: found && !onPhone, Browser: name, Room: wall}
}

// Room is a real one that has seen nobody. In the "hall", discreet mode counts it as occupied.
func (s *stage) Room(name string) (*room.Room, error) {
	shared := &room.Shared{Loop: loop.NewReal(), Config: config.Config{Discreet: name == "hall"}}
	return room.New(shared, config.Room{Name: name, Headphones: true}, conductor.Paused), nil
}

func (s *stage) Countersign(_ context.Context, _ server.Caller, summary string, _ [32]byte, assertion string) error {
	if assertion == "" {
		return server.Refuse(http.StatusPreconditionRequired, "signature_needed", summary)
	}
	return nil
}

func (s *stage) send(who, route string, body any, assertion string) (status int, answer string) {
	method, path, _ := strings.Cut(route, " ")
	var content io.Reader
	if body != nil {
		content = bytes.NewReader(must(json.Marshal(body)))
	}
	request := must(http.NewRequestWithContext(s.t.Context(), method, s.url+path, content))
	request.Header = http.Header{"Who": {who}, server.PasskeyHeader: {assertion}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	check(err)
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func (s *stage) expect(status int, who, route string, body any, assertion string, words ...string) string {
	s.t.Helper()
	got, answer := s.send(who, route, body, assertion)
	if got != status {
		s.t.Fatalf("%s, %s: %d %s, want %d", who, route, got, answer, status)
	}
	for _, word := range words {
		if !strings.Contains(answer, word) {
			s.t.Errorf("%s, %s: %s lacks %q", who, route, answer, word)
		}
	}
	return answer
}

// plain does something that needs no signature.
func (s *stage) plain(who, route string, body any, words ...string) string {
	s.t.Helper()
	return s.expect(http.StatusOK, who, route, body, "", words...)
}

// refused is refused even with a signature.
func (s *stage) refused(status int, who, route string, body any, words ...string) string {
	s.t.Helper()
	return s.expect(status, who, route, body, "signed", words...)
}

// signed checks that a change asks for a signature in these words, changes nothing without one, and works with one.
func (s *stage) signed(who, route string, body any, summary string) string {
	s.t.Helper()
	before := s.state()
	s.expect(http.StatusPreconditionRequired, who, route, body, "", summary)
	if s.state() != before {
		s.t.Errorf("%s changed something unsigned", route)
	}
	answer := s.expect(http.StatusOK, who, route, body, "signed")
	if s.state() == before {
		s.t.Errorf("%s changed nothing", route)
	}
	return answer
}

func (s *stage) state() string {
	ctx := s.t.Context()
	policy, _ := os.ReadFile(s.home.PolicyFile)
	return string(must(json.Marshal([]any{
		must(s.store.Members(ctx)), must(s.store.Entries(ctx, 0)), must(s.store.RetentionDays(ctx)),
		s.tokens.List(), must(os.ReadFile(s.home.ConfigFile)), policy,
	})))
}

func decode[T any](answer string) (value T) {
	check(json.Unmarshal([]byte(answer), &value))
	return value
}
