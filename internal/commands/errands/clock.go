package errands

import (
	"strconv"

	"github.com/sotto/sotto/internal/lazy"
)

const noon = 12 * 60

// A clock is a time of day.
type clock struct {
	said    bool
	minutes int  // since midnight
	exact   bool // which half of the day is known
}

// How surely some words are a time and not another number.
const (
	anywhere = iota // "7:30", "seven pm", "noon"
	afterAt         // "seven", "seven thirty"
	ifAsked         // "730", "20"
)

var writtenTime = lazy.Regexp(`^(\d\d?)([:.]?)([0-5]\d)$`)

// clock reads a time of day. Where there is none, end is i.
func (u utterance) clock(i int) (c clock, sureness, end int) {
	offset, start := u.minutesBeside(i)
	c, sureness, end = u.dial(start)
	if start > i && (end == start || c.minutes%60 != 0) {
		offset, start = 0, i
		c, sureness, end = u.dial(i)
	}
	if end == start {
		return clock{}, 0, i
	}
	if c.minutes = (c.minutes + offset + 2*noon) % (2 * noon); !c.exact && c.minutes < 60 {
		c.minutes += noon // "quarter to one" is 12:45
	}
	if after := u.past(end, "oclock", "o clock"); after > end {
		sureness, end = anywhere, after
	}
	if after := u.past(end, "am", "a m"); after > end && c.minutes < noon+60 {
		c.minutes, c.exact, sureness, end = c.minutes%noon, true, anywhere, after
	} else if after := u.past(end, "pm", "p m"); after > end {
		c.minutes, c.exact, sureness, end = c.minutes%noon+noon, true, anywhere, after
	}
	c.said = true
	return c, sureness, u.past(end, "sharp")
}

// minutesBeside reads "quarter past", "ten to" and the "half" of "half six".
func (u utterance) minutesBeside(i int) (offset, end int) {
	if u.at(i) == "half" {
		return 30, u.past(i+1, "past")
	}
	if offset, end = 15, u.past(i, "quarter", "a quarter"); end == i {
		if offset, end = u.whole(i, 1, 29); end == i {
			return 0, i
		}
		end = u.past(end, "minutes", "minute")
	}
	switch u.at(end) {
	case "past", "after":
		return offset, end + 1
	case "to", "till", "before":
		return -offset, end + 1
	}
	return 0, i
}

// dial reads hours and minutes.
func (u utterance) dial(i int) (c clock, sureness, end int) {
	if end := u.past(i, "noon", "midday", "twelve noon", "12 noon"); end > i {
		return clock{minutes: noon, exact: true}, anywhere, end
	}
	if end := u.past(i, "midnight", "twelve midnight", "12 midnight"); end > i {
		return clock{exact: true}, anywhere, end
	}
	var hour, minute int
	if parts := writtenTime().FindStringSubmatch(u.at(i)); parts != nil {
		hour, _ = strconv.Atoi(parts[1])
		minute, _ = strconv.Atoi(parts[3])
		sureness, end = map[string]int{":": anywhere, ".": afterAt, "": ifAsked}[parts[2]], i+1
	} else if hour, end = u.whole(i, 0, 23); end > i {
		sureness = afterAt
		if n, after := u.whole(end, 10, 59); after > end {
			minute, end = n, after
		} else if n, after := u.whole(end+1, 1, 9); after > end+1 && u.past(end, "oh", "o", "zero") > end {
			minute, end = n, after
		} else if n, after := u.whole(end, 0, 9); after > end && len(u.at(end)) == 2 {
			minute, end = n, after // "7 05"
		} else if hour > 12 || hour == 0 {
			sureness = ifAsked
		}
	}
	if end == i || hour > 23 {
		return clock{}, 0, i
	}
	return clock{minutes: hour*60 + minute, exact: hour == 0 || hour > 12 || u.at(i)[0] == '0'}, sureness, end
}
