package commands

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/prose"
)

const mostStrayWords = 3

var (
	// Verbs that say nothing of which way the lights are to go.
	neutralVerbs = prose.Set("set change power")
	lightsVerbs  = map[string]string{"on": "on", "start": "on", "open": "on", "off": "off", "stop": "off", "close": "off", "up": "up", "down": "down", "max": "max", "min": "min"}
	// A stray word that says where must not be passed over.
	whereabouts = prose.Set(strings.Join(house.CommonRooms, " ") + " upstairs downstairs outside outdoor outdoors exterior")
)

// gist reads an order for the lights by its telling words, whatever their order and grammar.
func (x *index) gist(f frame) (clause, bool) {
	if !aboutLights(slices.Concat(f.preamble, f.order)) {
		return clause{}, false
	}
	s := f.order.body()
	r := reader{index: x, terms: s, first: -1}
	r.kind, r.noun, r.verb, r.said, r.wished = "light", "light", "set", "set", true
	wished := f.order.has(wish)
	if s[len(s)-1].asked && (s[0].role != verb || s[0].text == "have") && !f.order.has(request, wish) && !f.order.hasValue("please") {
		return clause{}, false
	}
	ways, strays := map[string]bool{}, 0
	for i, t := range s {
		ok := true
		switch t.role {
		case verb, participle:
			if t.text == "left" && s.at(i-1).is(article, kind) {
				r.words = append(r.words, t.text)
			}
			ways[cmp.Or(lightsVerbs[t.value], t.value)], ok = true, lightsVerbs[t.value] != "" || neutralVerbs[t.value]
			ok = ok && (t.text != "stop" || s.at(i+1).value != "at")
		case particle:
			ways[t.value] = ways[t.value] || t.value != "on" || i < 2 || s.at(i+1).role != article
		case kind:
			describes := t.text == "light" && s.at(i-1).value == "a" && s.at(i+1).role == colour && s.at(i+2).role == unknown && !s[:i].has(kind, name, property)
			ok = t.value == "light" && !describes || t.text == "switch" || t.text == "shade" // not "a light blue shirt"
			ways["on"] = ways["on"] || i == 0 && t.text == "light" && s.at(1).is(article, scope, pronoun)
			if t.value == "light" {
				r.noun, r.plural = t.text, t.plural
			}
		case unknown:
			strays++
			ok = i == 0 && isStrayVerb(s) || r.takeStray(i, t)
		case state:
			ways["on"], ok = ways["on"] || t.value == "on", t.value == "on" || t.value == "night"
		case copula:
			ok = wished
		case blocker, asking, subject, joiner:
			ok = false
		case comparison:
			ok = r.take(i, t) && (!strings.HasPrefix(t.text, "not") || wished || s[0].role == verb)
		case also:
			ok = t.text != "too" || i == len(s)-1
		case property:
			ok = t.value == "volume" || r.take(i, t)
		case direction:
			r.take(i, t) // of two that disagree, the first counts
		case request, wish, courtesy:
		default:
			ok = r.take(i, t)
		}
		if !ok {
			return clause{}, false
		}
	}
	r.takeFromRemark(f.preamble)
	cutShort := s[len(s)-1].is(article, preposition) && s[len(s)-1].text != "some" && s[0].text != "let"
	ok := r.settle(ways, wished || s[0].text == "give" || s[0].text == "get" || (s[0].text == "make" || s[0].text == "bring") && s.hasText("some"))
	return r.clause, ok && strays <= mostStrayWords && !cutShort
}

// aboutLights tells a text that names the lights, or what only they have.
func aboutLights(s segment) bool {
	return slices.ContainsFunc(s, func(t term) bool {
		return t.role == kind && t.value == "light" || t.role == name && t.devices[0].Domain() == "light" || t.text == "brightness" ||
			t.about == "brightness" && t.is(verb, direction) && t.value != "off" && t.value != "toggle" && s.has(scope, place, pronoun) && !s.has(kind, name) ||
			t.role == colour && (s.hasValue("colour") || s.has(scope, place)) && !s.has(unknown)
	})
}

// takeStray passes over an unknown word, unless it may be a place, a time, a lamp's name or another verb.
func (r *reader) takeStray(i int, t term) bool {
	before, after := r.terms.at(i-1), r.terms.at(i+1)
	describes := after.role == kind && after.text != "switch" && i > 0 || after.text == "room" || before.text == "in" || before.role == article && r.terms.at(i-2).text == "in"
	anyOne := i == 0 || before.value == "a" || before.value == "to" || before.text == "some" || before.text == "me" || before.is(comparison, vague, direction)
	switch {
	case after.role == kind && anyOne && !whereabouts[t.text] && r.index.byWord[stem(t.text)] == nil:
		r.vague = true // "some funky lighting" is a look, not a lamp
	case describes || whereabouts[t.text] || r.index.byWord[stem(t.text)] != nil:
		r.words = append(r.words, stem(t.text))
	case after.is(article, pronoun):
		return false
	case before.role == article && before.value != "a" && (r.terms.at(i-2).text == "to" || r.terms.at(i-2).text == "for"):
		return r.terms[0].text != "add" // "to the utmost", "for my guests"
	case before.value == "to" || before.value == "a" && r.terms.at(i-2).value == "to",
		before.is(kind, comparison) && i == len(r.terms)-1 && hasSuffix(t.text, "y", "ish", "ful", "ic", "ive", "ant", "ous") && !strings.HasSuffix(t.text, "ly"):
		r.vague = true // a colour that no light knows
	default:
		return !t.pause && (!before.is(preposition, article) || before.value == "a" && r.terms.at(i-2).role != preposition || strings.HasSuffix(t.text, "ly")) &&
			!strings.HasSuffix(t.text, "ed")
	}
	return true
}

// settle picks the one change that the verbs and particles point to.
func (r *reader) settle(ways map[string]bool, wanted bool) bool {
	switch {
	case ways["off"] && (ways["on"] || ways["up"] || r.property != "" || r.hasAmount), ways["up"] && ways["down"] && !r.terms.hasValue("set"):
		return false
	case ways["off"] || ways["power"] && ways["down"] && r.terms[0].value == "power":
		r.change = change{verb: "off"}
	case ways["max"]:
		r.verb = "max"
	case ways["min"]:
		r.verb = "min"
	case ways["up"] != ways["down"]:
		r.direction = map[bool]string{true: "up", false: "down"}[ways["up"]]
		r.comparison = ""
	case ways["up"]:
		return false
	case r.hasValue():
	case ways["on"] || wanted && !r.vague && r.property == "" && !r.terms.has(unknown, participle) && !r.terms.hasValue("a") && !strings.Contains(r.noun, "bulb"):
		r.change = change{verb: "on"}
	case r.vague || r.property == "colour" || ways["change"] && !r.terms.has(unknown):
		r.verb = "change"
	default:
		return false
	}
	return true
}
