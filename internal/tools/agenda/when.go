package agenda

import (
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/prose"
	"github.com/sotto/sotto/internal/tools"
)

const (
	clockLayout = "15:04"
	// The 29th of February can be eight years away.
	mostDaysAhead = 8 * 366
	mostSeconds   = 366 * 24 * 60 * 60
)

// A when is a moment as it was said.
type when struct {
	Duration   int64    `json:"duration,omitempty"` // seconds
	Time       string   `json:"time,omitempty"`
	EitherHalf bool     `json:"either_half,omitempty"` // neither am nor pm was said
	Day        string   `json:"day,omitempty"`
	Repeat     []string `json:"repeat,omitempty"`
}

var errWhen = tools.Failf("I couldn't tell when that is, so nothing was set.")

// schedule gives an entry its first time. With a day but neither am nor pm, it takes the twelve hours that begin at earliestHour.
func (w when) schedule(e entry, now time.Time, earliestHour int) (entry, error) {
	if w.Duration != 0 {
		if w.Duration < 0 || w.Duration > mostSeconds || w.Time != "" || len(w.Repeat) > 0 {
			return e, errWhen
		}
		e.Due = now.Add(time.Duration(w.Duration) * time.Second)
		return e, nil
	}
	for _, name := range w.Repeat {
		day, ok := weekday(name)
		if !ok {
			return e, errWhen
		}
		e.Repeat = append(e.Repeat, day)
	}
	slices.Sort(e.Repeat)
	e.Repeat = slices.Compact(e.Repeat)
	clocks := w.clocks()
	if len(clocks) == 0 {
		return e, errWhen
	}
	if len(clocks) == 2 && (len(e.Repeat) > 0 || w.Day != "" && w.Day != "today") {
		clocks = slices.DeleteFunc(clocks, func(c time.Time) bool { return c.Hour() < earliestHour || c.Hour() >= earliestHour+12 })
	}
	if e.Due = next(now, clocks, func(day time.Time) bool { return w.isDay(day, now) && e.repeatsOn(day) }); e.Due.IsZero() {
		if w.Day == "today" {
			return e, tools.Failf("That time has already passed, so nothing was set.")
		}
		return e, errWhen
	}
	if len(e.Repeat) > 0 {
		e.Clock = clocks[0].Format(clockLayout)
	}
	return e, nil
}

// clocks are the times of day that may be meant, in order.
func (w when) clocks() []time.Time {
	clock, err := time.Parse(clockLayout, w.Time)
	switch {
	case err != nil:
		return nil
	case !w.EitherHalf:
		return []time.Time{clock}
	case clock.Hour() >= 12:
		clock = clock.Add(-12 * time.Hour)
	}
	return []time.Time{clock, clock.Add(12 * time.Hour)}
}

func (w when) isDay(day, now time.Time) bool {
	switch name := strings.ToLower(w.Day); name {
	case "":
		return true
	case "today":
		return daysFrom(now, day) == 0
	case "tomorrow":
		return daysFrom(now, day) == 1
	case "week":
		return daysFrom(now, day) < 7
	default:
		return strings.EqualFold(day.Weekday().String(), name) || day.Format("01-02") == name
	}
}

// fits reports whether an entry is at the time and on the day asked about, where they were given.
func (w when) fits(e entry, now time.Time) bool {
	due := e.Due.In(now.Location())
	atTime := w.Time == "" || slices.ContainsFunc(w.clocks(), func(c time.Time) bool {
		return c.Format(clockLayout) == e.Clock || c.Format(clockLayout) == due.Format(clockLayout)
	})
	onDay := w.isDay(due, now)
	for n := 1; n < 7 && len(e.Repeat) > 0; n++ {
		day := date(due).AddDate(0, 0, n)
		onDay = onDay || e.repeatsOn(day) && w.isDay(day, now)
	}
	return atTime && onDay
}

