package app

import (
	"os"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/store"
)

func TestABrokenFileKeepsNoForgottenMemberInTheRooms(t *testing.T) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	ctx, h, clock := t.Context(), home.At(t.TempDir()), loop.NewReal()
	s, err := store.Open(ctx, h)
	check(err)
	defer s.Close()
	check(s.PutMember(ctx, store.Member{Name: "Ben", Role: store.RoleMember}))
	check(os.WriteFile(h.ConfigFile, []byte("rooms: [{microphone: none, speaker: none}]"), 0o600))
	l := &live{daemon: Daemon{Home: h, Note: func(line string) { t.Log(line) }}, life: ctx, clients: &clients.Registry{}, setup: Setup{
		Loop: clock, Store: s, Policy: approval.DefaultPolicy(), Senses: &Senses{}, World: PracticeWorld(),
		Observe: func(event.Event) {}, Trouble: func(err error) { t.Error(err) },
	}}
	check(l.rereadSettings())
	check(l.start())
	defer clock.Settle()
	defer l.close()

	check(os.WriteFile(h.ConfigFile, []byte("discrete: true"), 0o600))
	check(l.Change(ctx, func() error { return s.ForgetMember(ctx, "Ben") }))
	if members := l.Rooms()[0].Members; len(members) > 0 {
		t.Errorf("the room still knows %v", members)
	}
}
