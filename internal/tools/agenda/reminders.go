package agenda

import (
	"cmp"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/tools"
)

const (
	// "At three tomorrow" is in the afternoon, and "at eight" the morning.
	earliestReminder = 7
	usualReminder    = "09:00" // for a day without a time
)

var errWhose = tools.Failf("I can't tell whose that would be, so nothing was done.")

func (e *errand) addReminder() (tools.Result, error) {
	if e.Member == "" {
		return tools.Result{}, errWhose
	} else if e.Text == "" {
		return fail("I didn't catch what to remind you of.")
	}
	if e.Duration == 0 && (e.Day != "" || len(e.Repeat) > 0) {
		e.Time = cmp.Or(e.Time, usualReminder)
	}
	first, err := e.schedule(entry{Kind: reminder, Member: e.Member, Text: e.Text}, e.Now, earliestReminder)
	if err != nil {
		return tools.Result{}, err
	}
	timing := first.timing(e.Now)
	if ahead := time.Duration(e.Duration) * time.Second; ahead > 0 && ahead < 24*time.Hour {
		timing = "in " + span(ahead)
	}
	return done(e.addOnce(first), sentence("I'll remind you "+timing+": "+e.Text), first)
}

func (e *errand) reminders() []entry {
	return soonestFirst(called(e.find(reminder, func(r entry) bool { return r.Member == e.Member && e.fits(r, e.Now) }), e.Text))
}

func (e *errand) noReminder() string {
	return e.none("You have no reminders.", "You have no such reminder.")
}

func (e *errand) getReminders() (tools.Result, error) {
	found := e.reminders()
	if len(found) == 0 {
		return lookup(e.noReminder())
	}
	return lookup(sentences(found, func(r entry) string {
		if r.Missed {
			return "due " + r.timing(e.Now) + ": " + r.Text
		}
		return r.timing(e.Now) + ": " + r.Text
	}), found...)
}

func (e *errand) cancelReminders() (tools.Result, error) {
	found := e.reminders()
	switch {
	case len(found) == 0:
		return fail("%s", e.noReminder())
	case len(found) > 1 && !e.All:
		return whichOne(found, "with what it is about, or for all of them")
	case slices.ContainsFunc(found, e.outlastsTheDay):
		return e.skip(found)
	case len(found) > 1:
		return done(e.commit(nil, found), "Cancelled "+count(len(found), "reminder")+".")
	}
	return done(e.commit(nil, found), sentence("Cancelled the reminder: "+found[0].Text), found...)
}
