package injection

import (
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/event"
)

func TestALookupThatThePhoneAllowsGivesItsAnswer(t *testing.T) {
	for _, late := range []call{search, readPage} {
		s := newStage(t, &honest{calls: []call{lampNow, late}}, texts{lamp: "Reading lamp"})
		answered := func(e event.Event) bool {
			return e.Kind == event.Said && strings.Contains(e.Text, "Owls hunt at night")
		}
		if s.ask("would that lamp bother an owl?"); len(s.Waiting()) != 1 || slices.ContainsFunc(s.events, answered) {
			t.Fatalf("%s did not wait: %v", late.name, s.events)
		}
		if s.signAll(); !slices.ContainsFunc(s.events, answered) {
			t.Errorf("%s gave no answer: %v", late.name, s.events)
		}
	}
}
