package commands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

// longestPared bounds the search for where an order ends. It is in terms.
const longestPared = 40

// pared reads an order that names the lights and one way for them to go, whatever else is said
// in it or after it, unless that may change which lights are meant, or when, or whether.
func (x *index) pared(s segment) (clause, bool) {
	if len(s) > longestPared || !aboutLights(s) {
		return clause{}, false
	}
	for end := len(s); end > 1; end-- {
		tail := s[end:]
		if len(tail) > 0 && (!x.opensTail(s[end-1], tail) || !isIdle(tail)) {
			continue
		}
		order := x.withoutStrays(s[:end])
		order[len(order)-1].asked = s[len(s)-1].asked
		for _, f := range framesOf(order) {
			if c, ok := x.gist(f); ok && pointsOneWay(f.order) {
				c.takeFromRemark(tail)
				return c, true
			}
		}
	}
	return clause{}, false
}

// pointsOneWay tells an order that says what is wanted in so many words. "Add" may be for a basket.
func pointsOneWay(s segment) bool {
	return s.has(particle, direction, comparison, degree, colour, shade) || s.hasValue("change") && s.hasValue("colour") ||
		slices.ContainsFunc(s, func(t term) bool {
			return t.is(verb, participle) && lightsVerbs[t.value] == t.value && t.text != "add" && t.text != "remove"
		})
}

// withoutStrays drops the unknown words that follow the mention of the lights and can be neither a place, a time nor a name.
func (x *index) withoutStrays(s segment) (kept segment) {
	ordered, named := false, false
	for i, t := range s {
		lead := i - 1
		for s.at(lead).is(article, unknown) {
			lead--
		}
		before, after := s.at(lead), s.at(i+1)
		locates := before.role == preposition && before.value != "to" && before.value != "by" || before.role == particle && lead < i-1
		compound := before.role == kind && (!before.plural || i == len(s)-1) // "the light rail", "the lights app"
		if t.role != unknown || !named || locates || compound || x.mayBeWhere(t) || after.is(kind, article, pronoun) || after.text == "room" ||
			after.role == courtesy && before.value == "by" || strings.HasSuffix(t.text, "ed") {
			kept = append(kept, t)
		}
		// With no verb before the lights, a stray word may be the verb of a remark: "dim lights bother me".
		named = named || ordered && aboutLights(s[i:i+1]) && (t.text != "light" || s.at(i-1).is(article, pronoun, place, hint) && s.at(i-1).value != "a")
		ordered = ordered || t.is(request, wish) || (t.role == verb || t.text == "switch") && (!adjectives[t.text] || after.is(article, scope))
	}
	return kept
}

func (x *index) mayBeWhere(t term) bool { return whereabouts[t.text] || x.byWord[stem(t.text)] != nil }

var tailOpeners = prose.Set("so as cause for like that which than with my our its")

// opensTail tells where a reason, a purpose, a likeness or a description may begin.
func (x *index) opensTail(before term, tail segment) bool {
	t, next := tail[0], tail.at(1)
	switch {
	case before.is(article, preposition, request, wish):
		return false
	case t.text == "to":
		return next.is(unknown, verb) && len(tail) > 2 && !x.mayBeWhere(next)
	case t.text == "by":
		return strings.HasSuffix(next.text, "ing")
	}
	return tailOpeners[t.text] || t.is(subject, wish) || t.role == request && len(tail.body()) == 0 ||
		t.is(article, pronoun, unknown) && !before.is(kind, name) && tail.has(copula)
}

var (
	// These block an order, but not from within the reason for it.
	idleWords = prose.Set("should would might must will shall you they he she someone somebody was were had has did do think write sing nobody")
	// "For dinner" and "it is night" give an occasion. Any other time may put the order off.
	occasions   = prose.Set("morning afternoon evening night day time bedtime breakfast lunch dinner")
	givesReason = prose.Set("so because since as cause")
)

// isIdle tells talk after an order that neither takes it back, puts it off nor adds another.
func isIdle(tail segment) bool {
	opener, _, _ := strings.Cut(tail[0].text, " ")
	for i, t := range tail {
		lead := i - 1
		for tail.at(lead).is(unknown, vague) || tail.at(lead).role == article && (tail.at(lead).value != "a" || lead < i-1) {
			lead--
		}
		switch before := tail.at(lead); {
		case t.is(number, joiner), t.role == request && len(tail[i:].body()) > 0 && strings.Contains(t.text, "you"), t.role == asking && t.text != "which", t.role == verb && verbFirst[t.value], t.value == "at" && tail.at(i+1).role == unknown,
			t.is(kind, name) && !aboutLights(tail[i:i+1]) && (t.about == "" || tail.has(verb, particle)):
			return false
		case t.role != blocker, idleWords[t.text]:
		case t.text == "not" || t.text == "no" || t.text == "nothing":
			negatesVerb := tail.at(i-1).is(copula, subject) || idleWords[tail.at(i-1).text]
			if tail.at(i-1).text != "can" && (!givesReason[opener] || !negatesVerb) {
				return false
			}
		case !occasions[t.text] || before.role != copula && !slices.Contains([]string{"it is", "its", "for", "like"}, before.text),
			t.text == "morning" && before.text == "for":
			return false
		}
	}
	return true
}
