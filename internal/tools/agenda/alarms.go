package agenda

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/tools"
)

const (
	usualSnoozeSeconds, maxSnoozeSeconds = int64(conductor.UsualSnooze / time.Second), 3 * 60 * 60
	// "An alarm for six tomorrow" is for the morning, and "for one" the afternoon.
	earliestAlarm = 3
)

func (e *errand) setAlarm() (tools.Result, error) {
	first, err := e.schedule(entry{Kind: alarm, Member: e.Member, Text: e.Name}, e.Now, earliestAlarm)
	if err != nil {
		return tools.Result{}, err
	}
	return done(e.addOnce(first), sentence(first.title()+" set for "+strings.TrimPrefix(first.timing(e.Now), "on ")), first)
}

// alarms finds the asker's own or, if a member has none that fit, this room's. A guest learns nothing of when a member gets up.
func (e *errand) alarms() []entry {
	found := called(e.find(alarm, func(a entry) bool {
		return (a.Member == e.Member && e.Member != "" || a.Room == e.Room && e.mayName(a)) && e.fits(a, e.Now)
	}), e.Name)
	if own := filter(found, func(a entry) bool { return a.Member == e.Member }); len(own) > 0 {
		found = own
	}
	return soonestFirst(found)
}

func (e *errand) isAnothers(a entry) bool {
	return a.Kind == alarm && a.Member != "" && a.Member != e.Member
}

func (e *errand) getAlarms() (tools.Result, error) {
	found := e.alarms()
	if len(found) == 0 {
		return lookup(e.none("You have no alarms.", "You have no such alarm."))
	}
	return lookup(sentences(found, func(a entry) string { return e.the(a) + " rings " + a.timing(e.Now) }), found...)
}

func (e *errand) cancelAlarms() (tools.Result, error) {
	// Another member's alarm is cancelled only by its time or its name, never as "my alarms".
	found := filter(e.alarms(), func(a entry) bool { return !e.isAnothers(a) || !e.All && e.Time+e.Name != "" })
	switch {
	case len(found) == 0:
		return fail("%s", e.none("You have no alarms.", "You have no such alarm."))
	case len(found) > 1 && !e.All:
		return whichOne(found, "with its time, or for all of them")
	case slices.ContainsFunc(found, e.outlastsTheDay):
		return e.skip(found)
	}
	return e.cancel(found)
}

// none picks the line for finding nothing, by whether the search was narrowed.
func (e *errand) none(atAll, likeThat string) string {
	if e.Name+e.Text+e.Time+e.Day == "" {
		return atAll
	}
	return likeThat
}

func (e *errand) snooze() (tools.Result, error) {
	seconds := cmp.Or(e.Duration, usualSnoozeSeconds)
	if seconds < 0 || seconds > maxSnoozeSeconds {
		return fail("I can snooze for 3 hours at most.")
	}
	e.mu.Lock()
	ringing := e.ringingIn(e.Room)
	e.mu.Unlock()
	if len(ringing) == 0 {
		return fail("Nothing is ringing here.")
	}
	length := time.Duration(seconds) * time.Second
	for i := range ringing {
		ringing[i].Due = e.Now.Add(length)
	}
	return done(e.commit(ringing, nil), "Snoozed for "+span(length)+".")
}
