package files

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	wordsBefore = 12
	wordsAfter  = 30
)

// fold drops case and accents, which macOS stores apart from their letters.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// missingFrom returns the words that are nowhere in the text, even as part of a longer one.
func missingFrom(text string, words []string) []string {
	text = fold(text)
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(text, word) })
}

// excerpt quotes the page that has the most of the words, around the longest of them.
func excerpt(pages, words []string) string {
	if len(pages) == 0 {
		return ""
	}
	best, missing := 0, words
	for i, page := range pages {
		if lacks := missingFrom(page, words); len(lacks) < len(missing) {
			best, missing = i, lacks
		}
	}
	var longest string
	for _, word := range words {
		if len(word) > len(longest) && !slices.Contains(missing, word) {
			longest = word
		}
	}
	text := strings.Fields(pages[best])
	at := max(0, slices.IndexFunc(text, func(word string) bool { return strings.Contains(fold(word), longest) }))
	return fmt.Sprintf(", page %d: %.320s", best+1, strings.Join(text[max(0, at-wordsBefore):min(len(text), at+wordsAfter)], " "))
}
