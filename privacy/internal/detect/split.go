package detect

import (
	"strings"

	"github.com/sotto/sotto/privacy/internal/lexicon"
	"github.com/sotto/sotto/privacy/internal/spoken"
)

const maxOpenerWords = 4

// A splitter is the state of the search for the end of a sentence.
type splitter struct {
	lexer   spoken.Lexer
	start   int  // the sentence's offset in the text
	first   int  // its first token
	seen    int  // how many tokens have been looked at
	spans   bool // it holds something that may go on in the next line, as an address does
	street  bool // it holds a kind of street after which some countries write "15."
	stop    int  // if not 0, the token after a full stop that ends the sentence unless a number goes on there
	stopEnd int  // and the offset at which it would end
}

// split is called at each white space, and ends the sentence if it is over.
func (s *Scanner) split() {
	s.settleStop()
	tokens := s.lexer.Tokens
	grown := s.seen < len(tokens)
	for ; s.seen < len(tokens); s.seen++ {
		t := &tokens[s.seen]
		s.spans = s.spans || t.Digits > 0 || t.Is(lexicon.Numeral|lexicon.Postal|lexicon.Secrets|lexicon.Street|lexicon.StreetLast)
		s.street = s.street || t.Is(lexicon.StreetLast)
	}
	if len(tokens) == s.first || s.stop != 0 || !grown && !s.lexer.NewLine {
		return
	}
	c := sentence{tokens: tokens[s.first:], letters: s.lexer.Letters}
	last := len(c.tokens) - 1
	for n := 0; n < 3 && (c.mark(last) == '"' || c.mark(last) == ')'); n++ {
		last--
	}
	mark, before := c.mark(last), c.at(last-1)
	ends := mark == '.' || mark == '!' || mark == '?'
	switch {
	case ends && before.Mark == '?' && s.spans: // a mangled bullet
	case mark == '.' && (before.Is(lexicon.Abbreviation) || c.isInitial(last-1)):
	case (ends || s.lexer.NewLine) && c.endsInsideTerm(s.terms):
	case ends && (before.Digits > 0 || before.Is(lexicon.Numeral|lexicon.Oh) || before.Mark == '.' && s.spans):
		s.stop, s.stopEnd = len(tokens), s.lexer.At
	case ends, s.lexer.NewLine && !s.spans && !strings.ContainsRune(":,=", rune(mark)):
		s.endSentence(len(tokens), s.lexer.At, false)
	case mark == ',' && len(s.Sentences) == 0 && c.isOpener() && !c.endsInsideTerm(s.terms):
		s.endSentence(len(tokens), s.lexer.At, true)
	}
}

// settleStop decides on a full stop after a number once the next token is known: "4. 8. 2. 1." is one sentence.
func (s *Scanner) settleStop() {
	stop := s.stop
	if stop == 0 || stop == len(s.lexer.Tokens) {
		return
	}
	s.stop = 0
	next := &s.lexer.Tokens[stop]
	if next.NewLine && s.street {
		return
	}
	if next.Digits == 0 && !next.Is(lexicon.Numeral|lexicon.Oh|lexicon.Repeat|lexicon.Dwelling) &&
		string(s.lexer.Text(next)) != "and" {
		s.endSentence(stop, s.stopEnd, false)
	}
}

// endSentence judges the tokens up to next, which cover the text up to end.
func (s *Scanner) endSentence(next, end int, opener bool) {
	s.judge(s.lexer.Tokens[s.first:next], end, opener)
	if next == len(s.lexer.Tokens) {
		s.lexer.Forget()
		next = 0
	}
	s.start, s.first, s.seen, s.spans, s.street = end, next, next, false, false
}

func (c *sentence) isInitial(i int) bool {
	return c.at(i).Shape == spoken.Word && c.at(i).Len() == 1 && !c.says(i, "i") &&
		!c.within(i-1, i, lexicon.Measure) // as in "5 p.m." and "20 °C."
}

// isOpener reports whether the tokens are a few stock words and a comma.
func (c *sentence) isOpener() bool {
	words := len(c.tokens) - 1
	if words < 1 || words > maxOpenerWords {
		return false
	}
	for i := range words {
		if !c.is(i, lexicon.Opener) {
			return false
		}
	}
	return true
}
