package detect

import (
	"github.com/sotto/sotto/privacy/internal/lexicon"
	"github.com/sotto/sotto/privacy/internal/spoken"
)

const (
	maxNameWords = 4 // in a street's name
	anyStreet    = lexicon.Street | lexicon.MaybeStreet | lexicon.StreetFirst | lexicon.StreetLast
)

// findAddresses finds the core of each address, a house number with a street, and then takes in the rest of it.
func (c *sentence) findAddresses() {
	floor := 0
	for i := 0; i < len(c.tokens); i++ {
		first, last, found := c.addressCore(i)
		if !found {
			continue
		}
		first = max(first, floor)
		cased := false
		for j := first; j <= last; j++ {
			cased = cased || c.tokens[j].Capital
		}
		first, i = c.addressStart(first, floor, cased), c.addressEnd(max(i, last), cased)
		c.claim(Address, first, i)
		floor = i + 1
	}
}

func (c *sentence) addressCore(i int) (first, last int, found bool) {
	t := &c.tokens[i]
	if t.Digits == 0 && !t.Is(anyStreet|lexicon.Dwelling|lexicon.District|lexicon.Postal|lexicon.Numeral) {
		return 0, 0, false
	}
	if t.Is(lexicon.Street | lexicon.MaybeStreet) {
		if first, found = c.numberBeforeStreet(i); found {
			return first, i, true
		}
	}
	if t.Is(lexicon.StreetFirst) {
		if last, found = c.numberAfterStreet(i); found {
			return i, last, true
		}
		if c.isHouse(c.before(i)) && c.isStreetName(c.after(i)) && (!c.says(i, "via") || t.Capital) {
			return c.before(i), c.after(i), true
		}
	}
	next := c.after(i)
	switch {
	case t.Is(lexicon.StreetLast) && c.isFreeHouse(next) && (t.Len() > 4 || c.isName(i-1)):
		return i, next, true
	case t.Is(lexicon.Postal) && (c.isFreeHouse(next) && !c.saysAny(i, "uss", "apo") || t.Len() == 3 && c.at(next).Len() == 2 && c.isHouse(next+1)):
		return i, next, true
	case t.Is(lexicon.Dwelling) && c.isFreeHouse(next) && (c.saysAny(i, "apt", "ste") || c.followsHouse(i)):
		return c.streetBefore(i), next, true
	case t.Is(lexicon.District) && c.mark(i-1) == '-' && c.glued(i) && c.streetBefore(i) < i:
		return c.streetBefore(i), i, true
	case t.Shape == spoken.Mixed && c.isPostcode(i):
		return c.streetBefore(i), i + 1, true
	case c.isFreeHouse(i) && c.isAnnouncedHouse(i):
		return i, i, true
	}
	return 0, 0, false
}

// before and after step over one comma, full stop or number sign.
func (c *sentence) before(i int) int {
	if c.mark(i-1) == ',' || c.mark(i-1) == '.' {
		return i - 2
	}
	return i - 1
}

func (c *sentence) after(i int) int {
	if c.mark(i+1) == '.' || c.mark(i+1) == ',' {
		i++
	}
	if c.mark(i+1) == '#' || c.saysAny(i+1, "no", "nr", "number") {
		i++
	}
	return i + 1
}

// isHouse reports whether a token could be, or be part of, a house number such as 221 or 221B.
func (c *sentence) isHouse(i int) bool {
	if n := c.number(i); n != nil {
		return !n.amount && !n.moment && c.at(i).Digits <= 6 && (!n.quantity || n.words)
	}
	t := c.at(i)
	return t.Shape == spoken.Mixed && t.Len() <= 5 && t.Len() == int(t.Digits)+1
}

// isFreeHouse is isHouse for a number that nothing else explains.
func (c *sentence) isFreeHouse(i int) bool {
	n := c.number(i)
	if n == nil {
		return c.isHouse(i)
	}
	article := n.groups == 1 && c.says(i, "one") && c.isName(i+1) // "one more way"
	return c.isHouse(i) && !c.isMeasured(n) && !c.counts(n) && !article
}

func (c *sentence) isStreetName(i int) bool {
	return c.isName(i) || c.is(i, lexicon.Particle) && !c.saysAny(i, "and", "the", "of", "a", "an") || c.says(i, "a") && c.isName(i-1) && c.isName(i+1)
}

