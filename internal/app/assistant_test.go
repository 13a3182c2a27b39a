package app_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools/practice"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

// A household has one owner, Ada, who has no key.
type household struct {
	*app.Assistant
	t      *testing.T
	clock  *loop.Simulated
	events []event.Event
}

func start(t *testing.T, change func(*app.Setup)) *household {
	h := &household{t: t, clock: loop.NewSimulated(time.Now())}
	s, err := store.Open(t.Context(), home.At(t.TempDir()))
	h.must(err)
	t.Cleanup(func() { h.must(s.Close()) })
	h.must(s.PutMember(t.Context(), store.Member{Name: "ada", Role: store.RoleOwner}))
	setup := app.Setup{
		Loop: h.clock, Store: s, Config: config.Default(), Policy: approval.DefaultPolicy(), Senses: &app.Senses{}, World: app.PracticeWorld(),
		Observe: func(e event.Event) { h.events = append(h.events, e) }, Trouble: func(err error) { t.Error(err) },
	}
	setup.World.Bank = practice.NewBank()
	setup.Privacy, err = privacy.New(privacy.Options{})
	h.must(err)
	change(&setup)
	h.Assistant, err = app.Start(t.Context(), setup)
	h.must(err)
	return h
}

func asItIs(*app.Setup) {}

func (h *household) must(err error) {
	if h.t.Helper(); err != nil {
		h.t.Fatal(err)
	}
}

// ask types as Ada, and returns what is said.
func (h *household) ask(text string) (said string) {
	h.events = nil
	h.must(h.Type("ada", "", text))
	h.clock.Settle()
	for _, e := range h.events {
		if e.Kind == event.Said {
			said += e.Text
		}
	}
	return said
}

func TestNothingIsSentToAPhoneThatIsNotThere(t *testing.T) {
	h := start(t, asItIs)
	said := h.ask("what's my balance?")
	if !strings.Contains(said, "couldn't reach your phone") || strings.Contains(said, "dollars") {
		t.Errorf("said %q", said)
	}
	if slices.ContainsFunc(h.events, func(e event.Event) bool { return e.Kind == event.SentToPhone }) {
		t.Error("it reported a delivery")
	}
}

func TestDiscreetModeMakesNoPromiseToSpeakFreely(t *testing.T) {
	h := start(t, func(s *app.Setup) { s.Config.Discreet = true })
	if said := h.ask("I'm alone"); !strings.Contains(said, "Discreet mode") {
		t.Errorf("said %q", said)
	}
}

func TestADoubtfulVoiceIsNoGuestInTheLedger(t *testing.T) {
	h := start(t, asItIs)
	turn := ear.Turn{Text: "Jarvis, lock the front door", Stamp: presence.Stamp{Member: "ada", Band: presence.Uncertain}}
	h.Rooms[0].Post(conductor.Heard{Turn: turn, Began: h.clock.Now(), Ended: h.clock.Now()})
	h.clock.Settle()
	entries, err := h.Store.Entries(t.Context(), 0)
	if err != nil || len(entries) != 1 || entries[0].Kind != store.KindRefused || entries[0].Cause != "uncertain_voice" {
		t.Errorf("the ledger has %+v, %v", entries, err)
	}
}

// hum is a voice that makes one sample for each letter.
type hum struct{}

func (hum) Rate() int { return 15 }

func (hum) Speak(_ context.Context, text string, chunk func([]float32)) error {
	chunk(make([]float32, len(text)))
	return nil
}

func TestTheSpeakerMayGoWhileASentenceIsBeingMade(t *testing.T) {
	h := start(t, asItIs)
	h.Rooms[0].SetVoice(hum{})
	h.must(h.Type("ada", "", "who am I?"))
	h.Rooms[0].SetVoice(nil)
	if said := h.ask("who am I?"); said != "You're Ada." {
		t.Errorf("said %q", said)
	}
}

// eager starts slow work before anything that is already posted, as a second core may.
type eager struct{ loop.Loop }

func (eager) Go(job func()) { job() }

// recorder keeps the last request to a model.
type recorder struct {
	conversation.Model
	last conversation.Request
}

func (r *recorder) Stream(ctx context.Context, request conversation.Request, text func(string)) (conversation.Completion, error) {
	r.last = request
	return r.Model.Stream(ctx, request, text)
}

func TestTheModelLearnsThatItsReplyWasCutOff(t *testing.T) {
	model := &recorder{Model: conversation.NewScript([]conversation.ScriptedReply{
		{Say: "Owls hunt at night."}, {Say: "Bats sleep by day."}, {Say: "Moths like lamps."},
	})}
	h := start(t, func(s *app.Setup) { s.Loop, s.Model = eager{s.Loop}, model })
	h.Rooms[0].SetVoice(hum{}) // nothing pulls its sound, so no word is played
	h.ask("what do owls do?")
	h.ask("what do bats do?")
	for _, m := range model.last.Messages {
		if strings.Contains(m.Content, "Owls hunt") {
			t.Errorf("the model believes that it said %q", m.Content)
		}
	}
}

func TestThePointerNamesWhereTheReplyIs(t *testing.T) {
	for paired, want := range map[bool]string{false: "inbox in Sotto", true: "your phone"} {
		h := start(t, func(s *app.Setup) { s.HasPhone = func(string) bool { return paired } })
		if got := h.Rooms[0].Pointer("ada"); !strings.HasSuffix(got, want) {
			t.Errorf("with a phone %v, it points to %q", paired, got)
		}
	}
}
