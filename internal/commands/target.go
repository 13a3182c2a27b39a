package commands

import (
	"cmp"
	"slices"
	"strings"
)

// A target is how the devices were referred to.
type target struct {
	kind     string
	noun     string // the kind, as said
	content  bool   // the noun is what the device works on: "music", "floor"
	named    []*device
	nameText string
	places   []term
	words    []string // further words that the device must have
	hints    []string // words that narrow the choice if they can
	scope    string   // here or everywhere
	all      bool
	plural   bool
	pronoun  bool
}

func (t target) namesDevice() bool { return t.kind != anyKind || t.named != nil || t.words != nil }
func (t target) namesPlace() bool  { return t.places != nil || t.scope != "" }

func (r *reader) takeTarget(i int, t term) bool {
	switch t.role {
	case kind:
		return r.takeKind(i, t)
	case name:
		r.named, r.nameText = slices.Concat(r.named, t.devices), t.text
	case place:
		r.places = append(r.places, t)
	case scope:
		switch {
		case t.text == "home" && (r.query && (r.kind == "person" || r.named != nil) || r.verb == "arm" || r.kind == "alarm_control_panel"):
			r.state = "home"
		case t.text == "whole" && r.terms.at(i+1).role == kind && r.terms.at(i+1).text != "lighting" && r.terms.at(i+1).about == "":
			return false // nobody says "the whole light": it is "hall", misheard
		case t.value == "all":
			r.all = true
		case t.text == "room" && r.terms.at(i-1).is(unknown, place, kind):
			// part of a room's name
		case r.scope != "here":
			r.scope = t.value
		}
	case hint:
		r.hints = append(r.hints, stem(t.text))
	case pronoun:
		r.pronoun = true
	default:
		return r.takeWord(i, t)
	}
	return true
}

func (r *reader) takeKind(i int, t term) bool {
	before, after := r.terms.at(i-1), r.terms.at(i+1)
	if after.text == "room" && t.value != "light" && !t.plural {
		r.words = append(r.words, stems(t.text)...) // "the music room"
		return true
	}
	if asVerb := nounVerbs[t.text]; asVerb != "" {
		leads := i == r.first && !r.query && !r.wished || r.query && before.value == "past" || i == r.first && r.wish == "lights"
		switch {
		case leads && (asVerb == "set" || asVerb == "lock"):
			return r.takeOperation(i, term{meaning: meaning{role: verb, value: asVerb}, text: t.text})
		case asVerb == "clean" && r.named != nil && after.is(article, scope, place, preposition), leads && (after.is(article, scope, place, pronoun) || after.text == "up" || asVerb == "clean" && after.role != particle):
			r.verb = asVerb
		}
	}
	if t.value == "climate" && r.kind == "climate" && before.value == "to" {
		return once(&r.state, stem(t.text)) // "set the thermostat to heat"
	}
	switch {
	case t.text == "shade" && (r.kind == "light" || r.terms.has(colour)):
		return once(&r.property, "colour")
	case r.kind == t.value:
		r.content = r.content && t.about != ""
	case r.kind != anyKind && before.role != kind:
		r.words = append(r.words, stems(t.text)...) // "the lamp by the TV"
		return before.is(article, preposition)
	case r.kind != anyKind:
		r.words = append(r.words, stems(r.noun)...) // "the lamp socket"
		fallthrough
	default:
		r.kind, r.noun, r.content, r.plural = t.value, t.text, t.about != "", t.plural
	}
	// "Lamp" and "curtain" narrow the choice among lights and blinds. "Lights" and "blinds" mean any.
	if noun := stem(t.text); noun != t.value && t.about == "" {
		r.hints = append(r.hints, cmp.Or(sameNouns[noun], noun))
	}
	r.all = r.all || t.value == "person" || t.value == "everything"
	return true
}

var sameNouns = map[string]string{"television": "tv", "telly": "tv", "drape": "curtain"}

// takeWord accepts an unknown word only where it can describe a device or a place.
func (r *reader) takeWord(i int, t term) bool {
	r.words = append(r.words, stem(t.text))
	start, end := i, i
	for start > 0 && r.terms[start-1].is(unknown, hint) {
		start--
	}
	for end < len(r.terms) && (end == i || r.terms[end].is(unknown, hint)) {
		end++
	}
	before, after := r.terms.at(start-1), r.terms.at(end)
	switch {
	case end-start > 3 || end < len(r.terms) && after.is(article, pronoun):
		return false // a verb that is not ours: "Sam keeps the lights on"
	case len(r.index.byWord[stem(t.text)]) > 0:
		return true
	case before.value == "at" || before.value == "by" || before.text == "for" || before.value == "a" && r.terms.at(start-2).text == "in":
		return false // very likely a time
	case r.kind == "light" && r.verb != "" && (before.value == "to" || before.value == "a") && !r.switches():
		r.words, r.vague = slices.Clip(r.words[:len(r.words)-1]), true // a colour that no light knows
		if len(r.words) == 0 {
			r.words = nil
		}
		return true
	}
	return after.is(kind, place, name, property) || before.is(article, preposition) || before.role == particle && !r.namedOther()
}

// namedOther tells whether something came before the word just taken that could be the target.
func (r *reader) namedOther() bool { return r.kind != anyKind || r.named != nil || r.pronoun }

// takeFromRemark finds which device is meant in "the kitchen light is on, turn it off".
func (t *target) takeFromRemark(remark segment) {
	if t.namesPlace() || t.named != nil || t.words != nil || t.all {
		return
	}
	for i, said := range remark {
		next := remark.at(i + 1)
		switch {
		case said.role == place:
			t.places = append(t.places, said)
		case said.role == name:
			t.named, t.nameText = said.devices, said.text
		case said.role != unknown:
		case whereabouts[said.text] && (remark.at(i-1).role == article || strings.HasSuffix(said.text, "stairs")),
			remark.at(i-1).role == article && (next.role == kind || t.pronoun && next.role == copula && !closers[said.text]):
			t.words = append(t.words, stem(said.text))
		}
	}
}
