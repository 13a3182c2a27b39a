package spoken

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// months holds each month's name, under itself and under its abbreviation.
var months = func() map[string]string {
	names := map[string]string{"Sept": "September"}
	for month := time.January; month <= time.December; month++ {
		names[month.String()], names[month.String()[:3]] = month.String(), month.String()
	}
	return names
}()

const (
	dayOfMonth = `(3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b`
	halfOfDay  = `(?i: ?([ap])(?:m\b|\.m\b\.?))`
	clockTime  = `([01]?\d|2[0-3]):([0-5]\d)`
)

var calendarRules = []rule{
	rewrite(`\b\d{4}-\d\d-\d\d\b`, func(g []string) string {
		if date, err := time.Parse(time.DateOnly, g[0]); err == nil {
			return date.Format("January 2, 2006")
		}
		return g[0]
	}),
	rewrite(`\b`+oneOf(months)+`\.? `+dayOfMonth+amountGoesOn, func(g []string) string {
		if g[3] != "" { // Jan and May are also people, who can be paid
			return g[0]
		}
		return months[g[1]] + " " + ordinal(g[2])
	}),
	rewrite(`\b(?:the )?`+dayOfMonth+` (?:of )?`+oneOf(months)+`\b`, func(g []string) string {
		return "the " + ordinal(g[1]) + " of " + months[g[2]]
	}),
	rewrite(`((?:\b(?:[Ii]n|[Ss]ince|[Uu]ntil|year)|\d(?:st|nd|rd|th)|\b`+oneOf(months)+`),? )(1[5-9]|20)(\d\d)\b`, func(g []string) string {
		if g[3] == "20" && g[4][0] == '0' {
			return g[0]
		}
		return g[1] + g[3] + " " + pair(g[4], "hundred")
	}),
	replace(`(\d:\d\d`+halfOfDay+`?) ?- ?(\d\d?:\d\d)`, "$1 to $3"),
	rewrite(`\b(1[0-2]|0?[1-9])(?:[:.]([0-5]\d))?`+halfOfDay, func(g []string) string {
		// The hyphen makes the A a letter, not an article.
		return strings.TrimPrefix(g[1], "0") + " " + pair(cmp.Or(g[2], "00"), "") + " " + strings.ToUpper(g[3]) + "-M"
	}),
	rewrite(`\b`+clockTime+`(?::([0-5]\d))?\b`, func(g []string) string {
		hour, _ := strconv.Atoi(g[1])
		exact := "o'clock"
		if hour == 0 || hour > 12 {
			exact = "hundred"
		}
		said := strconv.Itoa(hour) + " " + pair(g[2], exact)
		if seconds := strings.TrimLeft(g[3], "0"); seconds != "" {
			said += " and " + regular("second").count(seconds)
		}
		return said
	}),
}

func ordinal(day string) string {
	n, _ := strconv.Atoi(day)
	return humanize.Ordinal(n)
}

// pair reads the last two digits of a time or a year.
func pair(digits, ifZero string) string {
	switch {
	case digits == "00":
		return ifZero
	case digits[0] == '0':
		return "oh " + digits[1:]
	}
	return digits
}
