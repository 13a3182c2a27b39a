package commands

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/prose"
)

// secondLook forgives slips in words, a roundabout request, and talk around or within an order.
// It does so only if the result is a command for the lights, where a wrong guess costs nothing.
func (p *Parser) secondLook(first Understanding, words []word, room string, before memory) Understanding {
	mended, slipped := p.mend(words)
	plain, roundabout := direct(mended)
	terms := p.tag(plain)
	settles := func(u Understanding) bool {
		return onlyLights(u.Actions) || u.Question == whichColour && (!first.isKnown() || first.Impossible)
	}
	if slipped || roundabout {
		if u := p.understand(terms, room, before); settles(u) {
			return u
		}
	}
	for _, f := range framesOf(terms) {
		if c, ok := p.index.gist(f); ok {
			if u := p.decide([]clause{c}, room, memory{}); settles(u) {
				return u
			} else if u.Impossible && !first.isKnown() {
				first = u
			}
			break
		}
	}
	if c, ok := p.index.pared(terms); ok {
		if u := p.decide([]clause{c}, room, memory{}); settles(u) || u.Impossible && !first.isKnown() {
			return u
		}
	}
	return first
}

func onlyLights(actions []approval.Action) bool {
	return actions != nil && !slices.ContainsFunc(actions, func(a approval.Action) bool { return house.Domain(a.Type) != "light" })
}

var (
	mendable = strings.Fields(`light lights lighting brightness brighten brighter dimmer darken darker change switch turn increase decrease
		reduce lower color colour please kitchen bedroom bathroom living office purple yellow orange green blue white intensity little room down`)
	// Slips too short to tell by their letters, and words that are one letter from a mendable one and no slip.
	commonSlips = map[string]string{"tun": "turn", "trn": "turn", "tur": "turn", "dimm": "dim", "brightener": "brighter", "dime": "dim", "dimn": "dim", "teh": "the", "th": "the", "offf": "off", "ofd": "off"}
	lookalikes  = prose.Set(`chance charge lover loser lawyer lowes loving liking lining litter tern torn turf turk roam root roof rook roomy dawn darned blur blues blew
		greet greed greek greeny whine write while whole swatch snitch stitch dinner differ dipper officer colon deduce lighted lighten purpose plead`)
)

// mend corrects each unknown word that is one slip away from a mendable one.
func (p *Parser) mend(words []word) (mended []word, changed bool) {
	mended = slices.Clone(words)
	for i, w := range words {
		right := commonSlips[w.text]
		switch {
		case w.text == "of" && i > 0 && (mended[i-1].text == "turn" || mended[i-1].text == "switch" || mended[i-1].text == "shut"):
			right = "off"
		case right == "" && (len(w.text) < 4 || lookalikes[w.text]), p.tag(words[i : i+1])[0].role != unknown, p.index.byWord[stem(w.text)] != nil:
			continue
		case right == "":
			j := slices.IndexFunc(mendable, func(right string) bool { return isSlip(w.text, right) })
			if j < 0 {
				continue
			}
			right = mendable[j]
		}
		mended[i].text, changed = right, true
	}
	return mended, changed
}

// isSlip tells whether one letter after the first was dropped, added, changed or swapped with the next.
func isSlip(typed, right string) bool {
	if typed[0] != right[0] || max(len(typed)-len(right), len(right)-len(typed)) > 1 {
		return false
	}
	i := 0
	for i < len(typed) && i < len(right) && typed[i] == right[i] {
		i++
	}
	swapped := len(typed) == len(right) && i+1 < len(right) && typed[i] == right[i+1] && typed[i+1] == right[i] && typed[i+2:] == right[i+2:]
	return swapped || levenshtein.ComputeDistance(typed, right) == 1
}
