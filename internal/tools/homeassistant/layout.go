package homeassistant

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/house"
)

const (
	unavailable = "unavailable"
	longestName = 100 // letters
)

// A Layout is a house without its states. Kept, it lets commands be understood while Home Assistant is away.
type Layout struct {
	Entities []house.Entity
	Areas    []house.Area
	LeftOut  int // exposed entities that could not be rated
}

// Exposed counts the entities that can be asked for.
func (l Layout) Exposed() (n int) {
	for _, e := range l.Entities {
		if !e.Hidden {
			n++
		}
	}
	return n
}

func (l Layout) house(states map[string]state) (*house.House, error) {
	entities := make([]house.Entity, len(l.Entities))
	for i, e := range l.Entities {
		entities[i] = withState(e, states)
	}
	return house.New(entities, l.Areas)
}

func withState(e house.Entity, states map[string]state) house.Entity {
	s, ok := states[e.ID]
	if e.State, e.Attributes = cmp.Or(s.State, "unknown"), s.Attributes; !ok {
		e.State = unavailable
	}
	return e
}

// layOut takes in each exposed entity with all that it works, exposed or not. One that is its own member,
// or has a member that is no entity id, is left out, and so is whatever contains it.
func (r registry) layOut(states map[string]state) Layout {
	var l Layout
	for _, a := range r.areas {
		l.Areas = append(l.Areas, house.Area{Name: label(a.Name), Aliases: labels(a.Aliases), Floor: label(r.floors[a.Floor])})
	}
	relays := map[string]bool{} // switches that Home Assistant shows as a lock or a cover
	for id, e := range r.entries {
		if domain := house.Domain(id); domain == "lock" || domain == "cover" {
			relays[e.Options.Wraps.ID] = true
		}
	}
	sound := map[string]bool{} // false while its members are being added
	var add func(id string) bool
	add = func(id string) bool {
		if ok, begun := sound[id]; begun || !house.IsID(id) {
			return ok
		}
		sound[id] = false
		e := r.entity(id, states[id].Attributes)
		if slices.ContainsFunc(e.Members, func(member string) bool { return !add(member) }) {
			return false
		}
		if _, exists := states[id]; !exists {
			e.Hidden = true
		}
		if relays[id] {
			e.DeviceClass = house.Entrance
		}
		l.Entities, sound[id] = append(l.Entities, e), true
		return true
	}
	for _, id := range slices.Sorted(maps.Keys(r.exposed)) {
		if _, exists := states[id]; exists && !add(id) {
			l.LeftOut++
		}
	}
	return l
}

func (r registry) entity(id string, attributes fields) house.Entity {
	name, _ := attributes["friendly_name"].(string)
	class, _ := attributes["device_class"].(string)
	e := house.Entity{
		ID: id, Name: label(name), Aliases: labels(r.entries[id].Aliases), Area: label(r.areaOf(id)),
		DeviceClass: strings.ToLower(label(class)), Members: members(id, attributes), Hidden: !r.exposed[id],
	}
	// Only Home Assistant's own scenes list their members. A Hue bridge has nothing but lights.
	if e.Domain() == "scene" && len(e.Members) == 0 && r.entries[id].Platform != "hue" {
		e.DeviceClass = house.Unrated
	}
	return e
}

// members is empty for a sensor: one that sums others up has a reading of its own, and works nothing.
func members(id string, attributes fields) (ids []string) {
	if domain := house.Domain(id); domain == "sensor" || domain == "binary_sensor" {
		return nil
	}
	for _, name := range []string{"entity_id", "group_entities"} {
		listed, isList := attributes[name].([]any)
		if !isList && attributes[name] != nil && attributes[name] != id {
			listed = []any{attributes[name]}
		}
		for _, member := range listed {
			text, _ := member.(string)
			ids = append(ids, strings.ToLower(text))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// label makes one short line of a text that others wrote.
func label(text string) string { return shortLine(text, longestName) }

func shortLine(text string, most int) string {
	letters := []rune(strings.Join(strings.Fields(text), " "))
	return string(letters[:min(len(letters), most)])
}

func labels(texts []string) (kept []string) {
	for _, text := range texts {
		if text = label(text); text != "" {
			kept = append(kept, text)
		}
	}
	slices.Sort(kept)
	return kept
}
