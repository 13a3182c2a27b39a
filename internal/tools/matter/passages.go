package matter

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sotto/sotto/internal/meaning"
	"github.com/sotto/sotto/internal/prose"
)

// A shorter sentence, heading or row says too little alone, and is joined to the next.
const shortestPassage = 60

// A passage is about one sentence.
type passage struct{ start, end int32 } // in its page

// split covers a page with passages that are short enough to embed.
func split(page string) (all []passage) {
	for start := 0; start < len(page); {
		end := start + passageLength(page[start:])
		all = append(all, passage{int32(start), int32(end)})
		start = len(page) - len(strings.TrimLeft(page[end:], " \n"))
	}
	return all
}

func passageLength(text string) int {
	for i := shortestPassage; i < min(len(text), meaning.MaxBytes); i++ {
		if text[i] == '\n' || text[i] == ' ' && endsSentence(text[:i], text[i+1:]) {
			return i
		}
	}
	return len(clip(text, meaning.MaxBytes))
}

func endsSentence(before, after string) bool {
	word := strings.TrimRight(before[strings.LastIndexAny(before, " \n")+1:], `"'”’)`)
	next, _ := utf8.DecodeRuneInString(after)
	if word == "" || unicode.IsLower(next) || !strings.Contains(".!?", word[len(word)-1:]) {
		return false
	}
	abbreviated := len(word) <= len("Mrs.") && unicode.IsUpper(rune(word[0]))
	return !abbreviated
}

// clip shortens text to at most limit bytes, between words if it can.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if i := strings.LastIndexAny(text[:limit], " \n"); i > limit/2 {
		return text[:i]
	}
	return prose.Clip(text, limit, "")
}

// around returns a passage with as many of its neighbours as fit in limit bytes.
func around(page string, passages []passage, at, limit int) string {
	first, last := at, at
	fits := func(first, last int) bool {
		return first >= 0 && last < len(passages) && int(passages[last].end-passages[first].start) <= limit
	}
	for grew := true; grew; {
		grew = false
		if fits(first, last+1) {
			last, grew = last+1, true
		}
		if fits(first-1, last) {
			first, grew = first-1, true
		}
	}
	return page[passages[first].start:passages[last].end]
}

// spoken makes sentences of lines, and lists of rows.
func spoken(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, " | ", ", "), "\n")
	for i, line := range lines {
		if last, _ := utf8.DecodeLastRuneInString(line); !strings.ContainsRune(`.!?:;,"”`, last) {
			lines[i] += "."
		}
	}
	return strings.Join(lines, " ")
}
