package detect

import (
	"bytes"
	"cmp"

	"github.com/sotto/sotto/privacy/internal/lexicon"
)

const (
	minPhoneDigits = 7
	maxPhoneDigits = 15
	minCardDigits  = 12
	idDigits       = 9 // of a social security number, and of many like it
)

// findNumbers judges the numbers that are left by their length and grouping.
func (c *sentence) findNumbers() {
	for i := range c.numbers {
		n := &c.numbers[i]
		if n.claimed && n.digits < minCardDigits || c.isExplained(n) {
			continue
		}
		if c.isSeries(n) {
			c.report(looseNumber, n.first, n.last)
			continue
		}
		if n.digits < minPhoneDigits && c.spellsPhoneNumber(n) {
			c.report(Phone, n.first, n.last+2)
			continue
		}
		first := n.first
		if c.mark(first-1) == '(' && c.mark(first+1) == ')' {
			first--
		}
		international := c.mark(first-1) == '+' || c.says(first-1, "plus")
		if international {
			first--
		}
		if kind := c.kindOfNumber(n, international); kind != None {
			c.report(kind, first, n.last)
		}
	}
}

func (c *sentence) kindOfNumber(n *number, international bool) Kind {
	cues := c.cues | c.previous
	dialled := international || cues&lexicon.Phone != 0 && c.cues&lexicon.Secrets == 0
	switch {
	case n.quantity || c.isRound(n) && !dialled && n.digits < minCardDigits:
	case n.digits == idDigits && n.sizes == [3]int{3, 2, 4}:
		return Identity
	case n.digits >= minPhoneDigits && c.cues&lexicon.Secrets != 0:
		return secretKind(c.cues)
	case n.digits >= minCardDigits:
		trunk := c.text(n.first)[0] == '0' || n.digits == minCardDigits
		if international && n.digits <= maxPhoneDigits+4 || dialled && trunk && n.digits <= maxPhoneDigits {
			return Phone
		}
		return Card
	case n.groups == 1 && c.cues&lexicon.Arithmetic != 0 && !dialled && cues&lexicon.Bank == 0:
	case n.digits >= 6 && dialled:
		// A phone number is merely personal, so a later "that's your account number" must still be heeded.
		if n.groups == 1 || n.words {
			c.report(looseNumber, n.first, n.last)
		}
		return Phone
	case n.digits >= 6 && n.groups == 1 && cues&lexicon.Bank != 0:
		return Account
	case n.commas > 0 && n.commas == n.groups-1 && !n.words && n.digits > n.groups && n.digits < idDigits:
	case n.digits == idDigits && (n.groups == 1 || n.words):
		return Identity
	case n.digits >= minPhoneDigits:
		c.report(looseNumber, n.first, n.last)
		return Phone
	case n.digits == 6 && n.groups == 1, n.dictated && n.digits >= 5:
		return Code
	}
	switch {
	case c.counts(n):
		return None
	case n.digits >= 4 && !n.quantity && n.years == 0:
		return looseCode
	case n.digits >= 3, n.digits == 2 && c.endsClause(n.last):
		return looseNumber
	}
	return None
}

// isSeries reports whether n is a list such as "one, two, three" or "2, 3, 5, 7, 11", in a reply that speaks of nothing secret.
func (c *sentence) isSeries(n *number) bool {
	if n.commas < 2 || n.commas != n.groups-1 || (c.cues|c.earlier)&(lexicon.Secrets|lexicon.MaybeCode|lexicon.Phone) != 0 {
		return false
	}
	if n.words {
		return c.says(n.first, "one") && c.says(n.first+2, "two") && c.says(n.first+4, "three")
	}
	for i := n.first; i < n.last; i += 2 {
		if a, b := c.text(i), c.text(i+2); cmp.Or(len(a)-len(b), bytes.Compare(a, b)) > 0 {
			return false
		}
	}
	return n.sizes[0] <= 2 && n.groups >= 5
}

// spellsPhoneNumber reports whether n starts a number such as 1-800-FLOWERS.
func (c *sentence) spellsPhoneNumber(n *number) bool {
	return n.digits >= 4 && n.groups >= 2 && c.mark(n.last+1) == '-' && c.glued(n.last+2) && c.at(n.last+2).Upper()
}
