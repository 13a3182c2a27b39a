package commands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

// secondLook forgives a roundabout request, a slip in a word, or a word or two that are strange to the
// vocabulary. It does so only if the result is a command for the lights, where a wrong guess costs nothing.
func (p *Parser) secondLook(first Understanding, words []word, room string, before memory) Understanding {
	for _, rewrite := range []func([]word) ([]word, bool){direct, p.mend} {
		if rewritten, ok := rewrite(words); ok {
			if u := p.understand(p.tag(rewritten), room, before); onlyLights(u.Actions) || first.Question == "" && u.Question == whichColour {
				return u
			}
		}
	}
	if plain, ok := withoutFlourishes(p.tag(words)); ok && first.Question == "" {
		if u := p.understand(plain, room, before); onlyLights(u.Actions) || u.Question == whichColour {
			return u
		}
	}
	return first
}

const mostFlourishes = 2

// withoutFlourishes drops the strange words from what is plainly one order: "make the lights gleam brighter".
func withoutFlourishes(s segment) (segment, bool) {
	body := s.body()
	leads := body.at(0).role == verb || nounVerbs[body.at(0).text] == "set"
	ordered := leads && (len(body) < len(s) || body.at(1).is(article, particle, scope)) || s.has(wish) && body.at(0).is(article, kind)
	if !ordered || len(segments(s)) > 1 || !body.has(kind, name, property, colour, direction) {
		return nil, false
	}
	var plain segment
	for i, t := range s {
		if t.role != unknown {
			plain = append(plain, t)
			continue
		}
		// After a preposition or an article stands a time, a place or a device, and that matters.
		if before := s.at(i - 1); before.is(preposition, article, particle) && before.value != "to" && !strings.HasSuffix(t.text, "ly") || t.pause {
			return nil, false
		}
	}
	return plain, len(plain) < len(s) && len(s)-len(plain) <= mostFlourishes
}

var mendable = strings.Fields(`light lights lighting brightness brighten brighter dimmer darken darker change switch turn increase decrease
	reduce lower color colour please kitchen bedroom bathroom living office purple yellow orange`)

func onlyLights(actions []approval.Action) bool {
	return actions != nil && !slices.ContainsFunc(actions, func(a approval.Action) bool { return house.Domain(a.Type) != "light" })
}

// mend corrects the first unknown word that is one slip away from a mendable one.
func (p *Parser) mend(words []word) ([]word, bool) {
	for i, w := range words {
		if w.text == "of" && i > 0 && (words[i-1].text == "turn" || words[i-1].text == "switch") {
			return respelt(words, i, "off"), true
		}
		if len(w.text) < 4 || p.tag(words[i : i+1])[0].role != unknown || p.index.byWord[stem(w.text)] != nil {
			continue
		}
		if j := slices.IndexFunc(mendable, func(right string) bool { return isSlip(w.text, right) }); j >= 0 {
			return respelt(words, i, mendable[j]), true
		}
	}
	return nil, false
}

func respelt(words []word, i int, text string) []word {
	words = slices.Clone(words)
	words[i].text = text
	return words
}

// isSlip tells whether one letter within a word was dropped, added or swapped with the next.
// A changed letter or a changed end is too often another word: "chance", "lightly".
func isSlip(typed, right string) bool {
	i := 0
	for i < len(typed) && i < len(right) && typed[i] == right[i] {
		i++
	}
	if i == 0 || i >= len(typed) || i >= len(right) {
		return false
	}
	swapped := len(typed) == len(right) && i+1 < len(right) && typed[i] == right[i+1] && typed[i+1] == right[i] && typed[i+2:] == right[i+2:]
	return swapped || typed[i:] == right[i+1:] || typed[i+1:] == right[i:]
}
