// Package spoken rewrites a written sentence as a person would read it out.
// Plain numbers stay as digits, which the pronouncer reads well.
package spoken

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sotto/sotto/internal/lazy"
	"golang.org/x/text/unicode/norm"
)

// Marks are the punctuation that shapes speech when it ends a word.
const Marks = ".,;:!?"

// Form returns the sentence as words and punctuation, closed by a mark, or "" if it has nothing to say.
func Form(sentence string) string {
	sentence = strings.Join(strings.Fields(norm.NFKC.String(beforeFolding.Replace(sentence))), " ")
	for _, rule := range rules {
		sentence = rule(sentence)
	}
	if !strings.ContainsFunc(sentence, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return ""
	}
	if strings.IndexByte(Marks, sentence[len(sentence)-1]) < 0 {
		sentence += "."
	}
	return sentence
}

// Unicode's folding would turn 1½ into 11/2, and 5² into 52.
var beforeFolding = strings.NewReplacer(
	"½", " 1/2", "¼", " 1/4", "¾", " 3/4", "⅓", " 1/3", "⅔", " 2/3", "⅛", " 1/8", "²", " squared", "³", " cubed",
	"º", "°", "’", "'", "−", "-", "–", "-", "—", ", ", "×", " times ", "÷", " divided by ",
)

// Order matters: each group leaves the later ones only what it has not understood.
var rules = slices.Concat(markdownRules, moneyRules, calendarRules, numberRules, abbreviationRules, punctuationRules)

// Markers become spaces, so that digits which the privacy check saw apart are never joined.
var markdownRules = []rule{
	replace("^(?:```|~~~)\\w*$", ""),
	replace(`^(?:(?:#{1,6}|>+|[-*+•]|\[[ xX]\]) )+`, ""),
	replace(`!?\[([^\[\]]*)\]\([^()\s]*\)`, " $1 "),
	replace(`(\d) ?\* ?(\d)`, "$1 times $2"),
	replace("[*_`]+'", "'"),
	replace("[*_`]+|~~|-{3,}", " "),
	replace(`(?i)\bhttps?://(?:www\.)?`, ""),
}

var punctuationRules = []rule{
	replace(`[()|]| -+ |--`, ", "),
	replace(`[^\pL\pM\pN\p{Sc}.,;:!?'/&@+=%#-]+`, " "),
	replace(` ?([.,;:!?])(?: ?[.,;:!?])+| ([.,;:!?])( |$)`, "$1$2$3"),
	replace(`^[ ,;:!?]*(?:\. )?|[ ,]+$`, ""),
}

type rule func(sentence string) string

// replace fills in a template of the regexp package for each match.
func replace(pattern, template string) rule {
	compiled := lazy.Regexp(pattern)
	return func(sentence string) string { return compiled().ReplaceAllString(sentence, template) }
}

// rewrite puts what say makes of each match in its place. Group 0 is the whole match.
func rewrite(pattern string, say func(group []string) string) rule {
	compiled := lazy.Regexp(pattern)
	return func(sentence string) string {
		var out strings.Builder
		done := 0
		for _, at := range compiled().FindAllStringSubmatchIndex(sentence, -1) {
			groups := make([]string, len(at)/2)
			for i := range groups {
				if at[2*i] >= 0 {
					groups[i] = sentence[at[2*i]:at[2*i+1]]
				}
			}
			out.WriteString(sentence[done:at[0]])
			out.WriteString(say(groups))
			done = at[1]
		}
		return out.String() + sentence[done:]
	}
}

// oneOf is a group that matches any key of the table, the longest first.
func oneOf[V any](table map[string]V) string {
	var keys []string
	for key := range table {
		keys = append(keys, regexp.QuoteMeta(key))
	}
	slices.SortFunc(keys, func(a, b string) int { return len(b) - len(a) })
	return "(" + strings.Join(keys, "|") + ")"
}

// counts joins an amount to its noun, so that no later rule takes the amount for a code. It ends as a plain space.
const counts = "\u00a0"

// A noun is what a number counts.
type noun struct{ one, many string }

func regular(one string) noun { return noun{one, one + "s"} }

func (n noun) count(number string) string {
	if number == "1" {
		return number + counts + n.one
	}
	return number + counts + n.many
}
