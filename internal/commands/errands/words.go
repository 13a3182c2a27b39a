package errands

import (
	"strconv"
	"strings"

	"github.com/sotto/sotto/internal/commands/number"
	"github.com/sotto/sotto/internal/lazy"
)

// A word is in lower case and has no apostrophes or dots: "whats", "oclock", "pm".
type word struct {
	text       string
	pause      bool // punctuation stands before it
	start, end int  // in the text as given
}

// An utterance keeps the text beside its words, so that free text can be copied as it was said.
type utterance struct {
	text  string
	words []word
}

// A span is a run of words.
type span struct{ from, to int }

var (
	wordPattern = lazy.Regexp(`\d+[:/]\d+|\d+(?i:st|nd|rd|th)\b|\d+(?:\.\d+)?|\B[-.]\d+|[apAP]\. ?[mM]\b\.?|[\p{L}\p{M}]+(?:['’]\p{L}+)*|[\p{N}&]`)
	unmarked    = strings.NewReplacer("'", "", "’", "", ".", "", " ", "", "&", "and", "½", "1/2")
)

func split(text string) utterance {
	u, end := utterance{text: text}, 0
	for _, at := range wordPattern().FindAllStringIndex(text, -1) {
		plain := strings.ToLower(text[at[0]:at[1]])
		if !isDigit(plain[0]) && plain[0] != '.' {
			plain = unmarked.Replace(plain)
		}
		u.words = append(u.words, word{plain, strings.ContainsAny(text[end:at[0]], ",.;:!?…—–\n"), at[0], at[1]})
		end = at[1]
	}
	return u
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// at is the word at an index, or "" where there is none.
func (u utterance) at(i int) string {
	if i < 0 || i >= len(u.words) {
		return ""
	}
	return u.words[i].text
}

// past returns the index after the first of the phrases that stands at i, or i.
func (u utterance) past(i int, phrases ...string) int {
next:
	for _, phrase := range phrases {
		end := i
		for text := range strings.FieldsSeq(phrase) {
			if u.at(end) != text {
				continue next
			}
			end++
		}
		return end
	}
	return i
}

// number reads a number in digits or in words. Where there is none, end is i.
func (u utterance) number(i int) (n float64, end int) {
	text, used := u.at(i), 1
	if text == "" || !isDigit(text[0]) {
		text, used = number.Spoken(func(j int) string { return u.at(i + j) })
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, i
	}
	return n, i + used
}

// whole reads a whole number within bounds. Where there is none, end is i.
func (u utterance) whole(i, least, most int) (n, end int) {
	value, end := u.number(i)
	if value < float64(least) || value > float64(most) || value != float64(int(value)) {
		return 0, i
	}
	return int(value), end
}

func (u utterance) texts(s span) []string {
	texts := make([]string, 0, s.to-s.from)
	for _, w := range u.words[s.from:s.to] {
		texts = append(texts, w.text)
	}
	return texts
}

// quote copies a span as it was written, with the signs that cling to it: "$5", "20%".
func (u utterance) quote(s span) string {
	const punctuation = " \t\r\n,.;:!?…—–-"
	start, end := u.words[s.from].start, u.words[s.to-1].end
	before, after := u.text[:start], u.text[end:]
	if s.from > 0 {
		before = before[u.words[s.from-1].end:]
	}
	if s.to < len(u.words) {
		after = u.text[end:u.words[s.to].start]
	}
	text := strings.TrimLeft(before, punctuation) + u.text[start:end] + strings.TrimRight(after, punctuation)
	if inner := quoted().FindStringSubmatch(text); inner != nil {
		return inner[1]
	}
	return text
}

var quoted = lazy.Regexp(`^["“]([^"“”]+?)[.,!]?["”]$`)

func (u utterance) asked() bool { return strings.HasSuffix(strings.TrimSpace(u.text), "?") }
