package steer

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var phrases = []string{"turn on the office lights", "turn off the office lights", "lock the door", "unlock the door", "bedroom", "bathroom"}

func TestNearPhrasesAreNominated(t *testing.T) {
	for heard, want := range map[string]string{
		"Ten of the office lights.":  "turn off the office lights.",
		"Jarvis, look the door":      "Jarvis, lock the door",
		"Who is in the bed rum now?": "Who is in the bedroom now?",
	} {
		if got := nominate(heard, phrases, "Jarvis"); !slices.ContainsFunc(got, func(n nominee) bool { return n.text == want }) {
			t.Errorf("%q gave %v", heard, got)
		}
	}
}

func TestNomineesKeepWhatMatters(t *testing.T) {
	words := strings.Fields("turn ten on off of the office lights lock unlock door don't bedroom bathroom is")
	rapid.Check(t, func(t *rapid.T) {
		heard := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 7).Draw(t, "heard"), " ")
		for _, n := range nominate(heard, phrases, "Jarvis") {
			for _, word := range []string{"on", "off", "lock", "unlock", "dont", "bedroom", "bathroom", "is"} {
				if slices.Contains(Words(heard), word) && !slices.Contains(Words(n.text), word) {
					t.Fatalf("%q became %q", heard, n.text)
				}
			}
		}
	})
}
