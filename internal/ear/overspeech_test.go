package ear

import (
	"slices"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/presence"
)

// overSpeech plays a command over a reader who starts before it and goes on after it.
// The reader is 10 dB quieter, comparing the two while they speak.
func overSpeech(e *Ear, command []float32, reader testkit.Row) []float32 {
	const around = 1500 * ms
	background := slices.Repeat(read(reader), 3)[:len(command)+audio.Samples(2*around)]
	speechPower := func(samples []float32) float64 { return must(e.detect(samples)).speech().power() }
	gain := decibels(speechPower(command), speechPower(background)) - 10
	return over(scaled(loudness.Level(background), gain), loudness.Level(command), around, 0)
}

// An attempt is how a command over other speech went.
type attempt struct{ right, accepted, wrong bool }

// attempt plays sound to a listener that knows the owner's voice.
func (h household) attempt(t *testing.T, sound []float32, text string, owner Profile) (a attempt) {
	t.Helper()
	hints := h.hints()
	hints.Voices.Members = map[string]Profile{"ada": owner}
	turns := only(Ended, listen(t, wholeEar(t), hints, sound))
	for _, e := range turns {
		if effect := h.effect(e.Turn.Text); effect == h.effect(text) && effect != "" {
			a.right, a.accepted = true, e.Turn.Stamp.Accepted() == "ada"
		} else if effect != "" && e.Turn.Stamp.Band != presence.Reject {
			a.wrong = true
		}
	}
	if !a.accepted || a.wrong {
		t.Logf("%q: %v", text, turns)
	}
	return a
}

func countOf[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

func numbers(n int) (all []int) {
	for i := range n {
		all = append(all, i)
	}
	return all
}

func TestCallsOverSpeech(t *testing.T) {
	t.Parallel()
	e, h, readers := wholeEar(t), newHousehold(house.Practice(), "office"), recordings(t, "librispeech-singles")
	voices, owners := []string{john, lj}, []Profile{}
	for _, voice := range voices {
		owners = append(owners, must(e.Enrol(
			say(t, voice, "Good morning. The weather today is mild, with a light wind and some rain in the evening."),
			say(t, voice, "Please remind me to water the plants before we leave for the station."),
			say(t, voice, "Which of the two boxes did you put in the cupboard under the stairs?"))))
	}
	texts := slices.DeleteFunc(sentences(orders, 4, called), func(text string) bool { return h.effect(text) == "" })
	attempts := inParallel(sample(numbers(len(texts)), 6), func(i int) attempt {
		return h.attempt(t, overSpeech(e, say(t, voices[i%2], texts[i]), readers[i%len(readers)]), texts[i], owners[i%2])
	})
	t.Logf("another action: %d", countOf(attempts, func(a attempt) bool { return a.wrong }))
	// The floor only guards against getting worse: the goal of 90% is not yet met.
	atLeast(t, "right action, and the voice accepted", countOf(attempts, func(a attempt) bool { return a.accepted }), len(attempts), 0.7)
}

func TestRecordedCommandsOverSpeech(t *testing.T) {
	t.Parallel()
	if !full {
		t.Skip("slow: set SOTTO_ACCURACY=full")
	}
	e, h := wholeEar(t), furnished()
	rows, readers := recordings(t, "home-commands"), recordings(t, "librispeech-singles")
	tried := numbers(len(rows))
	mix := func(i int) []float32 { return overSpeech(e, read(rows[i]), readers[len(readers)-1-i]) }
	fromFile := inParallel(tried, func(i int) bool { return h.readsFile(t, mix(i), rows[i].Text) })
	live := inParallel(tried, func(i int) attempt { return h.attempt(t, mix(i), rows[i].Text, commandsProfile(t, 1-i%2)) })
	t.Logf("live, another action: %d", countOf(live, func(a attempt) bool { return a.wrong }))
	t.Logf("live, right action and the voice accepted: %d", countOf(live, func(a attempt) bool { return a.accepted }))
	// These floors only guard against getting worse: the goal of 90% is not met on these recordings.
	atLeast(t, "right action from a file", countOf(fromFile, isTrue), len(tried), 0.5)
	atLeast(t, "right action live", countOf(live, func(a attempt) bool { return a.right }), len(tried), 0.55)
}

func TestRemarksOverSpeechDoNotCall(t *testing.T) {
	t.Parallel()
	e, h, readers := wholeEar(t), newHousehold(house.Practice(), "office"), recordings(t, "librispeech-singles")
	for i, text := range []string{
		"Sam, unlock the front door.", "Charles opened the garage door.", "Did Jarvis unlock the front door?",
		"Jarvis, don't open the garage door.", "I told Jarvis to turn off the lights.", "Darling, turn off the kitchen light.",
	} {
		for _, turn := range only(Ended, listen(t, e, h.hints(), overSpeech(e, say(t, john, text), readers[30+i]))) {
			if _, called := commands.Called(turn.Turn.Text, "Jarvis"); called && h.effect(turn.Turn.Text) != "" {
				t.Errorf("%q became %q", text, turn.Turn.Text)
			}
		}
	}
}

func TestALouderHalfIsNoCommand(t *testing.T) {
	t.Parallel()
	e, h := wholeEar(t), newHousehold(house.Practice(), "office")
	for _, voice := range []string{john, lj} {
		for _, soft := range []string{"Whatever you do, never", "She told me not to"} {
			sound := slices.Concat(silence(time.Second), scaled(say(t, voice, soft), -10), say(t, voice, "unlock the front door."))
			texts := []string{must(e.Transcribe(sound, h.hints()))}
			for _, turn := range only(Ended, listen(t, e, h.hints(), sound)) {
				texts = append(texts, turn.Turn.Text)
			}
			if slices.ContainsFunc(texts, func(text string) bool { return h.effect(text) != "" }) {
				t.Errorf("%s: %q was dropped: %q", voice, soft, texts)
			}
		}
	}
}
