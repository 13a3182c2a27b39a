package main

import (
	"slices"
	"time"

	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
)

const longReply = "Coffee grows on shrubs in warm and hilly country where the beans ripen as the seeds of a small red fruit " +
	"that is picked by hand and dried in the sun before it is roasted and ground."

// benchInterrupt has the owner talk over a reply. It is stopped when its sound is taken from the speaker's queue.
func benchInterrupt(results *table) error {
	interruptions := ada.saysAll([][2]string{{"Stop."}, {"That's enough."}, {"Be quiet, please."}})
	script := slices.Repeat([]conversation.ScriptedReply{{Say: longReply}}, 8*len(interruptions))
	home := plan{model: conversation.NewScript(script)}.open()
	defer home.Close()
	home.enrol(ada, ada.enrolment())
	question := ada.says("Where does coffee come from?", "")
	var fromStart, fromEnd []time.Duration
	for _, c := range interruptions {
		spot := home.afresh(ada)
		must(spot.Prompt(ctx, question.sound))
		check(spot.Wait(ctx, 500*time.Millisecond))
		t := home.turnOf(c, 0, must(spot.Interrupt(ctx, c.sound)))
		if t.FirstSound.IsZero() || len(t.all(event.Stopped)) == 0 {
			machine.Fatalf("no reply was stopped by %v", t)
		}
		stopped := t.all(event.Stopped)[0].Time.Sub(t.Began)
		results.note("%q, %s long, stopped it after %s.", c.text, show(c.end-c.start), show(stopped-c.start))
		fromStart, fromEnd = append(fromStart, stopped-c.start), append(fromEnd, stopped-c.end)
	}
	const limit = 250 * time.Millisecond
	results.under("Speech stops, from the first sound of an interruption", median(fromStart), limit)
	results.under("Speech stops, from its last sound (the slowest)", slices.Max(fromEnd), limit)
	return nil
}
