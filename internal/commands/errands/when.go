package errands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

// A when is a duration from now, or any of a time, a part of the day, a day and days to repeat on.
type when struct {
	duration int
	clock    clock
	part     string // morning, afternoon, evening or night
	day      string
	repeat   weekdays
}

// merge adds to a when, and reports false if the two say the same thing twice or do not go together.
func (w *when) merge(other when) bool {
	if *w != (when{}) && (w.duration > 0 || other.duration > 0) || w.clock.said && other.clock.said ||
		w.part != "" && other.part != "" || w.day != "" && other.day != "" {
		return false
	}
	m := when{w.duration + other.duration, cmp.Or(w.clock, other.clock), cmp.Or(w.part, other.part), cmp.Or(w.day, other.day), cmp.Or(w.repeat, other.repeat)}
	if m.day != "" && m.repeat != 0 || w.repeat != 0 && other.repeat != 0 {
		return false
	}
	*w = m
	return true
}

func (w *when) writeTo(params map[string]any) {
	c, day := w.clock, w.day
	if c.said && !c.exact && w.part != "" {
		c.minutes, c.exact = c.minutes%noon, true
		if smallHours := w.part == "night" && c.minutes < 5*60; w.part != "morning" && !smallHours {
			c.minutes += noon
		}
	}
	if c.said && c.minutes < 5*60 && (w.part == "night" || c.minutes == 0 && day == "today") {
		day = dayAfter(day) // "tonight at one"
	}
	if w.duration > 0 {
		params["duration"] = w.duration
	}
	if c.said {
		params["time"] = fmt.Sprintf("%02d:%02d", c.minutes/60, c.minutes%60)
		if !c.exact {
			params["either_half"] = true
		}
	}
	if day != "" {
		params["day"] = day
	}
	if w.repeat != 0 {
		params["repeat"] = w.repeat.names()
	}
}

// whenSlot takes as many words as it can. A strict one wants "at" before a bare number.
func whenSlot(strict bool) pattern {
	var more func(r *reader, sofar when, i int, next func(int) bool) bool
	more = func(r *reader, sofar when, i int, next func(int) bool) bool {
		longer := sofar
		if piece, end := r.pieceOfWhen(i, strict); end > i && longer.merge(piece) && more(r, longer, end, next) {
			return true
		}
		return sofar != when{} && r.holding("when", sofar, i, next)
	}
	return func(r *reader, i int, next func(int) bool) bool { return more(r, when{}, i, next) }
}

var (
	strictWhen = whenSlot(true)
	// After one of these, a time belongs to the free text, or is part of one that cannot be expressed.
	claimsTheTime = prose.Set(`and or at around by for about of from until till before after since than to the a is are was be its starts ends opens closes
		every other next last this each day days week weeks weekend month months year years fortnight monthly weekly yearly
		tonight today tomorrow`)
)

// closingWhen is a when that follows free text.
func closingWhen(r *reader, i int, next func(int) bool) bool {
	before := r.at(i - 1)
	_, dated := r.ordinal(i - 1)
	if partsOfDay[r.at(i)] { // "say good night"
		return false
	}
	return !claimsTheTime[before] && weekdayOf(before) == 0 && !slices.Contains(months, before) && dated < i && strictWhen(r, i, next)
}

var partsOfDay = prose.Set("morning afternoon evening night")

// pieceOfWhen reads one of the things that a when is made of. Where there is none, end is i.
func (u utterance) pieceOfWhen(i int, strict bool) (w when, end int) {
	from := u.past(i, "in about", "in", "after")
	if seconds, end := u.duration(from); end > from {
		if after := u.past(end, "from now", "time"); from > i || after > end || !strict && u.past(end, "past", "after", "to", "before") == end {
			return when{duration: seconds}, after
		}
	}
	if w, end := u.repeats(i); end > i {
		return w, end
	}
	if day, end := u.day(i); end > i {
		return when{day: day}, end
	}
	if u.past(i, "tonight", "tonights") > i {
		return when{day: "today", part: "night"}, i + 1
	}
	if at := u.past(i, "in the", "at", "this"); partsOfDay[u.at(at)] {
		if u.at(i) == "this" {
			w.day = "today"
		}
		w.part = u.at(at)
		return w, at + 1
	}
	from = u.past(i, "at about", "at around", "at", "around", "by")
	if c, sureness, end := u.clock(from); end > from && (!strict || sureness == anywhere || sureness == afterAt && from > i) {
		return when{clock: c}, end
	}
	return when{}, i
}

// calendarDay takes the days that a calendar can be asked about.
func calendarDay(r *reader, i int, next func(int) bool) bool {
	if end := r.past(i, "this week", "the week", "the week ahead", "the rest of the week"); end > i {
		return r.holding("day", "week", end, next)
	}
	return strictWhen(r, i, func(end int) bool {
		w := r.captures[len(r.captures)-1].value.(when)
		return w.day != "" && !w.clock.said && !strings.Contains(w.day, "-") && next(end)
	})
}
