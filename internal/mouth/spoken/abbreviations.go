package spoken

import (
	"strings"

	"github.com/sotto/sotto/internal/lazy"
)

// leading are the abbreviations that come before something, and so never end a sentence.
var leading = map[string]string{
	"Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Dr": "Doctor", "Prof": "Professor", "Mt": "Mount",
	"e.g": "for example", "E.g": "For example", "i.e": "that is", "I.e": "That is",
	"vs": "versus", "approx": "approximately", "Approx": "Approximately",
}

var trailing = map[string]string{
	"St": "Street", "Ave": "Avenue", "Rd": "Road", "Blvd": "Boulevard", "Apt": "Apartment", "Dept": "Department",
	"Jr": "Junior", "Sr": "Senior", "Inc": "Incorporated", "Ltd": "Limited", "etc": "et cetera",
}

var abbreviationRules = []rule{
	replace(`(\d+(?: [\pL\d]+)? \p{Lu}\pL+) Dr\b\.?`, "$1 Drive"),
	replace(`(^|\b\p{Ll}+ )St\.? (\p{Lu})`, "${1}Saint $2"),
	replace(`\bNo\. ?(\d)`, "number $1"),
	rewrite(`\b`+oneOf(leading)+`\.?([ ,]|$)`, func(g []string) string { return leading[g[1]] + g[2] }),
	rewrite(`\b`+oneOf(trailing)+`\.?([ ,;:!?)]|$)`, func(g []string) string { return trailing[g[1]] + g[2] }),
	rewrite(`\b(?:\p{Lu}\.){2,}`, func(g []string) string {
		return strings.ReplaceAll(strings.TrimSuffix(g[0], "."), ".", "-")
	}),
	replace(`( \p{Lu})\. `, "$1 "),
	replace(`\bw/ `, "with "),
}

var (
	initial = lazy.Regexp(`^[A-HJ-Z]$`)
	dotted  = lazy.Regexp(`(?:^|\d)(?:\pL\.)+\pL$`)
)

// LeadsOn reports whether a full stop after the word never ends a sentence, as after a title or an initial.
func LeadsOn(word string) bool {
	return leading[word] != "" || word == "St" || initial().MatchString(word)
}

// IsAbbreviation reports whether a full stop after the word may belong to it.
func IsAbbreviation(word string) bool {
	month, isMonth := months[word]
	_, isUnit := units[word]
	return trailing[word] != "" || word == "No" || isUnit || (isMonth && month != word) || dotted().MatchString(word)
}
