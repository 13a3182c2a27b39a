package steer

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/ear/recogniser"
)

const (
	longestSearched = 8    // words
	unsureWord      = -0.7 // log probability for each word, and for the end
	searchMargin    = 3.5
)

// Unsure reports a short reading that the recogniser had little faith in.
func Unsure(r recogniser.Reading) bool {
	words := len(Words(r.Text))
	return words <= longestSearched && r.Score < unsureWord*float64(words+1)
}

// search scores the house's whole commands against a sound whose reading is too poor to nominate one by its spelling.
func (s *steering) search(e Expected) bool {
	heard, name := Words(s.heard.Text), Words(e.Name)
	// The grammar tolerates a lone word such as "time", which may be all that was made out of a command.
	if len(heard) > 1 && (!Unsure(s.heard) || e.Grammar.Understands(s.heard.Text)) || reports(heard) || e.dictates(s.heard.Text) || mentions(heard, name) {
		return false
	}
	call := ""
	if e.Name != "" && contains(heard, name) {
		call = e.Name + ", "
	}
	var texts []string
	for _, phrase := range e.Phrases {
		for _, text := range []string{call + phrase, call + strings.ReplaceAll(phrase, " the ", " ")} {
			if words := Words(text); len(words) >= len(heard)-1 && keepsMeaning(heard, words) {
				texts = append(texts, text)
			}
		}
	}
	// Few come near the sound, so only those are parsed. A name alone is no command.
	for range nominees {
		best, found := s.score(texts, s.heard.Score-searchMargin)
		if !found {
			break
		}
		if e.Grammar.Understands(best.Text) && !e.dictates(best.Text) {
			return s.prefer([]nominee{{text: best.Text, margin: searchMargin}})
		}
		texts = slices.DeleteFunc(texts, func(text string) bool { return text == best.Text })
	}
	return false
}

// tidy prefers a whole phrase to an unsure command with a word that no command has, since the grammar forgives such a word.
func (s *steering) tidy(e Expected) {
	if !Unsure(s.heard) || !HasIdleWord(Words(s.heard.Text), e.Name, e.Grammar) {
		return
	}
	offered := slices.DeleteFunc(nominate(s.heard.Text, e.Phrases, e.Name), func(n nominee) bool {
		return HasIdleWord(Words(n.text), e.Name, e.Grammar) || !e.Grammar.Understands(n.text)
	})
	for i := range offered {
		offered[i].margin = min(offered[i].margin, nearMargin)
	}
	s.prefer(offered)
}

// MayCorrect reports whether a command that a second look found may stand for a first reading that was none.
// It must keep the name and the meaning, lose no more than a stray word, stand for no yes or no, and open nothing unasked.
func MayCorrect(first, second, name string) bool {
	was, now, called := Words(first), Words(second), Words(name)
	opens := slices.ContainsFunc(opening, func(verb string) bool { return count(now, verb) > count(was, verb) })
	return len(now) >= len(was)-1 && contains(was, called) == contains(now, called) && !mentions(was, called) &&
		!reports(was) && keepsMeaning(was, now) && !opens && approval.ClassifyAnswer(first) == approval.Unclear
}

var opening = strings.Fields("unlock unbolt unlatch open disarm")
