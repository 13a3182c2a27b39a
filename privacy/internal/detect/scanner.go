// Package detect finds private content in a reply, sentence by sentence.
package detect

import "strings"

// Terms are the owner's words.
type Terms struct{ words []string }

// Add adds a term.
func (t *Terms) Add(text string, _ Kind) bool { t.words = append(t.words, text); return text != "" }

// A Scanner reads one reply. This first one takes any sentence with a currency sign for money.
type Scanner struct {
	Sentences []Sentence
	Findings  []Finding
	found     Kinds
	at, start int
}

// Reset starts a reply.
func (s *Scanner) Reset(*Terms) { *s = Scanner{} }

// Scan reads what is new in text.
func (s *Scanner) Scan(text string, final bool) {
	for ; s.at < len(text); s.at++ {
		if s.at > 0 && text[s.at] == ' ' && strings.IndexByte(".!?", text[s.at-1]) >= 0 {
			s.end(text, s.at+1)
		}
	}
	if final && s.start < len(text) {
		s.end(text, len(text))
	}
}

func (s *Scanner) end(text string, end int) {
	sentence := Sentence{Start: s.start, End: end}
	if strings.ContainsAny(text[s.start:end], "$€£") {
		sentence.Kinds = Money.Set()
		s.Findings = append(s.Findings, Finding{Start: s.start, End: end, Kind: Money, Leading: true})
	}
	s.Sentences, s.start, s.found = append(s.Sentences, sentence), end, s.found|sentence.Kinds
}

// Found is every kind so far.
func (s *Scanner) Found() Kinds { return s.found }

// Resolve reads a kind in the light of the reply.
func (s *Scanner) Resolve(k Kind) Kind { return k }
