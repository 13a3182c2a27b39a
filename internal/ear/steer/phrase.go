package steer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

const (
	longestCommand = 24 // words; longer speech is left as it was read
	nominees       = 5
	shortestInside = 5 // sounds; shorter names rhyme with too many words to be put inside a sentence
	insideMargin   = 3
	widestMargin   = 8.5
)

// A nominee is what was heard, with a phrase in place of the words that sound like it.
type nominee struct {
	text   string
	merit  int
	margin float64
}

// prefer adopts the likeliest nominee, if it is within its margin and clear of its opposites.
func (s *steering) prefer(offered []nominee) bool {
	if len(offered) == 0 {
		return false
	}
	margins := map[string]float64{}
	var texts []string
	widest := 0.0
	for _, n := range offered {
		texts, margins[n.text], widest = append(texts, n.text), max(n.margin, margins[n.text]), max(widest, n.margin)
	}
	best, found := s.score(texts, s.heard.Score-widest-s.slack)
	if !found || best.Score < s.heard.Score-margins[best.Text]-s.slack {
		return false
	}
	_, doubt := s.score(opposites(Words(s.heard.Text), Words(best.Text)), best.Score-oppositeMargin)
	if !doubt {
		s.heard = best
	}
	return !doubt
}

// nominate returns the few corrections that sound most like text and keep its meaning.
func nominate(text string, phrases []string, name string) (offered []nominee) {
	fields, heard := strings.Fields(text), Words(text)
	if len(heard) == 0 || len(heard) > longestCommand {
		return nil
	}
	line := newLine(fields)
	said := [][]string{Words(name)} // names that were heard right, and must stay
	for _, phrase := range phrases {
		words := Words(phrase)
		if contains(heard, words) {
			said = append(said, words)
			continue
		}
		want := sound(words)
		from, to, errors := line.find(want)
		if to == 0 || 5*errors > 2*len(want) {
			continue
		}
		n := nominee{text: replace(fields, from, to, phrase), merit: len(want) - 2*errors, margin: insideMargin}
		if rest := prose.Letters(replace(fields, from, to, "")); rest == "" || rest == prose.Letters(name) {
			n.margin = min(widestMargin, 2+float64(len(want))/3)
		} else if len(want) < shortestInside {
			continue
		}
		offered = append(offered, n)
	}
	offered = slices.DeleteFunc(offered, func(n nominee) bool {
		words := Words(n.text)
		lost := func(name []string) bool { return contains(heard, name) && !contains(words, name) }
		return len(words) < len(heard)-1 || !keepsMeaning(heard, words) || slices.ContainsFunc(said, lost)
	})
	slices.SortStableFunc(offered, func(a, b nominee) int { return cmp.Compare(b.merit, a.merit) })
	return offered[:min(nominees, len(offered))]
}
