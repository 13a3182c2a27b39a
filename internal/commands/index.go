package commands

import (
	"slices"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/prose"
)

// A device is an entity with the ways in which people may refer to it.
type device struct {
	house.Entity
	kinds []string
	words []string // the stems of its name, aliases, area and class
}

// An index finds devices without looking at the others, so the size of the house costs nothing.
type index struct {
	places lexicon
	names  lexicon
	titles lexicon // the names of scenes and scripts, and any others that are also plain English
	byID   map[string]*device
	byKind map[shelf][]*device
	byWord map[string][]*device
}

// A shelf is one kind of device in one area, or in the wholeHouse. anyKind holds every kind.
type shelf struct{ kind, area string }

const (
	wholeHouse = "*"
	anyKind    = ""
	// generic marks a name that is no more than a place and a kind, such as "kitchen light".
	generic = "generic"
)

func newIndex(h *house.House) *index {
	x := &index{
		places: placesOf(h), names: lexicon{}, titles: lexicon{},
		byID: map[string]*device{}, byKind: map[shelf][]*device{}, byWord: map[string][]*device{},
	}
	for _, e := range h.Entities() {
		d := &device{Entity: e, kinds: kindsOf(e), words: stems(e.Area + " " + e.DeviceClass)}
		for _, label := range append([]string{e.Name}, e.Aliases...) {
			d.words = append(d.words, stems(label)...)
			x.addName(label, d)
		}
		slices.Sort(d.words)
		d.words = slices.Compact(d.words)
		x.byID[e.ID] = d
		for _, w := range d.words {
			x.byWord[w] = append(x.byWord[w], d)
		}
		// A group answers to its name. Its members already answer to their kind.
		if len(e.Members) > 0 && !house.RunsMembers(e.Domain()) {
			continue
		}
		for _, k := range append(d.kinds, anyKind) {
			for _, s := range []shelf{{k, e.Area}, {k, wholeHouse}} {
				x.byKind[s] = append(x.byKind[s], d)
			}
		}
	}
	return x
}

func (x *index) addName(label string, d *device) {
	terms := tag(split(label), x.places, english())
	if len(terms) == 0 {
		return
	}
	m, names := meaning{role: name}, x.names
	switch {
	case house.RunsMembers(d.Domain()), len(terms) == 1 && !terms[0].is(unknown, kind, place):
		names = x.titles
	case len(terms) == 2 && terms[0].role == place && terms[1].role == kind && !terms[1].plural && d.Area != "":
		m.value = generic
	}
	if m.devices = names[key(label)].devices; !slices.Contains(m.devices, d) {
		m.devices = append(m.devices, d)
	}
	names.add(label, m)
}

var (
	kindsByDomain = map[string][]string{
		"light": {"everything"}, "fan": {"everything"}, "media_player": {"everything"}, "lock": {"door"},
		"input_boolean": {"switch"}, "input_button": {"button"}, "binary_sensor": {"sensor"}, "script": {"scene"},
		"valve": {"cover"},
	}
	kindsByClass = map[string][]string{
		"awning": {"blind"}, "blind": {"blind"}, "curtain": {"blind"}, "shade": {"blind"}, "shutter": {"blind"},
		"door": {"door"}, "garage": {"garage", "door"}, "garage_door": {"garage", "door"}, "gate": {"gate"}, "window": {"window"},
		"temperature": {"temperature"}, "humidity": {"humidity"},
	}
	// A switch or lock is also what its name ends with: the porch light, the yard gate.
	kindsByName = prose.Set("light fan door garage gate climate")
)

func kindsOf(e house.Entity) []string {
	kinds := slices.Concat([]string{e.Domain()}, kindsByDomain[e.Domain()], kindsByClass[e.DeviceClass])
	if terms := tag(split(e.Name), english()); len(terms) > 0 && (e.Domain() == "switch" || e.Domain() == "lock") {
		if head := terms[len(terms)-1]; head.role == kind && kindsByName[head.value] {
			kinds = append(kinds, head.value)
		}
	}
	slices.Sort(kinds)
	return slices.Clip(slices.Compact(kinds))
}

func (d *device) isA(kind string) bool { return kind == anyKind || slices.Contains(d.kinds, kind) }

func (d *device) hasWords(words []string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(d.words, w) })
}

// find lists the devices on a shelf that have all the words, by way of the shortest list that holds them.
func (x *index) find(s shelf, words []string) []*device {
	shortest := x.byKind[s]
	if len(words) == 0 {
		return shortest
	}
	for _, w := range words {
		if len(x.byWord[w]) < len(shortest) {
			shortest = x.byWord[w]
		}
	}
	return filter(shortest, func(d *device) bool {
		return d.isA(s.kind) && (s.area == wholeHouse || s.area == d.Area) && d.hasWords(words)
	})
}

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, one := range all {
		if keep(one) {
			kept = append(kept, one)
		}
	}
	return kept
}
