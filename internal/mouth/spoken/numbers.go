package spoken

import (
	"strings"
	"unicode"
)

const (
	number = `\d+(?:,\d{3})*(?:\.\d+)?|\.\d+`
	// amountGoesOn is a group that is not empty when the digits before it are part of an amount.
	amountGoesOn = `([.,]\d|` + counts + `)?`
)

var units = map[string]noun{
	"%": {"percent", "percent"}, "¢": cents, "°": regular("degree"),
	"°C": {"degree Celsius", "degrees Celsius"}, "°F": {"degree Fahrenheit", "degrees Fahrenheit"},
	"km/h": {"kilometer per hour", "kilometers per hour"}, "mph": {"mile per hour", "miles per hour"},
	"m/s": {"meter per second", "meters per second"}, "ft": {"foot", "feet"},
	"km": regular("kilometer"), "cm": regular("centimeter"), "mm": regular("millimeter"), "mi": regular("mile"),
	"kg": regular("kilogram"), "g": regular("gram"), "mg": regular("milligram"),
	"lb": regular("pound"), "lbs": regular("pound"), "oz": regular("ounce"),
	"ml": regular("milliliter"), "mL": regular("milliliter"), "tsp": regular("teaspoon"), "tbsp": regular("tablespoon"),
	"W": regular("watt"), "kW": regular("kilowatt"), "kWh": regular("kilowatt hour"), "hPa": regular("hectopascal"),
	"ms": regular("millisecond"), "sec": regular("second"), "secs": regular("second"),
	"min": regular("minute"), "mins": regular("minute"), "h": regular("hour"), "hr": regular("hour"), "hrs": regular("hour"),
	"MB": regular("megabyte"), "GB": regular("gigabyte"), "TB": regular("terabyte"),
}

var fractions = map[string]string{
	"1/2": "a half", "1/3": "a third", "2/3": "two thirds", "1/4": "a quarter", "3/4": "three quarters", "1/8": "an eighth",
}

var numberRules = []rule{
	replace(`° ([CF])\b`, "°$1"),
	rewrite(`(`+number+`) ?`+oneOf(units)+`($|[^\pL\d])`, func(g []string) string {
		return units[g[2]].count(grouped(g[1])) + g[3]
	}),
	rewrite(`(^|[^\d/])(\d+ +)?`+oneOf(fractions)+`($|[^\d/])`, func(g []string) string {
		if g[2] != "" {
			return g[1] + g[2] + "and " + fractions[g[3]] + g[4]
		}
		return g[1] + fractions[g[3]] + g[4]
	}),
	// Telephone numbers, codes and long runs of digits are names, not amounts.
	rewrite(`(?:\+\d{1,3}[ -])?(?:\(\d{3}\) ?|\b\d{3}[-.])?\b\d{3}-\d{4}\b`, func(g []string) string { return digits(g[0]) }),
	rewrite(`(?i)\b((?:code|pin|passcode|password|ending(?: in)?)\b[^\d.]{0,20})(\d+(?:[ -]\d+)*)\b`+amountGoesOn, func(g []string) string {
		if g[3] != "" {
			return g[0]
		}
		return g[1] + digits(g[2])
	}),
	rewrite(`(^|[^\d.,])(\d{5,}|0\d+)\b(\.\d)?`, func(g []string) string {
		if isRound := g[2][0] != '0' && strings.HasSuffix(g[2], "000"); isRound || g[3] != "" {
			return g[0]
		}
		return g[1] + digits(g[2])
	}),
	replace(`(^|[ (])(`+number+`)-(\d[\d,.]*)($|[^\d-])`, "$1$2 to $3$4"),
	replace(`~ ?(\d)`, "about $1"),
	replace(`#(\d)`, "number $1"),
	replace(` <= ?`, " at most "),
	replace(` >= ?`, " at least "),
	replace(`< ?(\d)`, " less than $1"),
	replace(`(^| )> ?(\d)`, " more than $2"),
}

// digits spells a number out, with a pause between its groups.
func digits(text string) string {
	groups := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
	for i, group := range groups {
		groups[i] = strings.Join(strings.Split(group, ""), " ")
	}
	if strings.HasPrefix(text, "+") {
		groups[0] = "plus " + groups[0]
	}
	return strings.Join(groups, ", ")
}

// grouped writes the thousands' commas, which keep an amount from being read as a code or a year.
func grouped(number string) string {
	whole, fraction, _ := strings.Cut(strings.ReplaceAll(number, ",", ""), ".")
	var out strings.Builder
	for i, digit := range whole {
		if i > 0 && (len(whole)-i)%3 == 0 {
			out.WriteByte(',')
		}
		out.WriteRune(digit)
	}
	return strings.TrimSuffix(out.String()+"."+fraction, ".")
}
