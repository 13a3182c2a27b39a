package detect

import (
	"github.com/sotto/sotto/privacy/internal/lexicon"
	"github.com/sotto/sotto/privacy/internal/spoken"
)

// emailReach is how many tokens either half of an e-mail address may have, spelt out.
const emailReach = 40

// findEmails finds "sam@example.com", "sam at example dot com" and "sam [at] example [dot] com".
func (c *sentence) findEmails() {
	for i := 1; i < len(c.tokens)-1; i++ {
		sign := c.mark(i) == '@'
		if !sign && !c.says(i, "at") {
			continue
		}
		before, after := i-1, i+1
		if c.isBracket(before) && c.isBracket(after) {
			before, after, sign = before-1, after+1, true
		}
		last, saidDot := c.domainEnd(after)
		if last < 0 || c.at(before).Len() == 0 {
			continue
		}
		first := c.mailboxStart(before, !sign)
		// "Look at example.com" names a site.
		announced := (c.cues|c.previous)&lexicon.Mail != 0
		if sign || (announced || saidDot || first < before) && (first < before || c.isMailbox(before, announced)) {
			c.claim(Email, first, last)
			i = last
		}
	}
}

func (c *sentence) isBracket(i int) bool {
	mark := c.mark(i)
	return mark == '[' || mark == ']' || mark == '(' || mark == ')'
}

func (c *sentence) isMailbox(i int, announced bool) bool {
	return !c.is(i, lexicon.Function) &&
		(announced || !c.saysAny(i, "look", "available", "online", "found", "website", "site", "details", "information"))
}

// domainEnd returns the last token of the domain name that starts at token i, or -1.
func (c *sentence) domainEnd(i int) (last int, saidDot bool) {
	last = -1
	words := 0
	for j := i; j < i+emailReach && words <= 3; j++ {
		said := c.says(j, "dot")
		switch {
		case said || c.mark(j) == '.' && c.glued(j+1):
			if c.isBracket(j + 1) {
				j++
			}
			if j == i || c.at(j+1).Len() == 0 {
				return last, saidDot
			}
			for j++; c.at(j).Len() == 1 && c.at(j+1).Len() == 1 && j < i+emailReach; { // "dot c o m"
				j++
			}
			if c.at(j).Shape == spoken.Word && (said || c.at(j).Len() >= 2 && !c.at(j).Capital || c.at(j).Upper() || !c.at(i).Spaced) {
				last, saidDot = j, saidDot || said
			}
		case c.isBracket(j) || c.mark(j) == '-' || c.glued(j) && c.at(j).Len() > 0:
		case last >= 0 || c.at(j).Len() == 0 || j > i && c.is(j, lexicon.Function) && c.at(j).Len() > 1:
			return last, saidDot
		case c.at(j).Len() > 1:
			words++
		}
	}
	return last, saidDot
}

// mailboxStart returns the first token of the name that ends at token i. A spoken name may be several words.
func (c *sentence) mailboxStart(i int, said bool) int {
	for first := i; ; {
		switch before := first - 1; {
		case before < 0 || before < i-emailReach:
			return first
		case c.glued(first) && c.at(before).Len() > 0:
			first--
		case c.joinsMailbox(before) && c.at(before-1).Len() > 0:
			first -= 2
		case said && c.at(before).Len() > 0 && (c.isPiece(before) && c.isPiece(first) || c.isPiece(first) && c.isName(before) ||
			first == i && c.isName(first) && c.isName(before) && c.is(before-1, lexicon.Copula)):
			first--
		default:
			return first
		}
	}
}

func (c *sentence) joinsMailbox(i int) bool {
	mark := c.mark(i)
	return (mark == '.' || mark == '-' || mark == '+') && c.glued(i) && c.glued(i+1) || c.is(i, lexicon.Joiner) && !c.says(i, "then")
}

// isPiece reports whether a token is a letter or a number, of which spoken names are put together.
func (c *sentence) isPiece(i int) bool { return c.at(i).Len() == 1 || c.isNumeral(i) }
