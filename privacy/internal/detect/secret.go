package detect

import (
	"bytes"

	"github.com/sotto/sotto/privacy/internal/lexicon"
	"github.com/sotto/sotto/privacy/internal/spoken"
)

// valueReach is how many tokens may lie between a secret's name and its value: "password for the guest network is".
const valueReach = 10

func secretKind(cues lexicon.Class) Kind {
	switch {
	case cues&lexicon.Password != 0:
		return Password
	case cues&lexicon.Key != 0:
		return Key
	case cues&lexicon.Code != 0:
		return Code
	case cues&lexicon.Identity != 0:
		return Identity
	case cues&lexicon.Account != 0:
		return Account
	case cues&lexicon.Card != 0:
		return Card
	}
	return Code
}

// findNamedSecrets finds the values that the sentence itself calls a PIN, a password and so on.
func (c *sentence) findNamedSecrets() {
	const names = lexicon.Secrets | lexicon.Naming
	for i := 0; c.cues&names != 0 && i < len(c.tokens); i++ {
		if !c.is(i, names) {
			continue
		}
		class := c.tokens[i].Class
		value := c.valueAfter(i, class)
		if value < 0 {
			value = c.valueBefore(i, class)
		}
		if value >= 0 {
			c.claim(secretKind(class), value, value)
			return
		}
	}
}

func (c *sentence) valueAfter(name int, class lexicon.Class) int {
	if c.isValue(name+1, class, c.endsClause(name+1) && (c.at(name).Elided || c.cues&(lexicon.Copula|lexicon.Possessive) == 0)) {
		return name + 1
	}
	for i := name + 1; i <= name+valueReach && i < len(c.tokens); i++ {
		stated := c.is(i, lexicon.Copula) || c.mark(i) == ':' || c.mark(i) == '='
		hinted := c.saysAny(i, "to", "as") || c.mark(i) == '-' || c.mark(i) == ',' || c.mark(i) == '#'
		if !stated && !hinted {
			continue
		}
		value := i + 1
		for value < i+4 && (c.saysAny(value, "now", "still", "just", "simply", "currently", "the") || c.mark(value) == ':') {
			value++
		}
		changed := c.says(i, "to") && (c.saysChanged(i-1) || c.saysChanged(name-2) || c.saysChanged(name-3))
		if c.isValue(value, class, stated || changed || c.mark(i) != ',' && c.endsClause(value)) {
			return value
		}
	}
	return -1
}

func (c *sentence) saysChanged(i int) bool { return c.saysAny(i, "set", "reset", "changed", "updated") }

// valueBefore finds the value in "swordfish is your password" and "use swordfish as the password".
func (c *sentence) valueBefore(name int, class lexicon.Class) int {
	for i := name - 1; i >= name-4; i-- {
		if (c.is(i, lexicon.Copula) || c.says(i, "as")) && (c.is(i+1, lexicon.Possessive) || c.says(i+1, "the")) {
			value := i - 1
			for value > i-4 && c.at(value).Shape == spoken.Mark {
				value--
			}
			if c.isValue(value, class, true) {
				return value
			}
		}
	}
	return -1
}

// isValue reports whether the value of a secret of this class could start at token i.
// An ordinary word can be one only if it stands where a value is expected.
func (c *sentence) isValue(i int, class lexicon.Class, expected bool) bool {
	wordy := class&(lexicon.Password|lexicon.Key) != 0
	t := c.at(i)
	if n := c.number(i + 1); n != nil && t.Mark == '$' {
		return n.digits >= 4 && !n.quantity && class&(lexicon.Code|lexicon.Password) != 0
	}
	if n := c.number(i); n != nil {
		return !n.amount && (n.digits >= 4 && !n.moment || !c.isMeasured(n) && (n.digits >= 2 || c.isSpelt(n.last+1)))
	}
	switch {
	case t.Shape == spoken.Mixed:
		return !t.Is(lexicon.Secrets)
	case t.Shape == spoken.Mark:
		symbol := t.Spaced && c.glued(i+1) && (t.Mark == '"' || t.Mark != '(' && wordy && expected)
		return symbol && (wordy || c.at(i+1).Digits > 0 || class&lexicon.Code != 0)
	case t.Shape != spoken.Word || t.Is(lexicon.Secrets|lexicon.Naming):
		return false
	case c.isSpelt(i) && (c.isSpelt(i+1) || c.isNumeral(i+1) || c.at(i+1).Shape == spoken.Mark && c.isSpelt(i+2) && !t.Is(lexicon.Function)):
		return true
	case c.glued(i+1) && c.glued(i+2) && c.at(i+2).Digits > 0, t.Len() <= 3 && t.Upper() && c.isNumeral(i+1):
		return true
	case !expected:
		return false
	case wordy:
		// A passphrase may begin with a word that also describes passwords: "correct horse battery staple".
		return !t.Is(lexicon.Function|lexicon.State) || t.Is(lexicon.State) && c.isOddWord(i+1) && c.isOddWord(i+2)
	}
	return t.Len() >= 4 && !t.Is(lexicon.Function|lexicon.State|lexicon.Answer) &&
		(t.Upper() && class&(lexicon.Code|lexicon.Naming) != 0 || class&lexicon.Code != 0 && c.is(i-1, lexicon.Copula) && c.endsClause(i))
}

func (c *sentence) isOddWord(i int) bool { return c.isName(i) && !c.is(i, lexicon.State) }

// isSpelt reports whether a token is one letter, said as itself or in the spelling alphabet.
func (c *sentence) isSpelt(i int) bool {
	return c.at(i).Shape == spoken.Word && (c.at(i).Len() == 1 || c.is(i, lexicon.Spelling))
}

