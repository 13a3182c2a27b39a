package detect

import "github.com/sotto/sotto/privacy/internal/spoken"

// Terms are the owner's own private words. The zero value has none.
type Terms struct {
	byLetters map[string]term // every term, and every start of one
	longest   int
}

type term struct {
	kind   Kind
	goesOn bool // a longer term starts like this
}

// Add adds a term, with its plural and possessive. It reports false if the text has no letter or digit.
func (t *Terms) Add(text string, kind Kind) bool {
	letters := spoken.Letters(text)
	if letters == "" {
		return false
	}
	if t.byLetters == nil {
		t.byLetters = map[string]term{}
	}
	for i := 1; i < len(letters); i++ {
		t.byLetters[letters[:i]] = term{t.byLetters[letters[:i]].kind, true}
	}
	for _, form := range []string{letters, letters + "s"} {
		known := t.byLetters[form]
		t.byLetters[form] = term{max(known.kind, kind), known.goesOn}
	}
	t.longest = max(t.longest, len(letters)+1)
	return true
}

func (c *sentence) findTerms(terms *Terms) {
	for first := 0; terms.longest > 0 && first < len(c.tokens); first++ {
		for last := first; c.tokens[first].Len() > 0 && last < len(c.tokens); last++ {
			term, known := terms.byLetters[string(c.letters[c.tokens[first].From:c.tokens[last].To])]
			if !known {
				break
			}
			if term.kind != None && c.kinds&term.kind.Set() == 0 {
				c.report(term.kind, first, last)
			}
		}
	}
}

// endsInsideTerm reports whether the last words may be the start of a term, as in "Acme Co. merger".
func (c *sentence) endsInsideTerm(terms *Terms) bool {
	last := len(c.tokens) - 1
	for first := last; first >= max(0, last-2*terms.longest); first-- {
		letters := c.letters[c.tokens[first].From:c.tokens[last].To]
		if len(letters) > terms.longest {
			break
		}
		if terms.byLetters[string(letters)].goesOn {
			return true
		}
	}
	return false
}
