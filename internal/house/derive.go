package house

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

// CommonRooms are the places that most homes call by the same name.
var CommonRooms = []string{
	"attic", "back yard", "backyard", "balcony", "basement", "bathroom", "bedroom", "cellar", "closet",
	"conservatory", "corridor", "deck", "den", "dining room", "drawing room", "driveway", "family room", "foyer",
	"front yard", "garage", "garden", "guest room", "gym", "hall", "hallway", "kitchen", "landing", "laundry",
	"laundry room", "library", "living room", "loft", "lounge", "master bedroom", "nursery", "office", "pantry",
	"patio", "playroom", "porch", "shed", "sitting room", "stairs", "study", "terrace", "toilet",
	"utility room", "washroom", "workshop", "yard",
}

var nouns = map[string]string{
	"alarm_control_panel": "alarm", "binary_sensor": "sensor", "climate": "thermostat", "input_boolean": "switch",
	"input_button": "button", "lawn_mower": "mower", "media_player": "media player",
}

// Noun is what people call a device of this domain.
func Noun(domain string) string { return cmp.Or(nouns[domain], domain) }

var restingStates = map[string]string{
	"alarm_control_panel": "disarmed", "binary_sensor": "off", "climate": "off", "cover": "closed", "fan": "off",
	"input_boolean": "off", "lawn_mower": "docked", "light": "off", "lock": "locked", "media_player": "off",
	"switch": "off", "vacuum": "docked", "valve": "closed",
}

// complete gives every entity a name and a state, and an area and class where its id tells them.
func (h *House) complete(listed []Area) {
	spelling := map[string]string{} // from an area's words to its first spelling
	add := func(area Area) string {
		key := phrase(area.Name)
		if _, known := spelling[key]; !known && key != "" {
			spelling[key] = area.Name
			h.areas = append(h.areas, area)
			for _, alias := range area.Aliases {
				spelling[phrase(alias)] = cmp.Or(spelling[phrase(alias)], area.Name)
			}
		}
		return spelling[key]
	}
	for _, area := range listed {
		add(area)
	}
	for _, e := range h.entities {
		add(Area{Name: strings.ReplaceAll(e.Area, "_", " ")})
	}
	for i := range h.entities {
		e := &h.entities[i]
		_, object, _ := strings.Cut(e.ID, ".")
		object = phrase(object)
		e.Area = add(Area{Name: cmp.Or(e.Area, areaIn(object, spelling))})
		e.Name = cmp.Or(e.Name, object, e.ID)
		if phrase(e.Name) == phrase(e.Area) && !RunsMembers(e.Domain()) {
			e.Name += " " + Noun(e.Domain())
		}
		if e.Domain() == "cover" && e.DeviceClass == "" {
			e.DeviceClass = coverClass(*e)
		}
		e.State = cmp.Or(e.State, restingStates[e.Domain()], "unknown")
	}
}

// areaIn finds the longest area that begins or ends an id.
func areaIn(object string, known map[string]string) string {
	parts := strings.Fields(object)
	for n := len(parts); n > 0; n-- {
		for _, part := range [][]string{parts[:n], parts[len(parts)-n:]} {
			if name := strings.Join(part, " "); known[name] != "" || slices.Contains(CommonRooms, name) {
				return name
			}
		}
	}
	return ""
}

func phrase(text string) string { return strings.Join(prose.Words(text), " ") }
