package ear

import (
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/ear/recogniser"
	"github.com/sotto/sotto/internal/ear/steer"
)

// Each of these was lost, misread or followed by a phantom turn after some silence.
func TestFaintCommandsLive(t *testing.T) {
	t.Parallel()
	e, h := plainEar(t), furnished()
	for _, c := range []struct {
		file, text string
		lead       time.Duration
		dB         float64
	}{
		{"pause", "pause", 600 * ms, 0},                                         // the detector misses it
		{"pause-timer", "pause timer", 1013 * ms, 0},                            // the reading is nonsense
		{"set-a-timer-for-5-minutes", "set a timer for 5 minutes", 640 * ms, 0}, // a knock is read as a word
		{"nevermind", "never mind", 777 * ms, -6},                               // its end is read as another turn
		{"activate-mood-lighting", "activate mood lighting", 600 * ms, 0},       // the grammar forgives a wrong word
	} {
		turns := only(Ended, listen(t, e, h.hints(), over(nil, file(t, "speech/home-commands/"+c.file), c.lead, c.dB)))
		if len(turns) != 1 || h.effect(turns[0].Turn.Text) != h.effect(c.text) {
			t.Errorf("%q gave %v", c.text, turns)
		}
	}
}

func TestSecondLookKeepsTheMeaning(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		first, second string
		may           bool
	}{
		{"", "pause", true},
		{"Party time.", "pause timer", true},
		{"I don't know.", "pause timer", false},
		{"Pack, send a timer for five minutes.", "set a timer for five minutes", true},
		{"Don't unlock the drawer.", "unlock the door", false},
		{"Turn off the lie.", "turn on the light", false},
		{"He turned on the lie.", "turn on the light", false},
		{"Service, lock the drawer.", "Jarvis, lock the door", false},
		{"Tell Jarvis lock the drawer.", "Jarvis, lock the door", false},
		{"There was a long pause.", "pause", false},
		{"I turned off the lie.", "turn off the light", false},
		{"Is the front door lock?", "lock the front door", false},
		{"Stop! Turn on the lie.", "turn on the light", false},
		{"Wait, dim the lie.", "dim the light", false},
		{"Yes.", "pause", false},
		{"Nah.", "pause", false},
		{"", "unlock the front door", false},
		{"Oven the garage.", "open the garage", false},
		{"Open the blinks.", "open the blinds", true},
	} {
		if steer.MayCorrect(c.first, c.second, "Jarvis") != c.may {
			t.Errorf("%q for %q: want %v", c.second, c.first, c.may)
		}
	}
}

func TestOnlyALoudKnockIsLeftOut(t *testing.T) {
	t.Parallel()
	sound := func(first, lull float64) (c clip) {
		for i := range 45 {
			power := 1.0
			if i < 5 {
				power = first
			} else if i < 15 {
				power = lull
			}
			c = append(c, frame{speech: 1, power: power})
		}
		return c
	}
	if knock, word, unbroken := sound(10, 0.01).afterKnock(), sound(2, 0.01).afterKnock(), sound(10, 0.5).afterKnock(); len(knock) != 40 || len(word) != 45 || len(unbroken) != 45 {
		t.Errorf("frames kept: %d after a knock, %d after a word, %d with no lull", len(knock), len(word), len(unbroken))
	}
}

func TestWhatGetsNoSecondLook(t *testing.T) {
	t.Parallel()
	h := furnished().hints()
	asked := h
	asked.Answers = approval.ExpectedAnswers()
	doubts := func(text string, h Hints, echoLikely bool) bool {
		l := Listener{tape: make(clip, second), turn: &turn{end: second, echoLikely: echoLikely}}
		return l.isDoubtful(&draft{turn: Turn{Text: text, unsure: true}}, h)
	}
	const garbled = "Paws the dime."
	if !doubts(garbled, h, false) {
		t.Error("nonsense gets none")
	}
	if answer, echo, half := doubts(garbled, asked, false), doubts(garbled, h, true), doubts("Jarvis, pause the", h, false); answer || echo || half {
		t.Errorf("an answer gets one: %v; an echo: %v; half a command: %v", answer, echo, half)
	}
}

func TestAFaintRefusalIsNoPhantom(t *testing.T) {
	t.Parallel()
	h := furnished().hints()
	for text, kept := range map[string]bool{"No.": true, "Nope.": true, "Cancel.": true, "Enough.": true, "Bye.": false} {
		words := steer.Result{Reading: recogniser.Reading{Text: text, Score: -0.5}, Command: h.Grammar.Understands(text)}
		if convinces(words, h) != kept {
			t.Errorf("%q: want %v", text, kept)
		}
	}
}

func TestOnlyTheSameMemberTrailsOff(t *testing.T) {
	t.Parallel()
	voice := func(embedding ...float32) Voice { return Voice{Embedding: embedding, Speech: time.Second} }
	ada, ben, stranger := voice(1, 0, 0), voice(0, 1, 0), voice(0.1, 0, 1)
	g := Gallery{Members: map[string]Profile{"ada": {Centre: ada.Embedding}, "ben": {Centre: ben.Embedding}}}
	if !g.sameMember(ada, voice(0.6, 0, 0.8)) || g.sameMember(ada, ben) || g.sameMember(stranger, ada) {
		t.Error("want Ada's fainter voice joined to hers, and no other pair")
	}
}
