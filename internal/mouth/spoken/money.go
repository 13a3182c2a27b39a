package spoken

import (
	"cmp"
	"strings"
)

type currency struct{ major, minor noun }

var (
	cents  = regular("cent")
	dollar = currency{regular("dollar"), cents}
	euro   = currency{regular("euro"), cents}
	pound  = currency{regular("pound"), noun{"penny", "pence"}}
	yen    = currency{major: noun{"yen", "yen"}}
	rupee  = currency{regular("rupee"), noun{"paisa", "paise"}}

	currencies = map[string]currency{
		"$": dollar, "US$": dollar, "USD": dollar, "€": euro, "EUR": euro, "£": pound, "GBP": pound,
		"¥": yen, "JPY": yen, "₹": rupee, "INR": rupee, "CHF": {major: regular("Swiss franc")},
		"CAD": {regular("Canadian dollar"), cents}, "AUD": {regular("Australian dollar"), cents},
	}
	magnitudes = map[string]string{
		"k": "thousand", "m": "million", "b": "billion", "bn": "billion",
		" thousand": "thousand", " million": "million", " billion": "billion", " trillion": "trillion",
	}
)

var amount = `(` + number + `)(?i:` + oneOf(magnitudes) + `\b)?`

var moneyRules = []rule{
	replace(`(^|[ (])-(\p{Sc}?\.?\d)`, "${1}minus $2"),
	replace(`(\p{Sc})(`+number+`)(?:-\p{Sc}?| - \p{Sc})(\d)`, "$1$2 to $1$3"),
	replace(`\$(`+number+`) (USD|CAD|AUD|dollars?)\b`, "$1 $2"),
	replace(`(\d) ((?:dollar|euro|pound|cent)s?)\b`, "$1"+counts+"$2"),
	rewrite(`(^|[^\pL\d])`+oneOf(currencies)+` ?`+amount, func(g []string) string {
		return g[1] + currencies[g[2]].say(g[3], g[4])
	}),
	rewrite(amount+` ?`+oneOf(currencies)+`($|\PL)`, func(g []string) string {
		return currencies[g[3]].say(g[1], g[2]) + g[4]
	}),
}

func (c currency) say(amount, magnitude string) string {
	whole, fraction, _ := strings.Cut(amount, ".")
	whole = grouped(cmp.Or(whole, "0"))
	if magnitude != "" {
		return strings.TrimSuffix(whole+"."+fraction, ".") + counts + magnitudes[strings.ToLower(magnitude)] + " " + c.major.many + " "
	}
	if fraction = strings.TrimRight(fraction, "0"); fraction == "" {
		return c.major.count(whole) + " "
	}
	if len(fraction) > 2 || c.minor.one == "" {
		return c.major.count(whole+"."+fraction) + " "
	}
	change := c.minor.count(strings.TrimPrefix((fraction + "0")[:2], "0")) + " "
	if whole == "0" {
		return change
	}
	return c.major.count(whole) + " and " + change
}
