package ear

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/house"
)

const cori = "en_GB-cori-high"

var everySentence = flag.Bool("every-sentence", false, "speak all the generated commands, in two voices")

// A household hears commands as a room does.
type household struct{ *commands.Parser }

func newHousehold(h *house.House) household {
	return household{commands.New(h, commands.Options{Bank: true, Mail: true})}
}

func (h household) hints() Hints {
	return Hints{Name: "Jarvis", Phrases: h.Phrases(), Complete: h.Complete, Grammar: h.Grammar("Jarvis", "office")}
}

// effect is what a text would do, or empty.
func (h household) effect(text string) (effect string) {
	rest, called := commands.Called(text, "Jarvis")
	if control := commands.Control(rest); control != commands.NoControl {
		return fmt.Sprint(called, control)
	}
	for _, a := range h.Understand(rest, commands.Context{Room: "office"}).Actions {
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
	voices := []string{john}
	texts := append(sentences(remarks, 1, asWritten), strings.Split(`Jarvis, unlock the front door.|Jarvis, open the garage door.|`+
		`Jarvis, turn off the hall light.|Switch the hall lights off.|Jarvis, bolt the front door.|Jarvis, close the blinds.|`+
		`Jarvis, turn off the microphone.|Jarvis, turn on the bathroom fan.|Jarvis opens the garage door.`, "|")...)
	if *everySentence {
		voices = append(voices, cori)
		texts = append(sentences(remarks, 5, asWritten), sentences(orders, 8, addressed)...)
	}
	h, right := newHousehold(house.Practice()), 0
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
	h, right, known := newHousehold(must(house.Load("../commands/testdata/house.yaml"))), 0, 0
	for _, row := range recordings(t, "home-commands") {
		isKnown := h.effect(row.Text) != ""
		if isKnown {
			known++
		}
		if h.obeys(t, read(row), row.Text) && isKnown {
			right++
		}
	}
	atLeast(t, "known commands", right, known, 0.85)
}
