package agenda

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/sotto/sotto/internal/prose"
)

// Small words say nothing about which entry is meant.
var smallWords = strings.Fields(`a an the my our your i me we you s is are was were be am do does did to of for about at in on ` +
	`that this it what where when who which how and some`)

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// keywords are a text's telling words, with plurals and letter case levelled.
func keywords(text string) (words []string) {
	for _, word := range prose.Words(text) {
		if slices.Contains(smallWords, word) {
			continue
		}
		if len(word) > 3 && !strings.HasSuffix(word, "ss") {
			word = strings.TrimSuffix(word, "s")
		}
		if len(word) > 3 {
			word = strings.TrimSuffix(word, "e")
		}
		if stem, ok := strings.CutSuffix(word, "y"); ok {
			word = stem + "i"
		}
		words = append(words, word)
	}
	return words
}

// overlap is the share of the asked keywords that a text has.
func overlap(asked []string, text string) float64 {
	has, found := keywords(text), 0
	for _, word := range asked {
		if slices.Contains(has, word) {
			found++
		}
	}
	return float64(found) / float64(max(1, len(asked)))
}

func sameWords(a, b string) bool {
	first := keywords(a)
	return strings.EqualFold(a, b) || len(first) > 0 && slices.Equal(first, keywords(b))
}

// called finds the entries with just these words or, failing that, those that have them all. No words find everything.
func called(entries []entry, text string) []entry {
	if text == "" {
		return entries
	}
	if exact := filter(entries, func(e entry) bool { return sameWords(e.Text, text) }); len(exact) > 0 {
		return exact
	}
	asked := keywords(text)
	return filter(entries, func(e entry) bool { return overlap(asked, e.Text) == 1 })
}

func sentence(text string) string {
	if text = prose.Capital(text); text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}

// sentences says one for each entry, up to a number that can be listened to.
func sentences(entries []entry, say func(entry) string) string {
	const mostSaid = 10
	var said []string
	for _, e := range entries[:min(len(entries), mostSaid)] {
		said = append(said, sentence(say(e)))
	}
	if len(entries) > mostSaid {
		said = append(said, fmt.Sprintf("And %d more.", len(entries)-mostSaid))
	}
	return strings.Join(said, " ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// span gives "1 hour and 5 minutes".
func span(d time.Duration) string {
	var parts []string
	seconds := int(max(d, time.Second).Round(time.Second) / time.Second)
	for i, n := range []int{seconds / 3600, seconds / 60 % 60, seconds % 60} {
		if n > 0 {
			parts = append(parts, count(n, []string{"hour", "minute", "second"}[i]))
		}
	}
	return prose.List(parts, "and")
}
