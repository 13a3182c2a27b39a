// Package detect finds private content in a reply, sentence by sentence.
//
// A sentence is judged once, by itself and what came before it. What only later text can settle is recorded
// as a loose finding, so the result never depends on how the text was split into pieces.
package detect

import (
	"cmp"
	"slices"

	"github.com/sotto/sotto/privacy/internal/lexicon"
	"github.com/sotto/sotto/privacy/internal/spoken"
)

// A Scanner reads one reply. Call Reset first.
type Scanner struct {
	Sentences []Sentence
	Findings  []Finding // in order of their start

	splitter
	sentence sentence
	terms    *Terms
	kinds    Kinds         // of all findings
	cues     lexicon.Class // of all words
}

// Reset starts another reply, keeping the buffers.
func (s *Scanner) Reset(terms *Terms) {
	s.lexer.Reset()
	*s = Scanner{
		Sentences: s.Sentences[:0], Findings: s.Findings[:0], terms: terms,
		splitter: splitter{lexer: s.lexer}, sentence: sentence{numbers: s.sentence.numbers, numberAt: s.sentence.numberAt},
	}
}

// Scan reads what is new in text, which must extend that of the last call. If final, no more will come.
func (s *Scanner) Scan(text string, final bool) {
	for s.lexer.Next(text, final) {
		s.split()
	}
	if final {
		s.settleStop()
		if s.start < len(text) {
			s.endSentence(len(s.lexer.Tokens), len(text), false)
		}
	}
}

// Found is every kind in the reply so far.
func (s *Scanner) Found() (found Kinds) {
	for kind := range s.kinds.All {
		found |= s.Resolve(kind).Set()
	}
	return found
}

// Resolve reads a loose kind in the light of the whole reply so far. Any other kind stays as it is.
func (s *Scanner) Resolve(kind Kind) Kind {
	switch kind {
	case looseCode, looseNumber:
		switch {
		case s.cues&lexicon.Secrets != 0:
			return secretKind(s.cues)
		case kind == looseCode && s.cues&lexicon.MaybeCode != 0:
			return Code
		case s.cues&lexicon.Bank != 0:
			return Money
		}
		return None
	case looseAmount:
		if s.cues&lexicon.Price != 0 && s.cues&(lexicon.Bank|lexicon.Mover) == 0 {
			return None
		}
		return Money
	case looseWord:
		return None
	}
	return kind
}

// judge runs the detectors on one sentence.
func (s *Scanner) judge(tokens []spoken.Token, end int, opener bool) {
	known := len(s.Findings)
	c := &s.sentence
	*c = sentence{
		tokens: tokens, letters: s.lexer.Letters, findings: s.Findings, earlier: s.cues, previous: c.cues,
		numbers: c.numbers[:0], numberAt: c.numberAt,
	}
	if opener {
		c.cues = c.previous
	} else {
		c.read()
		c.findTerms(s.terms)
		s.settleWord()
	}
	s.Findings = c.findings
	slices.SortStableFunc(s.Findings[known:], func(a, b Finding) int { return cmp.Compare(a.Start, b.Start) })
	s.Sentences = append(s.Sentences, Sentence{Start: s.start, End: end, Kinds: c.kinds, Opener: opener})
	s.kinds |= c.kinds
	s.cues |= c.cues
}

// settleWord decides on a bare word in the last sentence, now that the one after it is known.
func (s *Scanner) settleWord() {
	if len(s.Sentences) == 0 {
		return
	}
	last, c := &s.Sentences[len(s.Sentences)-1], &s.sentence
	if last.Kinds&looseWord.Set() == 0 {
		return
	}
	last.Kinds &^= looseWord.Set()
	if c.cues&lexicon.Secrets != 0 && c.cues&lexicon.Pointing != 0 {
		last.Kinds |= secretKind(c.cues).Set()
		c.kinds |= secretKind(c.cues).Set()
	}
}
