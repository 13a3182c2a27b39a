package detect

import "math/bits"

// A Kind is a sort of private content.
type Kind uint8

// The kinds. The loose ones depend on what the rest of the reply says: see Scanner.Resolve.
const (
	None Kind = iota
	Correspondence
	Calendar
	Phone
	Email
	Money
	Address
	Health
	Legal
	Code
	Password
	Key
	Card
	Account
	Identity
	Unchecked
	PersonalTerm
	SensitiveTerm
	SecretTerm

	looseCode   // "It is 4821."
	looseNumber // "It is 1984."
	looseAmount // "It is $45."
	looseWord   // "It is swordfish."
	KindCount
)

// Kinds is a set of kinds.
type Kinds uint32

// Set is the set of only this kind, or the empty set for None.
func (k Kind) Set() Kinds { return 1 << k &^ 1 }

// All yields the kinds in the set.
func (s Kinds) All(yield func(Kind) bool) {
	for s != 0 && yield(Kind(bits.TrailingZeros32(uint32(s)))) {
		s &= s - 1
	}
}

// AtWorst adds the most private reading that later text could give to the loose kinds in the set.
func (s Kinds) AtWorst() Kinds {
	if s&(looseCode.Set()|looseNumber.Set()|looseWord.Set()) != 0 {
		s |= Code.Set()
	}
	if s&looseAmount.Set() != 0 {
		s |= Money.Set()
	}
	return s
}

// A Finding is a private part of the text, by byte offsets.
type Finding struct {
	Start, End int
	Kind       Kind
	Predicate  bool // it is all that follows "is" in its clause
	Leading    bool // it opens its sentence
}

// A Sentence is a part of the text that is released or held as one. Sentences cover the text without gaps.
type Sentence struct {
	Start, End int
	Kinds      Kinds
	Opener     bool // only words such as "Sure," that say nothing about what follows
}
