package conversation

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

const maxQuoteBytes = 400 // about half a minute of speech

// Quote reads out a little of an outside text, and says whose it is. A long text is taken up at the sentence
// that shares the most with near, under the last heading in square brackets, which names a document's page.
func Quote(origin, text, near string) string {
	all := sentences(prose.Clip(text, maxResultBytes, cutShort))
	if len(text) > maxQuoteBytes && len(all) > 0 {
		at := nearest(all, near)
		heading := -1
		for i, sentence := range all[:at] {
			if strings.HasPrefix(sentence, "[") && strings.HasSuffix(sentence, "].") {
				heading = i
			}
		}
		all = slices.Concat(all[max(heading, 0):heading+1], all[at:])
	}
	size := 0
	for i, sentence := range all {
		if size += len(sentence); size > maxQuoteBytes && i > 1 {
			all = all[:i]
			break
		}
	}
	if len(all) == 0 {
		return "I found nothing in " + origin + "."
	}
	return "I found this in " + origin + ": " + prose.Clip(strings.Join(all, " "), 2*maxQuoteBytes, cutShort)
}

// nearest weighs a shared word by its length, so that "the" counts for little.
func nearest(sentences []string, near string) (at int) {
	wanted := slices.Compact(slices.Sorted(strings.FieldsSeq(plain(near))))
	best := 0
	for i, sentence := range sentences {
		words, score := plain(sentence), 0
		for _, word := range wanted {
			if hasWords(words, word) {
				score += len(word) - 1
			}
		}
		if score > best {
			at, best = i, score
		}
	}
	return at
}

// sentences cuts text at full stops and line ends, and closes each piece.
func sentences(text string) (all []string) {
	for line := range strings.Lines(text) {
		for _, sentence := range strings.SplitAfter(line, ". ") {
			sentence = strings.TrimSpace(sentence)
			if words := plain(sentence); strings.HasSuffix(words, ".") {
				all = append(all, sentence)
			} else if words != "" {
				all = append(all, sentence+".")
			}
		}
	}
	return all
}
