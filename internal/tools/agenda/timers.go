package agenda

import (
	"strings"
	"time"

	"github.com/sotto/sotto/internal/tools"
)

const maxTimerSeconds = 24 * 60 * 60

// title is what a timer or an alarm is called: "pasta timer", or "10 minute timer".
func (e entry) title() string {
	switch {
	case e.Text != "":
		return e.Text + " " + string(e.Kind)
	case e.Kind == timer:
		return strings.NewReplacer("hours", "hour", "minutes", "minute", "seconds", "second", " and", "", ",", "").Replace(span(e.Length)) + " timer"
	default:
		return string(e.Kind)
	}
}

func (e entry) nameless() entry {
	e.Text = ""
	return e
}

func (e entry) left(now time.Time) time.Duration {
	if e.Due.IsZero() {
		return e.Left
	}
	return max(0, e.Due.Sub(now))
}

func (e *errand) startTimer() (tools.Result, error) {
	if e.Duration < 1 || e.Duration > maxTimerSeconds {
		return fail("A timer runs for between a second and 24 hours.")
	}
	length := time.Duration(e.Duration) * time.Second
	started := []entry{{Kind: timer, Member: e.Member, Text: e.Name, Length: length, Due: e.Now.Add(length)}}
	return done(e.add(started...), sentence(strings.TrimSpace(e.Name+" timer set for "+span(length))), started...)
}

// timers finds those that are meant. A guest reaches only this room's, and not by a name that a member gave.
func (e *errand) timers() []entry {
	found := e.find(timer, func(t entry) bool {
		return (e.Member != "" || t.Room == e.Room) && (e.Area == "" || sameWords(t.Room, e.Area)) &&
			(e.StartedAs == 0 || int64(t.Length/time.Second) == e.StartedAs)
	})
	if e.Name != "" {
		found = called(filter(found, e.mayName), e.Name)
	}
	if near := filter(found, func(t entry) bool { return t.Room == e.Room || e.All && t.Member == e.Member }); len(near) > 0 && e.Area == "" {
		return near
	}
	return found
}

func (e *errand) mayName(t entry) bool { return e.Member != "" || t.Member == "" }

// told gives entries as the asker may know them.
func (e *errand) told(entries []entry) (told []entry) {
	for _, t := range entries {
		if !e.mayName(t) {
			t = t.nameless()
		}
		told = append(told, t)
	}
	return told
}

func (e *errand) the(t entry) string {
	name := "the " + t.title()
	if e.isAnothers(t) {
		name = strings.TrimSuffix(sentence(t.Member), ".") + "'s " + t.title()
	}
	if t.Room != e.Room {
		return name + " in the " + t.Room
	}
	return name
}

func (e *errand) status(t entry) string {
	switch left := t.left(e.Now); {
	case t.Due.IsZero():
		return e.the(t) + " is paused, with " + span(left) + " left"
	case left == 0:
		return e.the(t) + " has finished"
	default:
		return e.the(t) + " has " + span(left) + " left"
	}
}

func (e *errand) noTimer() string {
	if e.Name != "" || e.StartedAs != 0 || e.Area != "" {
		return "There is no such timer."
	}
	return "No timer is running."
}

func (e *errand) getTimers() (tools.Result, error) {
	found := e.told(soonestFirst(e.timers()))
	if len(found) == 0 {
		return lookup(e.noTimer())
	}
	return lookup(sentences(found, e.status), found...)
}

// withTimers acts on the one timer that is meant, or on all. Those that the action suits come before the rest.
func (e *errand) withTimers(suits func(entry) bool, act func([]entry) (tools.Result, error)) (tools.Result, error) {
	found := e.timers()
	if suited := filter(found, suits); len(suited) > 0 {
		found = suited
	}
	switch {
	case len(found) == 0:
		return fail("%s", e.noTimer())
	case len(found) > 1 && !e.All:
		return whichOne(found, "with its name or length, or for all of them")
	}
	return act(found)
}

func (e *errand) finished(t entry) bool { return t.left(e.Now) == 0 }

func (e *errand) cancelTimers() (tools.Result, error) {
	return e.withTimers(func(t entry) bool { return e.All || e.finished(t) }, e.cancel)
}

func (e *errand) cancel(found []entry) (tools.Result, error) {
	told := e.told(found)
	return done(e.commit(nil, found), sentences(told, func(t entry) string {
		if t.Kind == alarm {
			return "Cancelled " + e.the(t) + " set for " + strings.TrimPrefix(t.timing(e.Now), "on ")
		}
		return "Cancelled " + e.the(t)
	}), told...)
}

// retime sets how much is left of each timer, and whether it runs.
func (e *errand) retime(suits func(entry) bool, by time.Duration, runs func(entry) bool) (tools.Result, error) {
	return e.withTimers(suits, func(found []entry) (tools.Result, error) {
		for i, t := range found {
			switch left := t.left(e.Now) + by; {
			case left <= 0 && by == 0:
				return fail("That timer has already finished.")
			case left <= 0:
				return fail("That timer has only %s left, so I've left it as it is.", span(t.left(e.Now)))
			case left > maxTimerSeconds*time.Second:
				return fail("A timer runs for 24 hours at most.")
			case runs(t):
				found[i].Due, found[i].Left = e.Now.Add(left), 0
			default:
				found[i].Due, found[i].Left = time.Time{}, left
			}
		}
		told := e.told(found)
		return done(e.commit(found, nil), sentences(told, e.status), told...)
	})
}

func running(t entry) bool { return !t.Due.IsZero() }
func paused(t entry) bool  { return t.Due.IsZero() }

func (e *errand) pauseTimers() (tools.Result, error) {
	return e.retime(running, 0, func(entry) bool { return false })
}

func (e *errand) resumeTimers() (tools.Result, error) {
	return e.retime(paused, 0, func(entry) bool { return true })
}

func (e *errand) changeTimers() (tools.Result, error) {
	if e.Duration == 0 || e.Duration > maxTimerSeconds || e.Duration < -maxTimerSeconds {
		return fail("A timer can be changed by between a second and 24 hours.")
	}
	return e.retime(func(t entry) bool { return e.All || e.finished(t) }, time.Duration(e.Duration)*time.Second, running)
}