func (c *sentence) isAboutAPlace() bool { return (c.cues|c.previous)&(lexicon.Home|lexicon.Place) != 0 }

// numberBeforeStreet matches "12 North Elm Street", "Elmweg 12 Street" and "lives on Elm Street".
func (c *sentence) numberBeforeStreet(street int) (first int, found bool) {
	i, names, capitals, measured := street-1, 0, 0, false
	for ; names < maxNameWords; i-- {
		if c.mark(i) == '-' || c.mark(i) == '.' && (c.is(i-1, lexicon.Abbreviation) || c.at(i-1).Len() == 1) {
			i--
		}
		titled := i > 0 && c.at(i).Capital && !c.at(i).Upper() && c.number(i) == nil // "Over Lane"
		if !c.isName(i) && !titled {
			break
		}
		names++
		if c.at(i).Capital {
			capitals++
		}
		measured = measured || c.is(i, lexicon.Measure) && !c.at(i).Capital || c.saysAny(i, "am", "pm")
	}
	sure := c.is(street, lexicon.Street)
	if c.mark(i) == ',' {
		i--
	}
	n := c.number(i)
	switch {
	case names == 0:
		return i, sure && c.isHouse(i) && c.isName(i-1) && (c.isAboutAPlace() || c.at(i-1).Capital && i > 1) && c.endsStreet(street)
	case !c.isHouse(i):
		lives := c.within(i-3, i, lexicon.Home) || c.says(i-1, "corner")
		return i + 1, lives && (sure || capitals == names) && c.saysAny(i, "on", "at", "in", "is", "of")
	case measured || n != nil && (c.says(n.first-1, "a") || c.counts(n) && c.at(street).Capital):
		return 0, false
	case capitals == names && c.at(street).Capital:
		return i, true
	case n == nil:
		return i, true
	case n.words && n.digits == 1:
		return i, sure && (c.isAboutAPlace() || c.says(n.first-1, "at"))
	}
	return i, sure || c.isAboutAPlace() || n.digits >= 2 && (c.endsStreet(street) || c.saysAny(n.first-1, "at", "to"))
}

func (c *sentence) endsStreet(i int) bool {
	return !c.isName(i+1) || c.at(i+1).Capital || c.at(i+1).NewLine
}

// numberAfterStreet matches "Calle de Alcalá 42".
func (c *sentence) numberAfterStreet(street int) (last int, found bool) {
	// "Via" is an English word too: "sent via Windows 11".
	if c.says(street, "via") && !c.at(street).Capital && (c.at(street+1).Capital || c.cues&lexicon.Price != 0) {
		return 0, false
	}
	i := c.after(street)
	for names := 0; names <= maxNameWords && c.isStreetName(i); names++ {
		if i = c.after(i); c.mark(i) == '-' {
			i++
		}
		if c.isFreeHouse(i) {
			return i, true
		}
	}
	return 0, false
}

// followsHouse reports whether a flat or suite at token i comes soon after a name and a number.
func (c *sentence) followsHouse(i int) bool {
	first := c.streetBefore(i)
	return first < i && c.isName(first+1) || first < i && c.isName(first-1)
}

// streetBefore returns the house number in the few words before token i, or i.
func (c *sentence) streetBefore(i int) int {
	for j := i - 1; j >= max(0, i-2*maxNameWords) && !c.is(j, lexicon.Function); j-- {
		if c.isFreeHouse(j) {
			return j
		}
	}
	return i
}

// isPostcode matches the British "SW1A 2AA" and the Canadian "K1A 0B1".
func (c *sentence) isPostcode(i int) bool {
	outward, inward := c.text(i), c.text(i+1)
	return len(outward) <= 4 && outward[0] > '9' && len(inward) == 3 && inward[0] <= '9' && inward[1] > '9'
}