func (e entry) repeatsOn(day time.Time) bool {
	return len(e.Repeat) == 0 || slices.Contains(e.Repeat, day.Weekday())
}

// again is the entry at its next time, or nothing if it does not repeat.
func (e entry) again(now time.Time) []entry {
	if len(e.Repeat) == 0 {
		return nil
	}
	clocks := when{Time: e.Clock}.clocks()
	// On the night that an hour comes twice, the first time round is the only one.
	e.Due = next(now, clocks, func(day time.Time) bool {
		return e.repeatsOn(day) && instants(day, clocks[0], now.Location())[0].After(now)
	})
	return []entry{e}
}

// next is the first moment after now at one of these times of day, on a day that fits. It is zero if there is none.
func next(now time.Time, clocks []time.Time, fits func(day time.Time) bool) time.Time {
	for n := range mostDaysAhead {
		day := date(now).AddDate(0, 0, n)
		if !fits(day) {
			continue
		}
		for _, clock := range clocks {
			for _, t := range instants(day, clock, now.Location()) {
				if t.After(now) {
					return t
				}
			}
		}
	}
	return time.Time{}
}

// instants are the one or two moments at which a zone's clocks show a time. For a time that they skip, it is the moment of the jump.
func instants(day, clock time.Time, zone *time.Location) (found []time.Time) {
	shown := day.Add(time.Duration(clock.Hour())*time.Hour + time.Duration(clock.Minute())*time.Minute)
	before := shown.Add(-24 * time.Hour).In(zone)
	for _, near := range []time.Time{before, shown.Add(24 * time.Hour).In(zone)} {
		_, offset := near.Zone()
		t := shown.Add(-time.Duration(offset) * time.Second).In(zone)
		if _, then := t.Zone(); then == offset && !slices.ContainsFunc(found, t.Equal) {
			found = append(found, t)
		}
	}
	if len(found) == 0 {
		_, jump := before.ZoneBounds()
		return []time.Time{jump}
	}
	return found
}

// date is a moment's day on the calendar, as midnight in UTC, where every day has 24 hours.
func date(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

func daysFrom(now, t time.Time) int { return int(date(t).Sub(date(now)) / (24 * time.Hour)) }

func weekday(name string) (time.Weekday, bool) {
	for day := range time.Weekday(7) {
		if strings.EqualFold(day.String(), name) {
			return day, true
		}
	}
	return 0, false
}

func spokenClock(t time.Time) string { return strings.Replace(t.Format("3:04 PM"), ":00", "", 1) }

// moment gives "tomorrow at 7:30 AM".
func moment(t, now time.Time) string {
	t = t.In(now.Location())
	day := "on " + t.Format("January 2")
	switch days := daysFrom(now, t); {
	case days >= -1 && days <= 1:
		day = []string{"yesterday", "today", "tomorrow"}[days+1]
	case days > 1 && days < 7:
		day = "on " + t.Weekday().String()
	}
	return day + " at " + spokenClock(t)
}

// timing tells when an entry falls due.
func (e entry) timing(now time.Time) string {
	if len(e.Repeat) == 0 {
		return moment(e.Due, now)
	}
	var names []string
	for _, day := range e.Repeat {
		names = append(names, day.String())
	}
	days := prose.List(names, "and")
	switch {
	case len(names) == 7:
		days = "day"
	case len(names) == 5 && names[0] == "Monday" && names[4] == "Friday":
		days = "weekday"
	}
	usual := "every " + days + " at " + spokenClock(when{Time: e.Clock}.clocks()[0])
	if e.Due.After(now) && !e.Due.Equal(e.again(now)[0].Due) { // snoozed, or skipped
		return usual + ", next " + moment(e.Due, now)
	}
	return usual
}

func soonestFirst(entries []entry) []entry {
	slices.SortStableFunc(entries, func(a, b entry) int { return a.Due.Compare(b.Due) })
	return entries
}
