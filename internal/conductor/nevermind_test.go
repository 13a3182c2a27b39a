package conductor

import (
	"testing"
	"time"
)

func TestNeverMindIsAcknowledgedUnlessItCutsIn(t *testing.T) {
	for text, replies := range map[string]int{"Jarvis, never mind.": 1, "Jarvis, nevermind": 1, "Jarvis, stop": 0, "Jarvis, be quiet": 0} {
		if got := all[Say](newRig(t).hear(ada, text)); len(got) != replies {
			t.Errorf("%q got %+v", text, got)
		}
	}
	r := newRig(t)
	r.hear(ada, "Jarvis")
	if got := all[Say](r.hear(ada, "Jarvis, never mind")); len(got) > 0 {
		t.Errorf("over a reply it got %+v", got)
	}

	// The reply may have stopped before the turn ends.
	r = newRig(t)
	r.finish(r.hear(ada, "Jarvis"))
	turn := ada
	turn.Text = "Jarvis, never mind"
	if got := all[Say](r.step(Heard{Turn: turn, Began: r.now.Add(-time.Second), Ended: r.now})); len(got) > 0 {
		t.Errorf("after cutting in it got %+v", got)
	}
}

func TestNeverMindOpensNoFollowUp(t *testing.T) {
	r := newRig(t)
	r.step(Unlocked{"ada"})
	r.finish(r.hear(ada, "Jarvis, never mind"))
	none[Propose](t, r.hear(ada, "lock the front door"))
}
