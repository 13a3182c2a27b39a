package agenda

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/tools"
)

// addOnce keeps an alarm or a reminder that is asked for again as one, since no words could tell two apart.
func (e *errand) addOnce(asked entry) error {
	same := e.find(asked.Kind, func(old entry) bool {
		return old.Member == asked.Member && old.Room == e.Room && strings.EqualFold(old.Text, asked.Text) &&
			old.Clock == asked.Clock && slices.Equal(old.Repeat, asked.Repeat) && (len(old.Repeat) > 0 || old.Due.Equal(asked.Due))
	})
	if len(same) == 0 {
		return e.add(asked)
	}
	same[0].Due = asked.Due // it may have been skipped
	return e.commit(same[:1], nil)
}

// outlastsTheDay reports that a day was named, and that the entry repeats on others too. "My Monday alarm" is all of one for Mondays.
func (e *errand) outlastsTheDay(t entry) bool {
	_, weekly := weekday(e.Day)
	return e.Day != "" && len(t.Repeat) > 0 && (!weekly || len(t.Repeat) > 1)
}

// skip cancels one day's alarms or reminders, and keeps the later times of those that repeat.
func (e *errand) skip(found []entry) (tools.Result, error) {
	var kept, ended []entry
	for _, t := range found {
		if !e.outlastsTheDay(t) {
			ended = append(ended, t)
			continue
		}
		due := t.Due.In(e.Now.Location())
		if e.Day == "week" || !e.isDay(due, e.Now) {
			return fail("That %s repeats, and I can skip only its next time, so nothing has changed.", t.Kind)
		}
		kept = append(kept, t.again(due)...)
	}
	say := sentences(kept, func(t entry) string {
		name := "the reminder"
		if t.Kind == alarm {
			name = e.the(t)
		}
		return "Skipped once: " + name + " is next due " + moment(t.Due, e.Now)
	})
	if len(ended) > 0 {
		say += " Cancelled " + count(len(ended), "other "+string(ended[0].Kind)) + "."
	}
	return done(e.commit(kept, ended), say, kept...)
}
