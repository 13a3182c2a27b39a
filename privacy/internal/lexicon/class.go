// Package lexicon holds the words that the detectors know, sorted into classes.
package lexicon

// A Class is a set of parts that a word or phrase can play.
type Class uint64

// The classes. Their lists show what each means.
const (
	Digit Class = 1 << iota
	Teen
	Tens
	Scale
	Oh
	Repeat
	Point
	Joiner
	Spelling
	Measure
	Label
	Dating
	Arithmetic

	Function
	Copula
	Pointing
	Possessive
	Person
	Having
	Opener
	Abbreviation
	State
	Answer
	Harmless

	Currency
	MaybeCurrency
	Bank
	Mover
	Price
	General

	Code
	MaybeCode
	Naming
	Password
	Key
	Card
	Account
	Identity
	Phone
	Mail

	Street
	MaybeStreet
	StreetFirst
	StreetLast
	Dwelling
	District
	Postal
	Particle
	Home
	Place

	Clinical
	Condition
	Care
	Litigation
	Offence
	Counsel
	Wrote
	Agenda
	Event
)

// Unions of classes.
const (
	Numeral = Digit | Teen | Tens | Scale
	Secrets = Code | Password | Key | Card | Account | Identity
	// Grammar is what a word stays when it is part of a phrase.
	Grammar = Function | Copula | Pointing | Possessive | Person | Abbreviation | Dating
)

// A List gives a class to words, which are separated by white space. Underscores join the words of a phrase,
// whose class replaces that of its words. A final + adds the plural. A leading - makes it the ending of longer words.
type List struct {
	Class Class
	Words string
}

// Lists is the whole lexicon.
func Lists() []List {
	var lists []List
	for _, part := range [][]List{numbers, grammar, money, secrets, places, topics} {
		lists = append(lists, part...)
	}
	return lists
}
