package room_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	files "github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/presence"
)

// A parrot is a language model that repeats all that it has been told, and says whether it has tools.
type parrot struct{ purposes []conversation.Purpose }

func (p *parrot) Stream(_ context.Context, r conversation.Request, text func(string)) (conversation.Completion, error) {
	p.purposes = append(p.purposes, r.Purpose)
	text(map[bool]string{true: "Member", false: "Guest"}[len(r.Tools) > 0])
	for _, m := range r.Messages {
		if m.Role == conversation.User {
			text(" " + m.Content)
		}
	}
	return conversation.Completion{}, nil
}

// A prompter is a voice that notes what it was asked to prepare.
type prompter struct {
	hum
	prepared []string
}

func (p *prompter) Prepare(_ context.Context, text string) { p.prepared = append(p.prepared, text) }

func (h *house) guesses(voice presence.Stamp, text string) {
	h.clock.Call(func() {
		h.office.Guess(conductor.Turn{Turn: ear.Turn{Text: text, Stamp: voice}, Began: h.clock.Now(), Ended: h.clock.Now()})
	})
	h.clock.Settle()
}

func TestAGuessNeverActsSpeaksOrIsRecorded(t *testing.T) {
	model, voice := &parrot{}, &prompter{}
	h := newHouse(t, func(s *app.Setup) { s.Model, s.World.Parts = model, app.NewParts(files.At("", t.TempDir())) })
	defer h.World.Close()
	h.office.SetVoice(voice)
	h.handle(h.office, conductor.Unlocked{Member: "ada"})
	entries := func() int {
		all, err := h.Store.Entries(t.Context(), 0)
		h.must(err)
		return len(all)
	}
	events, recorded, devices := len(h.events), entries(), h.World.House.Snapshot()
	for _, who := range []presence.Stamp{ada, ben, stranger} {
		for _, text := range []string{
			"", "turn on the office light", "unlock the front door", "stop listening", "I'm alone", "why do owls hoot? Do all?",
			"set a timer for two minutes", "add pears to the shopping list", "snooze", "cancel the timer", "remind me at noon to eat",
			"wake me at seven", "remember that I like tea", "announce that dinner is ready",
		} {
			h.guesses(who, "Jarvis, "+text)
		}
	}
	transcripts, err := h.Store.Transcripts(t.Context(), "ada")
	h.must(err)
	if len(h.events) != events || entries() != recorded || len(transcripts) > 0 || h.World.House.Snapshot() != devices || h.office.Player.Busy() {
		t.Errorf("guesses left a trace: %v", h.events[events:])
	}
	for _, want := range []string{"The office light is on.", "Timer set for 2 minutes.", "Member why do owls"} {
		if !slices.ContainsFunc(voice.prepared, func(text string) bool { return strings.HasPrefix(text, want) }) {
			t.Errorf("%q is not among %q", want, voice.prepared)
		}
	}
	h.office.SetVoice(nil)
	if h.types("how long is left on the timer"); h.lastSaid() != "No timer is running." {
		t.Errorf("after a guessed timer it said %q", h.lastSaid())
	}
	if kept, _, err := store.Agenda[any](t.Context(), h.Store); len(kept) > 0 || err != nil {
		t.Errorf("guesses stored %v, %v", kept, err)
	}
	h.wait(time.Minute)
	asked := len(model.purposes)
	if h.guesses(ada, "why do owls hoot?"); len(model.purposes) != asked {
		t.Error("idle chatter went to the language model")
	}
}

// A ponderer is a language model that keeps the context of the last guess.
type ponderer struct{ guess func() error }

func (p *ponderer) Stream(ctx context.Context, r conversation.Request, _ func(string)) (conversation.Completion, error) {
	if r.Purpose == conversation.Guessing {
		p.guess = ctx.Err
	}
	return conversation.Completion{}, nil
}

func TestAGuessEndsWithItsTurn(t *testing.T) {
	input := func(in conductor.Input) func(*house) { return func(h *house) { h.handle(h.office, in) } }
	for name, end := range map[string]func(*house){
		"the microphone goes off": input(conductor.Pressed{Button: conductor.MicOff}),
		"the room closes":         input(conductor.Closing{}),
		"it was idle chatter":     input(conductor.Heard{Turn: ear.Turn{Text: "why do owls hoot", Stamp: stranger}}),
		"sound is lost": func(h *house) {
			e, err := ear.Load(testkit.Models(t, files.SpeechDetection, files.RecognitionEncoder, files.RecognitionDecoder, files.RecognitionTokens))
			h.must(err)
			defer e.Close()
			h.office.Listen(e).Gap()
			h.clock.Settle()
		},
	} {
		model := &ponderer{}
		h := newHouse(t, func(s *app.Setup) { s.Model = model })
		if h.guesses(ada, "Jarvis, why do owls hoot"); model.guess == nil || model.guess() != nil {
			t.Fatalf("%s: no guess is under way", name)
		}
		if end(h); model.guess() == nil {
			t.Errorf("%s, and the model works on", name)
		}
	}
}

func TestAGuessedReplyServesOnlyTheSameTurn(t *testing.T) {
	const owls = "why do owls hoot"
	for name, c := range map[string]struct {
		guessedVoice, voice presence.Stamp
		guessed, want       string
		resumed, used       bool
	}{
		"the same":            {ada, ada, owls, "Member", false, true},
		"other words":         {ada, ada, "why do cows moo", "Member", false, false},
		"speech resumed":      {ada, ada, owls, "Member", true, false},
		"a guest's, then not": {stranger, ada, owls, "Member", false, false},
		"a guest after all":   {ada, stranger, owls, "Guest", false, false},
		"without authority":   {ada, ben, owls, "Guest", false, false},
	} {
		model := &parrot{}
		h := newHouse(t, func(s *app.Setup) { s.Model = model })
		h.handle(h.office, conductor.Unlocked{Member: "ada"})
		if h.guesses(c.guessedVoice, "Jarvis, "+c.guessed); c.resumed {
			h.clock.Call(h.office.DropGuess)
		}
		h.hears(h.office, c.voice, "Jarvis, "+owls)
		want := []conversation.Purpose{conversation.Priming, conversation.Guessing}
		if !c.used {
			want = append(want, conversation.Answering)
		}
		if h.lastSaid() != c.want+" "+owls || h.roomsOf(event.Said) != "office" || !slices.Equal(model.purposes, want) {
			t.Errorf("%s: said %q after requests %v", name, h.lastSaid(), model.purposes)
		}
	}
}
