package desk_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/internal/tools"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A clock is a real loop whose time can be put forward.
type clock struct {
	*loop.Real
	ahead atomic.Int64
}

func (c *clock) Now() time.Time { return c.Real.Now().Add(time.Duration(c.ahead.Load())) }

// A disk is a real store that can fill up, and that keeps the ledger's entries to hand.
type disk struct {
	*store.Store
	full    atomic.Bool
	entries chan store.Entry
}

var errFull = errors.New("no space left on device")

func (d *disk) Append(ctx context.Context, e store.Entry) (int64, error) {
	if d.full.Load() {
		return 0, errFull
	}
	d.entries <- e
	return d.Store.Append(ctx, e)
}

func (d *disk) PutSetting(ctx context.Context, key string, value any) error {
	if d.full.Load() {
		return errFull
	}
	return d.Store.PutSetting(ctx, key, value)
}

// A stage is a desk at a real gate. Ada is the owner.
type stage struct {
	*desk.Desk
	t     *testing.T
	clock *clock
	disk  *disk
	guard *approval.Guard
	gate  *gate.Gate
	key   *ecdsa.PrivateKey
	peer  int
}

func newStage(t *testing.T) *stage {
	s := &stage{t: t, clock: &clock{Real: loop.NewReal()}, key: must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))}
	s.disk = &disk{Store: must(store.Open(t.Context(), home.At(t.TempDir()))), entries: make(chan store.Entry, 2000)}
	t.Cleanup(func() { s.clock.Settle(); must(0, s.disk.Close()) })
	s.guard = must(approval.New(approval.Config{Store: approval.NewMemoryStore()}))
	must(s.guard.RegisterKey(t.Context(), "ada", &s.key.PublicKey))
	s.restart()
	return s
}

func (s *stage) restart() {
	s.clock.Settle()
	s.Desk = desk.New(s.clock)
	s.rebuild()
}

func (s *stage) rebuild() {
	s.Detach()
	s.gate = gate.New(gate.Parts{
		Loop: s.clock, Guard: s.guard, Ledger: s.disk, Tools: []tools.Tool{desk.Tool{}},
		Roles: map[string]string{"ada": approval.RoleOwner}, Trouble: func(err error) { s.t.Log(err) },
	})
	must(0, s.Attach(s.t.Context(), s.gate, s.disk))
}

func (s *stage) pass(d time.Duration) {
	s.clock.ahead.Add(int64(d))
	s.clock.Call(func() { s.gate.Tick(); s.Tick() })
	s.clock.Settle()
}

var deletes = agents.Verdict{Concern: "delete", Reason: "delete zebra.txt"}

func command(run, text string) agents.Call {
	return agents.Call{
		Run: agents.Run{Host: agents.ClaudeCode, ID: run, Project: "/src/shop"}, Folder: "/src/shop", Kind: agents.Shell, Tool: "Bash",
		Command: text, Input: must(json.Marshal(map[string]string{"command": text, "description": rand.Text()})),
	}
}

// hook asks and waits, in the background.
func (s *stage) hook(call agents.Call) <-chan agents.Answer {
	answer := make(chan agents.Answer, 1)
	go func() { answer <- s.Ask(s.t.Context(), s.peer, call, deletes) }()
	return answer
}

// hold asks as a hook that runs out of time, and returns the id of the request that then waits, or "".
func (s *stage) hold(call agents.Call) string {
	ended, end := context.WithCancel(s.t.Context())
	end()
	s.Ask(ended, s.peer, call, deletes)
	s.clock.Settle()
	for _, h := range s.Held() {
		if h.Call.Command == call.Command && h.Call.Run == call.Run && h.Call.Folder == call.Folder && h.Call.Origin == call.Origin {
			return h.Request.ID
		}
	}
	return ""
}

func (s *stage) awaitHeld() string {
	if !testkit.Eventually(func() bool { return len(s.Held()) > 0 }) {
		s.t.Fatal("nothing is held")
	}
	return s.Held()[0].Request.ID
}

func (s *stage) allow(id string, scope desk.Scope) {
	r := must(s.Widen(s.t.Context(), id, scope))
	must(0, s.gate.Tap(s.t.Context(), r.ID, must(approval.Sign(s.key, r.Message()))))
	s.clock.Settle()
}

// want checks an answer: yes, or else a denial with these words.
func (s *stage) want(answer <-chan agents.Answer, words string) {
	s.t.Helper()
	select {
	case a := <-answer:
		if a.Proceed != (words == yes) || !strings.Contains(a.Reason, words) {
			s.t.Fatalf("got %+v, want %q", a, words)
		}
	case <-time.After(10 * time.Second):
		s.t.Fatalf("no answer, want %q", words)
	}
}

const yes = ""

func (s *stage) wantAsked(call agents.Call) {
	s.t.Helper()
	if s.hold(call) == "" {
		s.t.Fatalf("the owner is not asked about %+v", call)
	}
}

func (s *stage) passes(run string) bool {
	return s.Ask(s.t.Context(), s.peer, command(run, "ls"), agents.Verdict{Ruling: agents.Pass}).Proceed
}

func (s *stage) setRule(rule string) {
	s.guard.SetPolicy(must(approval.ParsePolicy([]byte("overrides: [" + rule + "]"))))
}

func (s *stage) ledger() (entries []store.Entry) {
	for len(s.disk.entries) > 0 {
		entries = append(entries, <-s.disk.entries)
	}
	return entries
}