// findBareWord finds a sentence that is only a value, such as "It is swordfish.", which its neighbours may name.
func (c *sentence) findBareWord() {
	const maxTokens = 16
	if len(c.tokens) > maxTokens || c.kinds != 0 {
		return
	}
	value, words, introduced := -1, 0, false
	for i := range c.tokens {
		switch {
		case c.tokens[i].Shape == spoken.Mark:
		case value < 0 && c.is(i, lexicon.Pointing|lexicon.Copula):
			introduced = true
		case c.isSpelt(i) && (c.isSpelt(i+1) || value >= 0 && words == 0):
			value = i
		case c.is(i, lexicon.Function|lexicon.State|lexicon.Answer|lexicon.Measure|lexicon.Secrets):
			return
		default:
			value, words = i, words+1
		}
	}
	switch {
	case value < 0, !introduced && words == 1 && c.at(value).Digits == 1 && c.at(value).Len() == 1: // the "2." of a list
	case c.previous&(lexicon.Password|lexicon.Key|lexicon.Code) != 0 && (words <= 1 || introduced):
		c.report(secretKind(c.previous), value, value)
	case words <= 1:
		c.report(looseWord, value, value)
	}
}

// keyPrefixes start the keys of well-known services.
var keyPrefixes = [][]byte{
	[]byte("sk"), []byte("pk"), []byte("rk"), []byte("ghp"), []byte("gho"), []byte("ghs"), []byte("githubpat"),
	[]byte("glpat"), []byte("xox"), []byte("akia"), []byte("aiza"), []byte("hf"), []byte("eyj"),
}

// findShapedSecrets finds what is secret by its form alone: keys, IBANs, and sounds that cannot be read.
func (c *sentence) findShapedSecrets() {
	for i := range c.tokens {
		t := &c.tokens[i]
		switch {
		case t.Mark == '[' && c.mark(i+1) == '[' && c.glued(i+1), t.Mark == '<' && c.saysAny(i+1, "phoneme", "audio"):
			c.report(Unchecked, i, i+1)
			return
		case t.Upper() && c.says(i, "private") && c.says(i+1, "key") && c.mark(i+2) == '-':
			c.report(Key, i, i+1)
			return
		case t.Mark == '<' && c.glued(i+1) && c.at(i+1).Digits == 0:
			// A tag that is read as text may be breaking up a number, or the word that names it.
			c.cues |= lexicon.MaybeCode
		case t.Shape == spoken.Mark:
		case c.startsIBAN(i):
			c.report(Account, i, i)
			return
		case !c.glued(i) || c.at(i-1).Shape == spoken.Mark && c.mark(i-1) != '-':
			c.judgeString(i)
		}
	}
}

// judgeString judges the letters and digits from token first up to a space or a mark other than a hyphen.
func (c *sentence) judgeString(first int) {
	const minKeyBytes, minPrefixedKeyBytes = 16, 20
	last, mixed, capitals := first, false, 0
	for i := first; i == first || c.glued(i) && (c.at(i).Shape != spoken.Mark || c.mark(i) == '-'); i++ {
		last, mixed, capitals = i, mixed || c.at(i).Shape == spoken.Mixed, capitals+int(c.at(i).Capitals)
	}
	text := c.letters[c.at(first).From:c.at(last).To]
	if !mixed && len(text) < minPrefixedKeyBytes || c.mark(first-1) == '$' {
		return
	}
	digits, changes := 0, 0
	for i, b := range text {
		if b <= '9' {
			digits++
		}
		if i > 0 && (b <= '9') != (text[i-1] <= '9') {
			changes++
		}
	}
	prefixed := false
	for _, prefix := range keyPrefixes {
		prefixed = prefixed || bytes.HasPrefix(text, prefix) && (c.at(first).Len() <= len(prefix)+1 || len(prefix) > 2)
	}
	switch {
	case prefixed && len(text) >= minPrefixedKeyBytes, mixed && len(text) >= minKeyBytes && (changes >= 3 || capitals >= 4):
		c.report(Key, first, last)
	case mixed && digits >= idDigits-1:
		c.report(Identity, first, last)
	case mixed && len(text) >= 4 && c.at(first).Class == 0:
		c.report(looseCode, first, last)
	}
}

// startsIBAN reports whether two letters, two digits and a long run of both start at token i, in any grouping.
func (c *sentence) startsIBAN(i int) bool {
	const minLength, minDigits, maxTokens = 15, 8, 48
	t, text := c.at(i), c.text(i)
	written := t.Shape == spoken.Mixed && len(text) >= 4 && text[1] > '9' && text[0] > '9' && text[2] <= '9' && text[3] <= '9'
	said := t.Len() == 2 && t.Shape == spoken.Word && (t.Upper() || t.Class == 0) && c.isNumeral(i+1) ||
		c.isSpelt(i) && c.isSpelt(i+1) && c.isNumeral(i+2)
	if !written && !said {
		return false
	}
	length, digits := 0, 0
	for j := i; j < i+maxTokens && (length < minLength || digits < minDigits); j++ {
		switch t := c.at(j); {
		case t.Digits > 0:
			length, digits = length+t.Len(), digits+int(t.Digits)
		case t.Is(lexicon.Numeral | lexicon.Oh | lexicon.Repeat):
			length, digits = length+1, digits+1
		case c.isSpelt(j):
			length++
		case j == i || t.Len() == 4 && length == 4:
			length += t.Len()
		case t.Mark != '-' && t.Mark != ',':
			return false
		}
	}
	return length >= minLength && digits >= minDigits
}
