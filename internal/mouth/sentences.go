package mouth

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sotto/sotto/internal/mouth/spoken"
)

const (
	// The time and memory that a piece takes grow faster than its length.
	maxPieceBytes = 200
	// A sentence shorter than this is made about as soon as its first clause would be.
	splitFromBytes = 48
	// A word or two, spoken without the rest of the sentence, sound clipped.
	minOpeningBytes = 12
)

// Sentences splits text at the ends of sentences and lines. Only white space is lost.
func Sentences(text string) []string {
	var sentences []string
	for line := range strings.Lines(text) {
		words, start := strings.Fields(line), 0
		for i, word := range words {
			if i == len(words)-1 || endsSentence(word, words[i+1], i == start) {
				sentences = append(sentences, strings.Join(words[start:i+1], " "))
				start = i + 1
			}
		}
	}
	return sentences
}

// FirstSentence returns the opening sentence of a text that is still being written, once that seems whole.
func FirstSentence(draft string) string {
	if sentences := Sentences(draft[:min(len(draft), 2*maxPieceBytes)] + " And"); len(sentences) > 1 {
		return sentences[0]
	}
	return ""
}

func endsSentence(word, next string, opens bool) bool {
	word = strings.TrimRight(word, `"'”’)]*_`)
	if strings.HasSuffix(word, "!") || strings.HasSuffix(word, "?") {
		return true
	}
	stem, stopped := strings.CutSuffix(strings.TrimLeft(word, `"'“‘([*_`), ".")
	if !stopped {
		return false
	}
	numbersAList := opens && len(stem) <= 2 && strings.Trim(stem, "0123456789") == ""
	following, _ := utf8.DecodeRuneInString(next)
	switch {
	case numbersAList, spoken.LeadsOn(stem):
		return false
	case spoken.IsAbbreviation(stem):
		return unicode.IsUpper(following)
	}
	return true
}

// A piece is the clauses that the model speaks in one go.
type piece []string

// pieces cuts a sentence, already in its spoken form, at clauses where it can.
// The sentence that opens a reply gives up its first clause, so that sound starts sooner.
func pieces(sentence string, opens bool) []piece {
	var all []piece
	var current piece
	size := 0
	opens = opens && len(sentence) >= splitFromBytes
	for _, clause := range clauses(sentence) {
		hurry := opens && len(all) == 0 && size >= minOpeningBytes && len(sentence)-size >= minOpeningBytes
		if hurry || size+len(clause) > maxPieceBytes {
			all, current, size = append(all, current), nil, 0
		}
		current, size = append(current, clause), size+len(clause)
	}
	if size > 0 {
		all = append(all, current)
	}
	return all
}

// clauses cuts after each mark that ends a word, and wherever else it must to stay within maxPieceBytes.
func clauses(sentence string) []string {
	var all []string
	for sentence != "" {
		end := clauseEnd(sentence)
		all, sentence = append(all, sentence[:end]), strings.TrimLeft(sentence[end:], " ")
	}
	return all
}

func clauseEnd(text string) int {
	lastSpace := 0
	for i, r := range text {
		switch {
		case r == ' ' && i > 0 && strings.IndexByte(spoken.Marks, text[i-1]) >= 0:
			return i
		case r == ' ':
			lastSpace = i
		case i+utf8.RuneLen(r) > maxPieceBytes && lastSpace > 0:
			return lastSpace
		case i+utf8.RuneLen(r) > maxPieceBytes:
			return i
		}
	}
	return len(text)
}
