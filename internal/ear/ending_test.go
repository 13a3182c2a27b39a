package ear

import (
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/house"
)

func TestNoHalfIsHandedOver(t *testing.T) {
	t.Parallel()
	e, h := plainEar(t), newHousehold(house.Practice(), "office").hints()
	for i, sentence := range []string{
		"Turn off the lights|in the kitchen.", "Jarvis, turn off the lights.|in the kitchen.", "Dim the kitchen lights|to forty percent.",
		"Set a timer for|ten minutes.", "Remind me at six|to call the garage.", "Turn off the kitchen lights and|the hall light.",
	} {
		first, rest, _ := strings.Cut(sentence, "|")
		for _, pause := range []time.Duration{200 * ms, 400 * ms, 600 * ms} {
			if !full && pause != 600*ms && i > 0 {
				continue
			}
			events := listen(t, e, h, silence(500*ms), say(t, john, first), silence(pause), say(t, john, rest))
			if len(only(Ended, events)) != 1 || len(only(Guessed, events)) != len(only(Resumed, events))+1 {
				t.Errorf("%q with a pause of %v gave %v", sentence, pause, events)
			}
		}
	}
}

func TestWholeCommandsEndAsGuessed(t *testing.T) {
	t.Parallel()
	e, h := plainEar(t), newHousehold(house.Practice(), "office").hints()
	for _, text := range []string{"Jarvis, lock the front door.", "Turn on the light in the hall.", "Set a timer for ten minutes."} {
		events := listen(t, e, h, silence(500*ms), say(t, john, text))
		guessed, ended := events[len(events)-2], events[len(events)-1]
		if guessed.Kind != Guessed || guessed.Turn.Text != ended.Turn.Text || ended.at-ended.Turn.End > waitSure {
			t.Errorf("%q gave %v, the last at %v", text, events, ended.at)
		}
	}
}

func TestOnlyAQuestionOfFactEndsWithoutItsTarget(t *testing.T) {
	l, h := &Listener{turn: &turn{}}, newHousehold(house.Practice(), "office").hints()
	for text, want := range map[string]time.Duration{
		"Jarvis, what's the temperature?": waitSure, "Can you turn off the lights?": waitUndecided, "Can you dim the lights?": waitUndecided,
		"What's the temperature in": waitPromised, "What is glass made of?": waitSure, "What is the capital of?": waitPromised,
		"I had a long day.": waitLikely,
	} {
		if wait := l.patience(&draft{turn: Turn{Text: text}, finished: 0.95}, h); wait != want {
			t.Errorf("%q waits %v", text, wait)
		}
	}
}

func TestAWholeCommandWaitsIfItSoundsUnfinished(t *testing.T) {
	l, h := &Listener{turn: &turn{}}, newHousehold(house.Practice(), "office").hints()
	for text, want := range map[string]time.Duration{"Turn off the kitchen lights": waitUndecided, "What time is it?": waitLikely} {
		if wait := l.patience(&draft{turn: Turn{Text: text}, finished: 0.3}, h); wait != want {
			t.Errorf("%q waits %v", text, wait)
		}
	}
}
