package detect

import (
	"bytes"

	"github.com/sotto/sotto/privacy/internal/lexicon"
	"github.com/sotto/sotto/privacy/internal/spoken"
)

// A number is a run of digits and number words that a listener would take down as one.
type number struct {
	first, last int
	digits      int    // how many it has when written down
	groups      int    // how many tokens hold them
	sizes       [3]int // the digits in the first groups
	years       int    // how many groups look like a year
	commas      int    // how many groups follow a comma and a space
	words       bool   // some of it is in words
	dictated    bool   // in words that make no one quantity: "eight three three"
	quantity    bool   // it has thousands, decimals or a word such as "million"
	moment      bool   // a date or a time of day
	amount      bool   // it has a currency
	claimed     bool
}

func (c *sentence) number(i int) *number {
	if uint(i) < uint(len(c.tokens)) && c.numberAt[i] > 0 {
		return &c.numbers[c.numberAt[i]-1]
	}
	return nil
}

func (c *sentence) readNumbers() {
	for i := 0; i < len(c.tokens); i++ {
		if !c.startsNumber(i) {
			continue
		}
		n := c.readNumber(i)
		c.numbers = append(c.numbers, n)
		for i = n.first; i <= n.last; i++ {
			c.numberAt[i] = int32(len(c.numbers))
		}
		i = n.last
		if c.says(i+1, "transfer") { // "1 transfer" is a change of bus
			c.tokens[i+1].Class = 0
		}
	}
}

func (c *sentence) isNumeral(i int) bool {
	return c.at(i).Shape == spoken.Number || c.is(i, lexicon.Numeral)
}

func (c *sentence) startsNumber(i int) bool {
	return c.isNumeral(i) || c.is(i, lexicon.Oh|lexicon.Repeat) && (c.isNumeral(i+1) || c.is(i+1, lexicon.Oh|lexicon.Repeat))
}

func (c *sentence) readNumber(first int) number {
	if last := c.momentEnd(first); last > 0 {
		return number{first: first, last: last, digits: 4, groups: 1, moment: true}
	}
	n := number{first: first, last: first}
	if last := c.quantityEnd(first); last > 0 {
		for i := first; i <= last; i++ {
			n.digits += int(c.tokens[i].Digits)
		}
		for n.last = last; c.is(n.last+1, lexicon.Scale); {
			n.last++
		}
		n.groups, n.quantity = 1, true
		return n
	}
	fraction := false
	for i := first; i >= 0; i = c.nextGroup(i) {
		fraction = fraction || i > first && c.is(i-1, lexicon.Point)
		c.addGroup(&n, i, fraction)
	}
	n.quantity = (n.quantity || fraction) && !n.dictated
	return n
}

// addGroup counts the digits that token i adds to n.
func (c *sentence) addGroup(n *number, i int, fraction bool) {
	t, before := c.at(i), &noToken
	if i > n.first {
		before = c.at(n.last)
	}
	digits := int(t.Digits)
	switch {
	case t.Shape == spoken.Number:
		if c.isYear(i) {
			n.years++
		}
	case t.Is(lexicon.Scale):
		digits, n.quantity = 2, true
	case t.Is(lexicon.Repeat):
		digits, n.dictated = 1, true
		if !c.says(i, "double") {
			digits = 2
		}
	case t.Is(lexicon.Digit) && before.Is(lexicon.Tens): // the 5 of "twenty five" is counted already
	default:
		digits = 1
		if t.Is(lexicon.Teen | lexicon.Tens) {
			digits = 2
		}
		n.dictated = n.dictated || !fraction && before.Is(lexicon.Digit|lexicon.Oh) && t.Is(lexicon.Digit|lexicon.Oh)
	}
	if n.groups < len(n.sizes) {
		n.sizes[n.groups] = digits
	}
	if i > n.first && c.mark(i-1) == ',' && t.Spaced {
		n.commas++
	}
	n.words = n.words || t.Shape != spoken.Number
	n.last, n.groups, n.digits = i, n.groups+1, n.digits+digits
}

// nextGroup returns the token at which the number goes on after token i, or -1.
func (c *sentence) nextGroup(i int) int {
	next, pause := i+1, false
	for ; next <= i+3 && c.joinsGroups(next, i); next++ {
		pause = pause || c.mark(next) == '.' && c.at(next+1).Spaced
	}
	if !c.startsNumber(next) && !c.is(next, lexicon.Oh) || c.momentEnd(next) > 0 && c.at(next).Spaced {
		return -1
	}
	if c.at(next).Spaced && c.quantityEnd(next) > 0 && !c.is(c.quantityEnd(next)+1, lexicon.Currency) {
		return -1
	}
	// Only a number that is read out digit by digit goes on past a full stop or a line's end.
	if (pause || c.at(next).NewLine) && c.at(i).Digits > 1 && c.at(i).Digits != c.at(next).Digits {
		return -1
	}
	return next
}

