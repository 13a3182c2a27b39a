package store

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
)

// Forgotten stands where a forgotten member's name was. Nobody can have it as a name.
const Forgotten = "(forgotten)"

var wordPattern = lazy.Regexp(`[\pL\pN]+`)

// An eraser takes one member's name out of texts: "Add_Ben_to_the_household", "light.bens_lamp", "Ben's room".
// It matches whole words, in any case, and spares the longer names of those who stay.
type eraser struct {
	name   string
	words  []string
	others []string
}

func newEraser(name string, members []Member) eraser {
	e := eraser{name: name, words: wordsOf(name)}
	for _, m := range members {
		if !SameName(m.Name, name) {
			e.others = append(e.others, m.Name)
		}
	}
	return e
}

func wordsOf(text string) []string {
	words := wordPattern().FindAllString(text, -1)
	for i, word := range words {
		words[i] = foldName(word)
	}
	return words
}

func (e eraser) from(text string) string {
	words, last := wordsOf(text), len(e.words)-1
	fits := func(at int) bool {
		return at+last < len(words) && slices.Equal(words[at:at+last], e.words[:last]) &&
			(words[at+last] == e.words[last] || words[at+last] == e.words[last]+"s")
	}
	var out strings.Builder
	var places [][]int
	copied := 0
	for at := 0; at < len(words) && last >= 0; at++ {
		if !fits(at) || e.spares(words, at) {
			continue
		}
		if places == nil {
			places = wordPattern().FindAllStringIndex(text, -1)
		}
		if start := places[at][0]; !strings.HasPrefix(text[max(0, start-1):], Forgotten) {
			out.WriteString(text[copied:start] + Forgotten)
			copied = places[at+last][1]
		}
		at += last
	}
	return out.String() + text[copied:]
}

// spares reports whether the match at words[at] is, or is part of, the name of someone who stays.
func (e eraser) spares(words []string, at int) bool {
	end := at + len(e.words)
	return slices.ContainsFunc(e.others, func(name string) bool {
		other := wordsOf(name)
		for start := max(0, end-len(other)); start <= at && start+len(other) <= len(words); start++ {
			if slices.Equal(words[start:start+len(other)], other) && !slices.Equal(other, e.words) {
				return true
			}
		}
		return false
	})
}

// fromMember is for a field that holds one whole name.
func (e eraser) fromMember(member string) string {
	switch {
	case SameName(member, e.name):
		return Forgotten
	case slices.Contains(e.others, member):
		return member
	}
	return e.from(member)
}

func (e eraser) fromEntry(entry Entry) Entry {
	entry.Member, entry.Room, entry.Rule = e.fromMember(entry.Member), e.from(entry.Room), e.from(entry.Rule)
	if entry.Kind == KindSigned || entry.Kind == KindRevoked { // a Phrase; the other types are actions
		entry.Type = e.from(entry.Type)
	}
	entry.Targets = slices.Clone(entry.Targets)
	for i, target := range entry.Targets {
		entry.Targets[i] = e.from(target)
	}
	return entry
}

// fromIncident drops the member's refusals, and with them the snapshot, which shows whoever asked.
func (e eraser) fromIncident(incident *Incident) {
	before := len(incident.Refusals)
	incident.Refusals = slices.DeleteFunc(incident.Refusals, func(r Refusal) bool { return SameName(r.Member, e.name) })
	if len(incident.Refusals) < before {
		incident.Snapshot = nil
	}
	incident.Room = e.from(incident.Room)
	for i, r := range incident.Refusals {
		incident.Refusals[i].Asked = e.from(r.Asked)
	}
}
