package main

import (
	"slices"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
)

const longReply = "Coffee grows on shrubs in warm and hilly country where the beans ripen as the seeds of a small red fruit " +
	"that is picked by hand and dried in the sun before it is roasted and ground."

// benchInterrupt has the owner talk over a reply, and times the last sound that the speaker is given.
// A pause that ends before the reply is stopped therefore counts for nothing.
func benchInterrupt(results *table) error {
	interruptions := ada.saysAll([][2]string{{"Stop."}, {"That's enough."}, {"Be quiet, please."}})
	script := slices.Repeat([]conversation.ScriptedReply{{Say: longReply}}, 24*len(interruptions))
	home := plan{model: conversation.NewScript(script)}.open()
	defer home.Close()
	home.enrol(ada, ada.enrolment())
	question := ada.says("Where does coffee come from?", "")
	interrupt := func(waits ...time.Duration) (silent, stopped []time.Duration) {
		for _, wait := range waits {
			for _, c := range interruptions {
				spot := home.afresh(ada)
				asked := must(spot.Prompt(ctx, question.sound))
				check(spot.Wait(ctx, wait))
				t := home.turnOf(c, 0, must(spot.Interrupt(ctx, c.sound)))
				if t.FirstSound.IsZero() || len(t.all(event.Stopped)) == 0 {
					machine.Fatalf("no reply was stopped by %v", t)
				}
				began := t.Began.Add(firstSound(c.sound))
				stop := t.all(event.Stopped)[0].Time
				// Whatever is said after the stop is an answer to the interruption.
				last := t.LastSoundBefore(stop)
				trace("%q, %s into the reply: silent after %s, stopped after %s", c.text, show(began.Sub(asked.FirstSound)), show(last.Sub(began)), show(stop.Sub(began)))
				silent, stopped = append(silent, last.Sub(began)), append(stopped, stop.Sub(began))
			}
		}
		return silent, stopped
	}
	silent, stopped := interrupt(500*time.Millisecond, 2500*time.Millisecond)
	early, _ := interrupt(0)
	results.under("Speech stops, from the first sound of an interruption", median(silent), 250*time.Millisecond)
	results.note("The slowest of %d took %s. The replies were dropped for good after %s. At a reply's very start, before its echo is known, silence took %s.",
		len(silent), show(slices.Max(silent)), show(median(stopped)), show(median(early)))
	return nil
}

// firstSound is where a clip first reaches a hundredth of its peak, which is before a detector hears speech.
func firstSound(sound []float32) time.Duration {
	peak := max(slices.Max(sound), -slices.Min(sound))
	return audio.Duration(slices.IndexFunc(sound, func(v float32) bool { return max(v, -v) > peak/100 }))
}
