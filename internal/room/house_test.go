package room_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools/practice"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

var (
	ada      = presence.Stamp{Member: "ada", Band: presence.Accept, Score: 0.7, Speech: 2 * time.Second}
	ben      = presence.Stamp{Member: "ben", Band: presence.Accept, Score: 0.7, Speech: 2 * time.Second}
	stranger = presence.Stamp{}
)

// A house has an office and a kitchen, an owner, Ada, who has a key, and a child, Ben.
type house struct {
	*app.Assistant
	t               testing.TB
	clock           *loop.Simulated
	office, kitchen *room.Room
	events          []event.Event
}

func newHouse(t testing.TB, changes ...func(*app.Setup)) *house {
	h := &house{t: t, clock: loop.NewSimulated(time.Now())}
	s, err := store.Open(t.Context(), home.At(t.TempDir()))
	h.must(err)
	t.Cleanup(func() { h.must(s.Close()) })
	h.must(s.PutMember(t.Context(), store.Member{Name: "ada", Role: store.RoleOwner}))
	h.must(s.PutMember(t.Context(), store.Member{Name: "ben", Role: approval.RoleChild}))
	setup := app.Setup{
		Loop: h.clock, Store: s, Config: config.Default(), Policy: approval.DefaultPolicy(), Senses: &app.Senses{}, World: app.PracticeWorld(),
		Observe: func(e event.Event) { h.events = append(h.events, e) }, Trouble: func(err error) { t.Error(err) },
	}
	setup.Config.Rooms = []config.Room{{Name: "office"}, {Name: "kitchen"}}
	setup.World.Bank = practice.NewBank()
	setup.Privacy, err = privacy.New(privacy.Options{})
	h.must(err)
	for _, change := range changes {
		change(&setup)
	}
	h.Assistant, err = app.Start(t.Context(), setup)
	h.must(err)
	h.office, h.kitchen = h.Rooms[0], h.Rooms[1]
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	h.must(err)
	_, err = h.office.Gate.Guard.RegisterKey(t.Context(), "ada", &key.PublicKey)
	h.must(err)
	return h
}

func (h *house) must(err error) {
	if h.t.Helper(); err != nil {
		h.t.Fatal(err)
	}
}

func (h *house) handle(r *room.Room, in conductor.Input) {
	r.Post(in)
	h.clock.Settle()
}

func (h *house) types(text string) { h.handle(h.office, conductor.Typed{Member: "ada", Text: text}) }

func (h *house) hears(r *room.Room, voice presence.Stamp, text string) {
	now := h.clock.Now()
	h.handle(r, conductor.Heard{Turn: ear.Turn{Text: text, Stamp: voice}, Began: now.Add(-2 * time.Second), Ended: now})
}

func (h *house) wait(d time.Duration) {
	h.clock.Advance(d)
	h.Tick()
	h.clock.Settle()
}

// roomsOf lists where each event of a kind happened.
func (h *house) roomsOf(kind event.Kind) string {
	var rooms []string
	for _, e := range h.events {
		if e.Kind == kind {
			rooms = append(rooms, e.Room)
		}
	}
	return strings.Join(rooms, " ")
}

func (h *house) lastSaid() (text string) {
	for _, e := range h.events {
		if e.Kind == event.Said {
			text = e.Text
		}
	}
	return text
}
