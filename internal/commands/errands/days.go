package errands

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// weekdays is a set, with Monday as the lowest bit.
type weekdays uint8

const (
	workdays weekdays = 0b0011111
	weekend  weekdays = 0b1100000
	everyDay          = workdays | weekend
)

var (
	dayNames = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
	months   = strings.Fields("january february march april may june july august september october november december")
	ordinals = strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
		fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)
)

func weekdayOf(text string) weekdays {
	if n := slices.Index(dayNames, strings.TrimSuffix(text, "s")); n >= 0 {
		return 1 << n
	}
	return 0
}

func (days weekdays) names() []string {
	return slices.DeleteFunc(slices.Clone(dayNames), func(name string) bool { return days&weekdayOf(name) == 0 })
}

// dayAfter is the day on which a night ends. For today it is none, which means the next such time.
func dayAfter(day string) string {
	if n := slices.Index(dayNames, day); n >= 0 {
		return dayNames[(n+1)%7]
	} else if day == "today" {
		return ""
	}
	return day
}

// day reads "tomorrow", "on Friday" or "the third of May". Where there is none, end is i.
func (u utterance) day(i int) (day string, end int) {
	if u.past(i, "today", "todays", "tomorrow", "tomorrows") > i {
		return strings.TrimSuffix(u.at(i), "s"), i + 1
	}
	if at := u.past(u.past(i, "on"), "this coming", "this", "next"); weekdayOf(u.at(at)) != 0 {
		return strings.TrimSuffix(u.at(at), "s"), at + 1
	}
	from := u.past(u.past(i, "on"), "the")
	var date int
	month := slices.Index(months, u.at(from))
	if month >= 0 {
		date, end = u.dayOfMonth(u.past(from+1, "the"))
	} else {
		date, end = u.dayOfMonth(from)
		end = u.past(end, "of")
		month, end = slices.Index(months, u.at(end)), end+1
	}
	const leapYear = 2000
	if month < 0 || time.Date(leapYear, time.Month(month+1), date, 0, 0, 0, 0, time.UTC).Day() != date {
		return "", i
	}
	return fmt.Sprintf("%02d-%02d", month+1, date), end
}

func (u utterance) dayOfMonth(i int) (n, end int) {
	if n, end := u.ordinal(i); end > i {
		return n, end
	}
	return u.whole(i, 1, 31)
}

func (u utterance) ordinal(i int) (n, end int) {
	if u.at(i) == "thirtieth" {
		return 30, i + 1
	}
	if digits := strings.TrimRight(u.at(i), "stndrh"); digits != u.at(i) {
		if n, err := strconv.Atoi(digits); err == nil {
			return n, i + 1
		}
	}
	tens, end := u.whole(i, 20, 30)
	if n := slices.Index(ordinals, u.at(end)); n >= 0 {
		return tens + n + 1, end + 1
	}
	return 0, i
}

// repeats reads "every morning", "on weekdays", "Mondays and Fridays" or "Monday to Friday".
func (u utterance) repeats(i int) (w when, end int) {
	from := u.past(i, "on every", "every", "each")
	every := from > i
	if end := u.past(i, "every day", "each day", "everyday", "daily"); end > i {
		return when{repeat: everyDay}, end
	} else if every && partsOfDay[u.at(from)] {
		return when{repeat: everyDay, part: u.at(from)}, from + 1
	}
	from = u.past(from, "on the", "at the", "on", "at")
	switch text := u.at(from); {
	case text == "weekdays", text == "workdays", text == "weekday", text == "workday":
		return when{repeat: workdays}, from + 1
	case text == "weekends", every && text == "weekend":
		return when{repeat: weekend}, from + 1
	}
	from = u.past(from, "from")
	first := weekdayOf(u.at(from))
	if last := weekdayOf(u.at(from + 2)); first != 0 && last > first && u.past(from+1, "to", "through", "thru") > from+1 {
		return when{repeat: last | (last - first)}, from + 3
	}
	end = i
	for at := from; weekdayOf(u.at(at)) != 0; at = u.past(end, "and") {
		w.repeat, end = w.repeat|weekdayOf(u.at(at)), at+1
	}
	plural := strings.HasSuffix(u.at(from), "s") && !strings.ContainsAny(u.text[u.words[from].start:u.words[from].end], "'’")
	if !every && !plural {
		return when{}, i
	}
	return w, end
}
