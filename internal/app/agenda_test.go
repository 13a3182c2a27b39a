package app_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"slices"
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
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

// A family is Ada and Ben, with an office and a kitchen that have speakers and a hall that has none.
// It starts at noon on Saturday, 13 March 2027, the day before New York's clocks go forward.
type family struct {
	*app.Assistant
	t       *testing.T
	clock   *loop.Simulated
	home    home.Home
	library *model.Library
	change  func(*app.Setup)
	events  []event.Event
	faults  []error
	keys    map[string]*ecdsa.PrivateKey
}

func newFamily(t *testing.T, change func(*app.Setup)) *family {
	zone, err := time.LoadLocation("America/New_York")
	f := &family{t: t, home: home.At(t.TempDir()), change: change, keys: map[string]*ecdsa.PrivateKey{}}
	f.must(err)
	f.clock = loop.NewSimulated(time.Date(2027, 3, 13, 12, 0, 0, 0, zone))
	s, err := store.Open(t.Context(), f.home)
	f.must(err)
	guard, err := app.OpenGuard(t.Context(), s, approval.Config{Policy: approval.DefaultPolicy()})
	f.must(err)
	for name, role := range map[string]string{"ada": store.RoleOwner, "ben": store.RoleMember} {
		f.must(s.PutMember(t.Context(), store.Member{Name: name, Role: role}))
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		f.must(err)
		f.keys[name] = key
		_, err = guard.RegisterKey(t.Context(), name, &key.PublicKey)
		f.must(err)
	}
	f.must(s.Close())
	f.boot()
	t.Cleanup(func() {
		if f.shutDown(); len(f.faults) > 0 {
			t.Errorf("faults: %v", f.faults)
		}
	})
	return f
}

func (f *family) must(err error) {
	if f.t.Helper(); err != nil {
		f.t.Fatal(err)
	}
}

func (f *family) boot() {
	s, err := store.Open(f.t.Context(), f.home)
	f.must(err)
	setup := app.Setup{
		Loop: f.clock, Store: s, Config: config.Default(), Policy: approval.DefaultPolicy(), Senses: &app.Senses{}, World: app.PracticeWorld(),
		Observe: func(e event.Event) { f.events = append(f.events, e) }, Trouble: func(err error) { f.faults = append(f.faults, err) },
	}
	setup.World.Parts = app.NewParts(f.library)[:1]
	setup.Config.Rooms = []config.Room{{Name: "office", Comforts: config.ComfortsAnyone}, {Name: "kitchen"}, {Name: "hall"}}
	setup.Privacy, err = privacy.New(privacy.Options{})
	f.must(err)
	f.change(&setup)
	f.Assistant, err = app.Start(f.t.Context(), setup)
	f.must(err)
	f.Rooms[0].SetVoice(hum{})
	f.Rooms[1].SetVoice(hum{})
}

func (f *family) shutDown() {
	f.Stop()
	f.clock.Settle()
	f.World.Close()
	_ = f.Store.Close() // one test closes it early
}

// restart keeps nothing but the disk.
func (f *family) restart(down time.Duration) {
	f.shutDown()
	f.clock.Advance(down)
	f.boot()
}

// play lets the rooms finish, and returns what each has said since the last time, as "room: text".
func (f *family) play() string {
	for busy := true; busy; {
		f.clock.Settle()
		busy = false
		for _, r := range f.Rooms {
			busy = busy || r.Player.Busy()
			r.Player.Pull(make([]float32, 4096))
		}
	}
	var said []string
	for _, e := range f.events {
		if e.Kind == event.Said {
			said = append(said, e.Room+": "+e.Text)
		}
	}
	f.events = nil
	return strings.Join(said, "\n")
}

func (f *family) wait(d time.Duration) string {
	var said []string
	for ; d > 0; d -= time.Second {
		f.clock.Advance(time.Second)
		f.Tick()
		said = append(said, f.play())
	}
	return strings.Join(slices.DeleteFunc(said, func(s string) bool { return s == "" }), "\n")
}

// skip lets a long time pass with the assistant running.
func (f *family) skip(d time.Duration) string {
	f.clock.Advance(d - time.Second)
	return f.wait(time.Second)
}

// speak is a turn in the office, by a member or by a stranger, "".
func (f *family) speak(member, text string) {
	turn := ear.Turn{Text: text}
	if member != "" {
		turn.Stamp = presence.Stamp{Member: member, Band: presence.Accept, Score: 0.9}
	}
	f.Rooms[0].Post(conductor.Heard{Turn: turn, Began: f.clock.Now(), Ended: f.clock.Now()})
}

func (f *family) say(member, text string) string {
	f.speak(member, text)
	return f.play()
}

func (f *family) ask(member, text string) string {
	if member != "" {
		f.must(f.Unlock(member, ""))
	}
	return f.say(member, "Jarvis, "+text)
}

func (f *family) inbox(member string) (texts []string) {
	messages, err := f.Inbox(f.t.Context(), member)
	f.must(err)
	for _, m := range messages {
		texts = append(texts, m.Text)
	}
	return texts
}

// expect checks for each phrase, or with "!" for its absence.
func (f *family) expect(said string, phrases ...string) {
	f.t.Helper()
	for _, phrase := range phrases {
		phrase, absent := strings.CutPrefix(phrase, "!")
		if strings.Contains(strings.ToLower(said), strings.ToLower(phrase)) == absent {
			f.t.Errorf("said %q; want %q: %v", said, phrase, !absent)
		}
	}
}

func (f *family) silent(said string) {
	if f.t.Helper(); said != "" {
		f.t.Errorf("said %q", said)
	}
}
