package detect

import (
	"slices"

	"github.com/sotto/sotto/privacy/internal/lexicon"
	"github.com/sotto/sotto/privacy/internal/spoken"
)

// A sentence is what the detectors work on. Each looks only a bounded way from any token, which keeps them linear.
type sentence struct {
	tokens  []spoken.Token
	letters []byte

	cues     lexicon.Class // of its own words
	previous lexicon.Class // of the sentence before
	earlier  lexicon.Class // of all the sentences before

	numbers  []number
	numberAt []int32 // for each token, its index in numbers plus one

	findings []Finding
	kinds    Kinds
}

// read runs the detectors. A number goes to the first that claims it.
func (c *sentence) read() {
	c.numberAt = slices.Grow(c.numberAt[:0], len(c.tokens))[:len(c.tokens)]
	clear(c.numberAt)
	c.readNumbers()
	for i := range c.tokens {
		c.cues |= c.tokens[i].Class
	}
	c.findAmounts()
	c.findNamedSecrets()
	c.findShapedSecrets()
	c.findEmails()
	c.findAddresses()
	c.findNumbers()
	c.findBareWord()
	c.findTopics()
}

// noToken is what lies beyond either end of a sentence.
var noToken spoken.Token

func (c *sentence) at(i int) *spoken.Token {
	if uint(i) < uint(len(c.tokens)) {
		return &c.tokens[i]
	}
	return &noToken
}

func (c *sentence) is(i int, class lexicon.Class) bool { return c.at(i).Is(class) }

func (c *sentence) mark(i int) byte { return c.at(i).Mark }

func (c *sentence) text(i int) []byte { return c.letters[c.at(i).From:c.at(i).To] }

func (c *sentence) says(i int, word string) bool { return string(c.text(i)) == word }

func (c *sentence) saysAny(i int, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return c.says(i, word) })
}

// glued reports whether a token follows the one before it without white space.
func (c *sentence) glued(i int) bool { return i > 0 && i < len(c.tokens) && !c.tokens[i].Spaced }

// isName reports whether a token is a word that could be part of a name.
func (c *sentence) isName(i int) bool {
	return c.at(i).Shape == spoken.Word && !c.is(i, lexicon.Function) && c.number(i) == nil
}

// within reports whether any token from first to last has one of the classes.
func (c *sentence) within(first, last int, class lexicon.Class) bool {
	for i := first; i <= last; i++ {
		if c.is(i, class) {
			return true
		}
	}
	return false
}

// endsClause reports whether nothing more belongs to the clause after a token.
func (c *sentence) endsClause(i int) bool {
	switch c.mark(i + 1) {
	case '.', ',', '!', '?', ';':
		return !c.glued(i+2) || c.at(i+2).Shape == spoken.Mark
	}
	return i+1 >= len(c.tokens) || c.at(i+1).NewLine
}

// report records the tokens from first to last as a finding.
func (c *sentence) report(kind Kind, first, last int) {
	c.kinds |= kind.Set()
	c.findings = append(c.findings, Finding{
		Start: int(c.tokens[first].Start), End: int(c.tokens[last].End), Kind: kind,
		Predicate: c.is(first-1, lexicon.Copula) && c.endsClause(last), Leading: first == 0,
	})
}

// claim reports the tokens and keeps later detectors from the numbers among them.
func (c *sentence) claim(kind Kind, first, last int) {
	c.report(kind, first, last)
	for i := first; i <= last; i++ {
		if n := c.number(i); n != nil {
			n.claimed = true
		}
	}
}
