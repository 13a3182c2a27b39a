// Package prose holds the small operations on English text that several packages need.
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// List joins items as they are spoken: with "or", "a, b or c".
func List(items []string, conjunction string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
	}
	return strings.Join(items, "")
}

// Capital puts the first letter in upper case.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Clip returns at most limit bytes of text, in whole characters, and then the mark if anything was left out.
func Clip(text string, limit int, mark string) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + mark
}
