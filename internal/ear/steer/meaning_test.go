package steer

import (
	"strings"
	"testing"
)

// lenient understands anything, so that only MayReplace's own rules refuse.
type lenient struct{}

func (lenient) Understands(string) bool { return true }
func (lenient) Dictates(string) bool    { return false }
func (lenient) Words() []string {
	return strings.Fields("turn on off set the kitchen lights to green time")
}

func TestASecondReadingKeepsTheMeaning(t *testing.T) {
	for _, c := range []struct {
		first, second string
		may           bool
	}{
		{"Sat kitchen lice to grin", "Set kitchen lights to green.", true},
		{"Jarvis, turn on the likes", "Jarvis, turn on the lights", true},
		{"Jarvis, turn on the likes", "Turn on the lights", false},
		{"Don't turn on the lights", "Turn on the lights", false},
		{"Turn on or off the lights", "Turn on the lights", false},
		{"My aunt would always turn on the lights", "Turn on the lights", false},
		{"A rusty dime", "For us time", false},
		{"Dime", "Time", false},
	} {
		if got := MayReplace(c.first, c.second, "Jarvis", lenient{}); got != c.may {
			t.Errorf("%q for %q: %v", c.second, c.first, got)
		}
	}
}
