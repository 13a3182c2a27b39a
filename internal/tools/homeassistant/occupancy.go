package homeassistant

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/lazy"
)

// Occupancy is what an area's sensors tell.
type Occupancy int

// A plain occupancy sensor cannot tell the speaker from anyone else. A head count can, and so can one named for guests.
const (
	NoSign Occupancy = iota
	Somebody
	Others
)

var (
	headCount = lazy.Regexp(`\b(people|persons|occupants|(person|occupant|occupancy|target) count)\b`)
	company   = lazy.Regexp(`\b(guests|visitors|others|company)\b`)
)

// Occupancy reads the exposed sensors of the area that has a room's name, or that name as an alias.
func (h *House) Occupancy(room string) (most Occupancy) {
	now := h.Snapshot()
	is := func(name string) bool { return strings.EqualFold(name, strings.ReplaceAll(room, "_", " ")) }
	i := slices.IndexFunc(now.Areas(), func(a house.Area) bool { return is(a.Name) || slices.ContainsFunc(a.Aliases, is) })
	if i < 0 {
		return NoSign
	}
	for _, e := range now.Entities() {
		if e.Area == now.Areas()[i].Name {
			most = max(most, occupancy(e))
		}
	}
	return most
}

func occupancy(e house.Entity) Occupancy {
	count, counted := house.Number(e.State)
	unit, _ := e.Attributes["unit_of_measurement"].(string)
	switch name := strings.ToLower(e.Name + " " + unit); {
	case e.Domain() == "sensor" && counted && count >= 1 && headCount().MatchString(name):
		return Occupancy(min(count, float64(Others)))
	case e.Domain() != "binary_sensor" || e.State != "on" || e.DeviceClass != "occupancy" && e.DeviceClass != "presence":
		return NoSign
	case company().MatchString(name):
		return Others
	}
	return Somebody
}
