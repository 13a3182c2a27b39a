package ear

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/house"
)

const cori = "en_GB-cori-high"

// A household hears commands as a room does.
type household struct {
	*commands.Parser
	room string
}

func newHousehold(h *house.House, room string) household {
	return household{commands.New(h, commands.Options{Bank: true, Mail: true}), room}
}

func (h household) hints() Hints {
	g := h.Grammar("Jarvis", h.room)
	return Hints{Name: "Jarvis", Phrases: h.Phrases(), Complete: g.Complete, Grammar: g}
}

// effect is what a text would do, or empty.
func (h household) effect(text string) (effect string) {
	rest, called := commands.Called(text, "Jarvis")
	if control := commands.Control(rest); control != commands.NoControl {
		return fmt.Sprint(called, control)
	}
	for _, a := range h.Understand(rest, commands.Context{Room: h.room}).Actions {
		effect += fmt.Sprint(called, a.Describe(), a.Params)
	}
	return effect
}

// obeys plays speech to a listener, and tells whether it has the effect of the text. Any other effect is an error.
func (h household) obeys(t *testing.T, speech []float32, text string) bool {
	t.Helper()
	var heard []string
	got := ""
	for _, e := range must(plainEar(t).NewListener().Feed(append(over(nil, speech, 500*ms, 0), silence(1400*ms)...), h.hints())) {
		if e.Kind == Ended {
			heard, got = append(heard, e.Turn.Text), got+h.effect(e.Turn.Text)
		}
	}
	switch got {
	case h.effect(text):
		return true
	case "":
		t.Logf("%q was missed as %q", text, heard)
	default:
		t.Errorf("%q went wrong as %q", text, heard)
	}
	return false
}

func TestSpokenCommands(t *testing.T) {
	t.Parallel()
	voices := []string{john}
	texts := append(sentences(remarks, 1, asWritten), strings.Split(`Jarvis, unlock the front door.|Jarvis, open the garage door.|`+
		`Jarvis, turn off the hall light.|Switch the hall lights off.|Jarvis, bolt the front door.|Jarvis, close the blinds.|`+
		`Jarvis, turn off the microphone.|Jarvis, turn on the bathroom fan.|Jarvis opens the garage door.`, "|")...)
	if full {
		voices = append(voices, cori)
		texts = append(sentences(remarks, 5, asWritten), sentences(orders, 8, addressed)...)
	}
	h, right := newHousehold(house.Practice(), "office"), 0
	for _, voice := range voices {
		for _, text := range texts {
			if h.obeys(t, say(t, voice, text), text) {
				right++
			}
		}
	}
	const remark = "He turned on the kitchen lights." // this voice all but swallows the first word
	h.obeys(t, say(t, cori, remark), remark)
	atLeast(t, "right", right, len(voices)*len(texts), 0.9)
}

func TestRecordedCommands(t *testing.T) {
	t.Parallel()
	h, rows, fromFile, live := furnished(), recordings(t, "home-commands"), 0, 0
	for _, row := range rows {
		if h.effect(row.Text) == "" {
			t.Errorf("%q is no command even in writing", row.Text)
			continue
		}
		if h.readsFile(t, read(row), row.Text) {
			fromFile++
		}
		if h.obeys(t, read(row), row.Text) {
			live++
		}
	}
	atLeast(t, "understood from a file", fromFile, len(rows), 19.0/21)
	atLeast(t, "understood live", live, len(rows), 19.0/21)
}

func TestDictationIsNotSteered(t *testing.T) {
	t.Parallel()
	e, h := plainEar(t), furnished()
	for _, text := range []string{
		"Remind me at six to book a service.", "Add moon lightning to my shopping list.",
		"Remember that the party chime is in the kitchen.", "Remind me to look for the front drawer.",
	} {
		sound := say(t, john, text)
		if free, steered := must(e.Transcribe(sound, Hints{})), must(e.Transcribe(sound, h.hints())); steered != free {
			t.Errorf("%q was steered to %q", free, steered)
		}
	}
}

// furnished has the devices that the recorded commands name. Beside the TV, a bare "pause" needs no question.
func furnished() household {
	return newHousehold(must(house.Load("../commands/testdata/house.yaml")), "living room")
}

func isTrue(b bool) bool { return b }

// readsFile transcribes a recording, and tells whether that has the effect of the text.
func (h household) readsFile(t *testing.T, samples []float32, text string) bool {
	t.Helper()
	heard := must(wholeEar(t).Transcribe(samples, h.hints()))
	right := h.effect(heard) == h.effect(text) && h.effect(text) != ""
	if !right {
		t.Logf("%q was read as %q: %s", text, heard, h.effect(heard))
	}
	return right
}

// commandsProfile enrols the speaker of the recorded commands on the even ones (0) or the odd ones (1).
func commandsProfile(t *testing.T, half int) Profile {
	t.Helper()
	e, rows := wholeEar(t), recordings(t, "home-commands")
	return once(fmt.Sprint("commands", half), func() Profile {
		var clips [][]float32
		for i := half; i < len(rows); i += 2 {
			clips = append(clips, read(rows[i]))
		}
		return must(e.Enrol(clips...))
	})
}