// isAnnouncedHouse reports whether the number at token i makes an address with a street of no known kind.
func (c *sentence) isAnnouncedHouse(i int) bool {
	n := c.number(i)
	if n == nil || n.first != i || n.claimed || c.isExplained(n) || n.digits >= minCardDigits {
		return false
	}
	start := i
	for start > i-maxNameWords && c.isName(start-1) && !c.is(start-1, lexicon.Home|lexicon.Phone) {
		start--
	}
	end := n.last
	for end < n.last+maxNameWords && c.isName(end+1) {
		end++
	}
	named, leads := start < i && c.at(i-1).Capital, end > n.last && c.at(n.last+1).Capital
	switch {
	case named && leads && n.groups == 2 && n.sizes[1] >= 4 && n.commas == 1: // "Tylova 285, 36301 Ostrov"
		return true
	case leads && !n.words && n.digits >= 3 && n.years == 0 && c.isFreeHouse(end+1) && !c.is(end, lexicon.Label|lexicon.Dating):
		return true
	case named && c.at(i-1).Len() == 2 && c.at(i-1).Upper() && n.sizes[0] == 5 && c.at(c.before(i-1)).Capital: // "Austin, TX 78701"
		return true
	case !c.isAboutAPlace() || n.digits >= minPhoneDigits && n.groups != 2:
		return false
	}
	home := (c.cues|c.previous)&lexicon.Home != 0
	introduced := start == 0 || c.saysAny(start-1, "at", "on", "to") || c.mark(start-1) == ':' || c.mark(start-1) == '?' ||
		home && (c.is(start-1, lexicon.Copula|lexicon.Home) || c.saysAny(start-1, "in", "and")) || c.says(start-2, "corner")
	if start < i {
		return introduced && !c.is(i-1, lexicon.Dating) && (home || named && start > 0 && (n.digits >= 2 || !c.says(start-1, "to")))
	}
	return introduced && end > n.last &&
		(n.digits >= 2 && (home || leads && start > 0 || c.says(start-2, "located")) || c.isFreeHouse(end+1) ||
			leads && c.says(start-2, "corner"))
}

// addressStart takes in the name and the numbers before an address's core, but nothing before floor.
func (c *sentence) addressStart(first, floor int, cased bool) int {
	names := maxNameWords
	if c.isHouse(first) && c.isName(first+1) && !c.at(first+1).NewLine && !c.is(first+1, lexicon.Dwelling) && !c.is(first-1, anyStreet) &&
		!c.isHouse(first-2) {
		names = 0
	}
	for i := first - 1; i >= floor && i >= first-3; i-- {
		switch t := c.at(i); {
		case c.isHouse(i) && !c.is(i-1, lexicon.Label), t.Is(lexicon.Dwelling | lexicon.Postal):
			if n := c.number(i); n != nil {
				i = max(n.first, floor)
			}
			if c.isName(first) {
				names = 0
			}
			first = i
		case names > 0 && c.isName(i) && (t.Capital || !cased || t.Is(anyStreet)) && !t.Is(lexicon.Home|lexicon.Place):
			first, names = i, names-1
		case t.Is(lexicon.Particle) && !t.Is(lexicon.Function), t.Mark == ',' && c.isHouse(i-1), t.Mark == '.', t.Mark == '-', t.Mark == '#':
		default:
			return first
		}
	}
	return first
}

// addressEnd takes in the flat, town, postcode and country after an address's core.
func (c *sentence) addressEnd(last int, cased bool) int {
	const maxGap = 5 // marks and small words between two parts
	bracketed := false
	for i := last + 1; i < len(c.tokens) && i <= last+maxGap; i++ {
		switch t := &c.tokens[i]; {
		case t.Is(lexicon.Phone|lexicon.Mail|lexicon.Secrets|lexicon.Currency) || c.mark(i+1) == ':' || c.mark(i+1) == '@':
			return last
		case c.isFreeHouse(i):
			if n := c.number(i); n != nil {
				i = n.last
			}
			last = i
		case t.Shape == spoken.Mixed, c.isName(i) && (t.Capital || !cased || t.NewLine || t.Is(anyStreet|lexicon.Dwelling)),
			t.Len() == 2 && c.isHouse(i+1) && (t.Upper() || c.mark(i-1) == ','):
			last = i
		case t.Mark == '(':
			bracketed = true
		case t.Mark == ')' && bracketed && last == i-1:
			last, bracketed = i, false
		case t.Shape != spoken.Mark && !c.isName(i) && !t.Is(lexicon.Particle):
			return last
		}
	}
	return last
}
