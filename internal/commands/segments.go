package commands

import "slices"

// A segment is the terms of one clause.
type segment []term

func (s segment) has(roles ...role) bool {
	return slices.ContainsFunc(s, func(t term) bool { return t.is(roles...) })
}

func (s segment) hasValue(value string) bool {
	return slices.ContainsFunc(s, func(t term) bool { return t.value == value })
}

func (s segment) hasText(text string) bool {
	return slices.ContainsFunc(s, func(t term) bool { return t.text == text })
}

// body drops what only opens a clause.
func (s segment) body() segment {
	for len(s) > 0 && s[0].is(courtesy, request, wish, joiner, also) {
		s = s[1:]
	}
	return s
}

// at is the term at i, or a blank courtesy beyond either end.
func (s segment) at(i int) term {
	if i < 0 || i >= len(s) {
		return term{meaning: meaning{role: courtesy}}
	}
	return s[i]
}

func (s segment) isQuestion() bool { return s.body().at(0).is(asking, copula) }

// segments cuts terms into clauses. Punctuation alone cuts nothing, since recognisers put it anywhere.
func segments(terms []term) []segment {
	var all []segment
	start := 0
	for i := range terms {
		if sofar := segment(terms[start:i]); len(sofar.body()) > 0 && beginsClause(sofar, terms[i:]) {
			all, start = append(all, sofar), i
		}
	}
	if last := segment(terms[start:]); len(last.body()) > 0 {
		all = append(all, last)
	}
	return all
}

func beginsClause(sofar, rest segment) bool {
	t, before := rest[0], sofar[len(sofar)-1]
	leads := t.role == verb || (nounVerbs[t.text] != "" && (t.pause || rest.at(1).is(article, scope)))
	switch {
	case t.is(joiner, request), t.role == wish && t.value == "":
		return true
	case before.is(article, preposition, asking):
		return false
	case t.value == "reason" && !sofar.isQuestion():
		return !sofar.isRemark()
	case sofar.isQuestion():
		return t.pause && t.is(verb, asking, copula)
	case sofar.isRemark():
		return leads && (t.pause || before.value == "please" || before.value == "reason" || before.is(direction) || before.value == "here" && sofar.has(direction))
	}
	object := sofar.body()
	if nounVerbs[object[0].text] == "set" || object[0].text == "on" {
		object = object[1:]
	}
	whole := object.has(kind, name, place, pronoun, property) && slices.ContainsFunc(object, func(t term) bool {
		return t.is(particle, direction, colour, shade, number, degree) || t.role == verb && t.value != "set" && t.value != "change" || t.text == "lock"
	})
	switch {
	case t.role == subject:
		return whole
	case t.is(asking, copula):
		return whole && t.pause
	case leads:
		return whole && len(rest[1:].body()) > 0
	}
	return t.pause && object.has(kind, name) && beginsDevice(rest)
}

func beginsDevice(s segment) bool {
	for len(s) > 0 && s[0].is(article, place, hint) {
		s = s[1:]
	}
	return s.at(0).is(kind, name)
}

// isRemark tells a statement about the present: "it's too dark", "these lights are too bright".
func (s segment) isRemark() bool {
	body := s.body()
	return body.at(0).value == "reason" || !s.has(request, wish) && (body.at(0).role == subject || (body.has(copula) && body.at(0).is(article, pronoun, kind, scope)))
}

// isAside tells a remark that only gives the reason for the order beside it. One that is unfinished,
// or has a condition, a time, a negation or reported speech, may change what the order means.
func (s segment) isAside() bool {
	if !s.isRemark() || s.has(blocker, number) {
		return false
	}
	body := segment(filter(s, func(t term) bool { return t.role != courtesy }))
	last := body[len(body)-1]
	return last.value == "reason" || (!last.is(subject, copula, preposition, article, wish) && (body[0].text != "i" || len(body) > 2))
}

// subjectMatter is the kind of device that a remark mentions, and the property.
func (s segment) subjectMatter() (deviceKind, about string) {
	for _, t := range s {
		switch t.role {
		case kind:
			deviceKind = t.value
		case direction:
			about = t.about
		}
	}
	return deviceKind, about
}