func (c *sentence) joinsGroups(i, group int) bool {
	switch c.mark(i) {
	case '-', '.', ',', '/', '(', ')', '[', ']', '|', '^':
		return true
	}
	return c.is(i, lexicon.Joiner|lexicon.Point) || c.is(group, lexicon.Scale) && c.says(i, "and")
}

// gluedDigits is the number of digits after token i if only the mark lies between them, and otherwise 0.
func (c *sentence) gluedDigits(i int, mark byte) int32 {
	if c.mark(i+1) == mark && c.glued(i+1) && c.glued(i+2) && c.at(i+2).Shape == spoken.Number {
		return c.at(i + 2).Digits
	}
	return 0
}

// quantityEnd returns the last token of 5,118.77, 5.118,77 or 3.14159 that starts at token i, or 0.
func (c *sentence) quantityEnd(i int) int {
	const maxThousands = 8
	if c.at(i).Shape != spoken.Number {
		return 0
	}
	last, thousands, point := i, byte(','), byte('.')
	if c.gluedDigits(i, '.') == 3 && (c.gluedDigits(i+2, ',') > 0 || c.gluedDigits(i+4, ',') > 0) {
		thousands, point = point, thousands
	}
	for c.at(i).Digits <= 3 && last < i+2*maxThousands && c.gluedDigits(last, thousands) == 3 {
		last += 2
	}
	if decimals := c.gluedDigits(last, point); decimals > 0 && (decimals <= 3 || c.at(i).Digits <= 2 || last > i) {
		last += 2
	}
	if last == i || c.gluedDigits(last, '.')+c.gluedDigits(last, ',') > 0 {
		return 0
	}
	return last
}

// momentEnd returns the last token of 7:30, 2026-01-31 or 31/01/2026 that starts at token i, or 0.
func (c *sentence) momentEnd(i int) int {
	if c.at(i).Shape != spoken.Number || !c.glued(i+2) {
		return 0
	}
	mark := c.mark(i + 1)
	first, second, third := c.at(i).Digits, c.gluedDigits(i, mark), c.gluedDigits(i+2, mark)
	switch {
	case mark == ':' && first <= 2 && second == 2 && third == 0:
		return i + 2
	case c.gluedDigits(i+4, mark) > 0 || second == 0 || second > 2 || third == 0:
	case mark == ':' && first <= 2 && third == 2:
		return i + 4
	case (mark == '-' || mark == '/' || mark == '.') && (c.isYear(i) && third <= 2 || first <= 2 && c.isYear(i+4)):
		return i + 4
	}
	return 0
}

func (c *sentence) isYear(i int) bool {
	text := c.text(i)
	return c.at(i).Shape == spoken.Number && len(text) == 4 && (text[0] == '1' || bytes.HasPrefix(text, []byte("20")))
}

// isRound reports whether n is written as up to three digits and then three or more zeros.
func (c *sentence) isRound(n *number) bool {
	significant := len(bytes.TrimRight(c.text(n.last), "0"))
	return n.groups == 1 && !n.words && significant <= min(3, n.digits-3) && c.text(n.last)[0] != '0'
}

// isMeasured reports whether a unit follows n. A long number in groups may be a phone number all the same.
func (c *sentence) isMeasured(n *number) bool {
	unit := n.last + 1
	if c.mark(unit) == '-' && c.glued(unit) {
		unit++
	}
	symbol := c.saysAny(unit, "m", "g") && !c.at(unit).Capital && !c.isSpelt(unit+1)
	return (symbol || c.is(unit, lexicon.Measure)) && !c.at(unit).NewLine &&
		(n.digits <= 6 || n.quantity || n.groups == 1 && n.digits < 12 || n.commas == n.groups-1 && !n.words && n.commas > 0)
}

// isExplained reports whether the words around n say what it is.
func (c *sentence) isExplained(n *number) bool {
	before := n.first - 1
	if c.mark(before) == '#' || c.says(before, "number") {
		before--
	}
	if c.says(before-1, "flight") && c.at(before).Len() == 2 { // "flight AA 2314"
		before--
	}
	switch {
	case n.moment, n.amount, c.isMeasured(n), n.years == n.groups && n.groups > 1 && n.groups != 4:
		return true
	case c.is(before, lexicon.Label):
		return n.digits <= 6 || c.says(before, "isbn")
	case c.is(before, lexicon.Dating):
		return n.years > 0 && n.digits <= 6 || n.words && !n.dictated && n.digits <= 4
	}
	return false
}

// counts reports whether n seems to count the plural that follows it, as in "195 countries".
func (c *sentence) counts(n *number) bool {
	noun := n.last + 1
	return (n.digits <= 3 || n.quantity || c.isRound(n)) && c.isName(noun) && !c.at(noun).Capital && !c.at(noun).NewLine &&
		!c.is(noun, lexicon.MaybeCode|lexicon.Bank) && bytes.HasSuffix(c.text(noun), []byte("s"))
}
