package detect

import (
	"golang.org/x/text/currency"

	"github.com/sotto/sotto/privacy/internal/lexicon"
	"github.com/sotto/sotto/privacy/internal/spoken"
)

// moverReach is how many tokens before an amount a word such as "send" still claims it.
const moverReach = 5

// findAmounts finds money. An amount is private unless something shows that it is a price.
func (c *sentence) findAmounts() {
	for i := 0; i < len(c.numbers); i++ {
		n := &c.numbers[i]
		first, last := c.withCurrency(n)
		if first == n.first && last == n.last {
			if c.isBareAmount(n) {
				n.amount = true
				c.claim(Money, first, last)
			}
			continue
		}
		// A card number stays one with a currency sign beside it.
		n.amount = n.quantity || n.digits < minCardDigits
		if cents := c.centsAfter(last); cents != nil {
			_, last = c.withCurrency(cents)
			cents.amount = true
			i++
		}
		if c.is(n.first, lexicon.Scale) && c.says(first-1, "a") {
			first--
		}
		if kind := c.kindOfAmount(first, last); kind != None {
			c.claim(kind, first, last)
		}
	}
	// "$5m" and "$1.2bn"
	for i := 1; c.cues&lexicon.Currency != 0 && i < len(c.tokens); i++ {
		if c.tokens[i].Shape == spoken.Mixed && c.mark(i-1) == '$' {
			if kind := c.kindOfAmount(i-1, i); kind != None {
				c.report(kind, i-1, i)
			}
		}
	}
}

// withCurrency widens n over the currency on either side of it.
func (c *sentence) withCurrency(n *number) (first, last int) {
	first, last = n.first, n.last
	if n.moment {
		return first, last
	}
	before := first - 1
	if c.mark(before) == '-' || c.mark(before) == '.' && c.glued(before) {
		before--
	}
	if c.isCurrency(before) && (c.at(before).Len() <= 3 || c.at(before).Capital) && !c.followsAmount(before) {
		first = before
		if c.glued(first) && (c.mark(first-1) == '-' || c.at(first-1).Upper() && c.at(first-1).Len() <= 2) { // -$5, US$5
			first--
		}
		if c.mark(last+1) == '.' && c.glued(last+2) && c.at(last+2).Shape == spoken.Mixed {
			last += 2
		}
	}
	// "$5k", "50 dollars", "50 Canadian dollars", but not "flight 50 $200"
	after := last + 1
	if c.is(after+1, lexicon.Currency) && c.mark(after+1) == 0 && !c.is(after, lexicon.Measure) &&
		(c.isName(after) || c.says(after, "us") || c.mark(after) == '-') {
		after++
	}
	owned := first < n.first || c.cues&(lexicon.Bank|lexicon.Mover|lexicon.Having) != 0
	startsNext := c.glued(after+1) && c.isNumeral(after+1)
	if c.isCurrency(after) && !startsNext || owned && c.is(after, lexicon.MaybeCurrency) && !c.says(after+1, "of") {
		last = after
	}
	return first, last
}

func (c *sentence) followsAmount(i int) bool {
	n := c.number(i - 1)
	return n != nil && n.amount && !c.glued(i+1)
}

func (c *sentence) isCurrency(i int) bool {
	t := c.at(i)
	if t.Class != 0 || t.Len() != 3 || !t.Upper() {
		return t.Is(lexicon.Currency)
	}
	_, err := currency.ParseISO(string(c.text(i)))
	return err == nil
}

// centsAfter returns the small change in "5 dollars and 20 cents" or "five pounds twenty".
func (c *sentence) centsAfter(last int) *number {
	next := last + 1
	if c.says(next, "and") {
		next++
	}
	n := c.number(next)
	if n != nil && n.first == next && n.digits <= 2 && (c.saysAny(n.last+1, "cent", "cents", "pence") || c.endsClause(n.last)) {
		return n
	}
	return nil
}

// isBareAmount reports whether n is money although it has no currency: "your balance is 12", "send 500 to Sam".
func (c *sentence) isBareAmount(n *number) bool {
	if c.cues&(lexicon.Bank|lexicon.Mover|lexicon.Having) == 0 || c.cues&(lexicon.Secrets|lexicon.Phone) != 0 ||
		n.digits >= 6 && !n.quantity || c.isExplained(n) || c.counts(n) {
		return false
	}
	standsAlone := !c.isName(n.last+1) || c.saysAny(n.last+1, "left", "available", "remaining")
	if c.cues&lexicon.Bank != 0 {
		return n.quantity || standsAlone && (n.digits >= 2 || c.is(n.first-1, lexicon.Copula|lexicon.Having))
	}
	if c.within(n.first-2, n.first-1, lexicon.Having) {
		return standsAlone && (n.quantity || n.digits >= 3 && c.saysAny(n.last+1, "left", "available", "remaining"))
	}
	return standsAlone && n.digits >= 2 && c.cues&lexicon.MaybeCode == 0 && c.within(n.first-2, n.first-1, lexicon.Mover)
}

func (c *sentence) kindOfAmount(first, last int) Kind {
	switch {
	case c.cues&lexicon.General != 0 && c.cues&(lexicon.Possessive|lexicon.Person) == 0:
		return None
	case c.cues&lexicon.Bank != 0:
		return Money
	}
	if c.changesHands(first, last) {
		return Money
	}
	for i := first - 1; i >= first-moverReach; i-- {
		if c.is(i, lexicon.Price) {
			return None
		}
		if c.is(i, lexicon.Mover|lexicon.Having) && (!c.says(i, "charged") || !c.says(last+1, "per")) {
			return Money
		}
	}
	// "A coffee is about $4."
	if c.saysAny(0, "a", "an") && c.within(first-2, first-1, lexicon.Copula) && c.cues&(lexicon.Mover|lexicon.Possessive|lexicon.Person) == 0 {
		return None
	}
	toSomeone := c.says(last+1, "to") && c.at(last+2).Capital
	offered := c.isRate(last) && (c.says(first-1, "for") || c.is(first-1, lexicon.Copula)) && c.cues&(lexicon.Mover|lexicon.Possessive|lexicon.Person) == 0
	if c.cues&lexicon.Price != 0 && !toSomeone || offered {
		return None
	}
	return looseAmount
}

// changesHands reports whether the amount passes between people, whatever it pays for:
// "a $40 payment", "pay Tom $20", "request $63 from Emma", "transfer to Ida for her ticket an amount of $300".
func (c *sentence) changesHands(first, last int) bool {
	switch {
	case c.saysAny(last+1, "payment", "deposit", "transfer"):
		return true
	case c.saysAny(first-2, "pay", "paying", "give", "giving") && (c.at(first-1).Capital || c.saysAny(first-1, "him", "her", "them")):
		return true
	case c.saysAny(first-1, "request", "requesting", "requested", "gets", "receives", "receive"):
		return true
	}
	return c.cues&lexicon.Mover != 0 && c.says(first-1, "of") && c.saysAny(first-2, "amount", "sum")
}

// isRate reports whether the amount that ends at token last is for each day: "$44 a day".
func (c *sentence) isRate(last int) bool {
	return c.says(last+1, "daily") || c.saysAny(last+1, "a", "per") && c.says(last+2, "day")
}
