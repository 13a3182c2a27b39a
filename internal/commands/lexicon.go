package commands

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sotto/sotto/internal/house"
)

// A meaning is what a phrase stands for.
type meaning struct {
	role         role
	value, about string
	devices      []*device // of a name
	areas        []string  // of a place
}

// A term is a phrase of a text, with its meaning.
type term struct {
	meaning
	text   string
	plural bool
	pause  bool
	asked  bool
}

func (t term) is(roles ...role) bool { return slices.Contains(roles, t.role) }

// length is in words.
func (t term) length() int { return strings.Count(t.text, " ") + 1 }

// A lexicon finds phrases by key. It holds every beginning of a key too, so a search ends at the first miss.
type lexicon map[string]meaning

func (l lexicon) add(phrase string, m meaning) {
	k := key(phrase)
	for i := range k {
		if _, known := l[k[:i]]; !known {
			l[k[:i]] = meaning{}
		}
	}
	l[k] = m
}

// longest returns the meaning of the longest phrase that the words begin with, and its length.
func (l lexicon) longest(words []word) (found meaning, length int) {
	k := ""
	for i, w := range words {
		k += stem(w.text)
		m, begun := l[k]
		if !begun {
			break
		}
		if m.role != unknown {
			found, length = m, i+1
		}
	}
	return found, length
}

var english = sync.OnceValue(func() lexicon {
	l := lexicon{}
	for _, c := range house.Colors {
		// "Make the light blue" is far more often said than "light blue", so the clause decides.
		if !strings.HasPrefix(c, "light") {
			for _, ending := range []string{"", "ish", "er"} {
				l.add(c+ending, meaning{role: colour, value: c})
			}
		}
	}
	for _, e := range slices.Concat(grammar, operations, values, devices) {
		value, about, _ := strings.Cut(e.value, "/")
		for phrase := range strings.SplitSeq(e.phrases, ",") {
			l.add(phrase, meaning{role: e.role, value: value, about: about})
		}
	}
	return l
})

// tag reads words as terms, longest phrase first. Among equals, the earlier lexicon wins.
func tag(words []word, lexicons ...lexicon) []term {
	var terms []term
	for len(words) > 0 {
		var best meaning
		length := 0
		for _, l := range lexicons {
			if m, n := l.longest(words); n > length && !meansEveryOne(m, words[:n]) {
				best, length = m, n
			}
		}
		length = max(length, 1)
		last := words[length-1]
		t := term{meaning: best, text: sentence(words[:length]), plural: isPlural(last), pause: words[0].pause, asked: last.asked}
		switch {
		case t.role == unknown && last.number:
			t.role = number
		case t.role == unknown && strings.Contains(t.text, ":"), t.text == "mins", t.text == "upon": // as a key, it would take "up on" too
			t.meaning = meaning{role: blocker, value: "time"}
		case t.role == verb && t.plural:
			t.meaning = meaning{role: blocker, value: "report"} // "opens" tells what something does
		}
		terms, words = append(terms, t), words[length:]
	}
	return terms
}

func isPlural(w word) bool { return stem(w.text) != strings.TrimSuffix(w.text, "'s") }

// meansEveryOne tells "the kitchen lights" from the one that is named "kitchen light".
func meansEveryOne(m meaning, said []word) bool {
	return m.role == name && m.value == generic && isPlural(said[len(said)-1])
}

// placesOf names the house's areas and floors.
func placesOf(h *house.House) lexicon {
	places, floors := lexicon{}, map[string][]string{}
	for _, area := range h.Areas() {
		for _, phrase := range append([]string{area.Name}, area.Aliases...) {
			places.add(phrase, meaning{role: place, areas: []string{area.Name}})
		}
		if area.Floor != "" {
			floors[area.Floor] = append(floors[area.Floor], area.Name)
		}
	}
	for _, floor := range slices.Sorted(maps.Keys(floors)) {
		places.add(floor, meaning{role: place, areas: slices.Concat(places[key(floor)].areas, floors[floor])})
	}
	for _, list := range sameRooms {
		names := strings.Split(list, ",")
		had := slices.IndexFunc(names, func(name string) bool { return places[key(name)].role == place })
		for _, name := range names {
			if had >= 0 && places[key(name)].role != place {
				places.add(name, places[key(names[had])])
			}
		}
	}
	return places
}
