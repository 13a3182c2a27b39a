package wall_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/internal/tools/practice"
	"github.com/sotto/sotto/internal/wall"
	"github.com/sotto/sotto/privacy"
)

// A stage is a real assistant and server, with an office and a kitchen. Its owner, Ada, has a key.
type stage struct {
	t       *testing.T
	setup   app.Setup
	senses  household.Senses
	url     string
	revoked chan struct{}
	built   atomic.Pointer[build]

	listeners sync.Map
	lent      sync.Map
	mu        sync.Mutex
	events    []event.Event
}

type build struct {
	*app.Assistant
	rebuilt chan struct{}
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newStage(t *testing.T, senses household.Senses) *stage {
	s, clock := &stage{t: t, senses: senses, revoked: make(chan struct{})}, loop.NewReal()
	s.setup = app.Setup{
		Loop: clock, Store: sure(store.Open(t.Context(), home.At(t.TempDir()))), Config: config.Default(),
		Policy: approval.DefaultPolicy(), Privacy: sure(privacy.New(privacy.Options{})), Senses: &app.Senses{},
		World: app.PracticeWorld(), Observe: s.observe, Trouble: func(err error) { t.Error(err) },
	}
	s.setup.Config.Rooms = []config.Room{{Name: "office"}, {Name: "kitchen"}}
	s.setup.World.Bank = practice.NewBank()
	sure(0, s.setup.Store.PutMember(t.Context(), store.Member{Name: "ada", Role: store.RoleOwner}))
	s.rebuild()
	sure(s.Rooms()[0].Gate.Guard.RegisterKey(t.Context(), "ada", &sure(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)).PublicKey))

	front, listener := server.New(server.Parts{Browsers: s, Trouble: s.setup.Trouble}), sure(net.Listen("tcp", "127.0.0.1:0"))
	wall.Register(front.API(), s)
	s.url = "http://" + listener.Addr().String()
	go func() { _ = front.Serve(listener) }()
	t.Cleanup(func() {
		front.Close()
		s.built.Load().Stop()
		clock.Settle()
		sure(0, s.setup.Store.Close())
	})
	return s
}

func (s *stage) rebuild() {
	before := s.built.Load()
	if before != nil {
		before.Stop()
		defer close(before.rebuilt)
	}
	s.built.Store(&build{sure(app.Start(s.t.Context(), s.setup)), make(chan struct{})})
}

func (s *stage) observe(e event.Event) {
	s.mu.Lock()
	s.events = append(s.events, e)
	s.mu.Unlock()
	s.listeners.Range(func(listener, _ any) bool {
		(*listener.(*func(event.Event)))(e)
		return true
	})
}

func (s *stage) eventsOf(kind event.Kind) (events []event.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.events {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

func (s *stage) types(text string) { sure(0, s.built.Load().Type("ada", "office", text)) }

func (s *stage) isLent(room string) bool {
	lent, _ := s.lent.Load(room)
	return lent == true
}

func (s *stage) until(what string, holds func() bool) {
	s.t.Helper()
	if !testkit.Eventually(holds) {
		s.t.Fatalf("never: %s", what)
	}
}

func (s *stage) Rooms() []*room.Room                  { return s.built.Load().Rooms }
func (s *stage) Room(name string) (*room.Room, error) { return s.built.Load().Room(name) }
func (s *stage) Senses() household.Senses             { return s.senses }
func (s *stage) Status() server.Status                { return server.Status{House: "practice"} }
func (s *stage) Rebuilt() <-chan struct{}             { return s.built.Load().rebuilt }
func (s *stage) UseOwnDevices(room string, own bool)  { s.lent.Store(room, !own) }
func (s *stage) Addresses() []string                  { return nil }

func (s *stage) Subscribe(listener func(event.Event)) func() {
	s.listeners.Store(&listener, nil)
	return func() { s.listeners.Delete(&listener) }
}

// Identify takes from the query what cookies would prove.
func (s *stage) Identify(r *http.Request, _ string) server.Caller {
	q := r.URL.Query()
	return server.Caller{Browser: q.Get("room"), Room: q.Get("room"), Member: q.Get("member"), Session: q.Has("member"), Done: s.revoked}
}

func (s *stage) Countersign(context.Context, server.Caller, string, [32]byte, string) error {
	return errors.ErrUnsupported
}
