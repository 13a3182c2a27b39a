package house

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/prose"
)

var (
	// Parts of words count, because ids run them together: switch.frontdoor, switch.gate2.
	entranceWord = lazy.Regexp(`door|gate|garage|lock|latch|bolt|strike|entrance|entry|opener|buzzer|barrier|hatch|portal`)
	lookalike    = lazy.Regexp(`outdoor|indoor|doorbell|gateway|irrigate|navigate|aggregate|\bclock|\bblock|adblock|sentry`)
	// A label that ends so names something beside the entrance, such as the garage light.
	appliance = lazy.Regexp(`\b(light|lighting|lamp|floodlight|led|fan|heater|heating|fridge|freezer|camera|chime|charger|radio|speaker|dehumidifier|sprinkler|blind|curtain|shade|awning|window)s?( switch| plug| \d+)?$`)
)

// The device classes that are Sotto's own.
const (
	Entrance = "entrance" // of a switch or the like that may open a way in
	Unrated  = "unrated"  // of a scene that does not tell what it works
)

var (
	relays         = []string{"switch", "input_boolean", "button", "input_button", "valve", "script", "group"}
	entranceCovers = []string{"garage", "gate", "door"}
)

// class is the device class that policy sees. A group must not hide an entrance behind its members' plain names.
func (h *House) class(e Entity) string {
	switch {
	case slices.Contains(relays, e.Domain()) && (e.isEntrance() || h.entrance[e.ID]):
		return Entrance
	case e.Domain() == "cover" && h.entrance[e.ID] && !e.isEntrance():
		return Entrance
	}
	return e.DeviceClass
}

func (e Entity) isEntrance() bool {
	if e.Domain() == "cover" {
		return slices.Contains(entranceCovers, e.DeviceClass)
	}
	return slices.Contains(relays, e.Domain()) && e.entranceLabel() != ""
}

// entranceLabel returns the first of the entity's labels that suggests a way into the house.
func (e Entity) entranceLabel() string {
	_, object, _ := strings.Cut(e.ID, ".")
	for _, label := range append([]string{e.DeviceClass, e.Name, object}, e.Aliases...) {
		label = lookalike().ReplaceAllString(phrase(label), "")
		if entranceWord().MatchString(label) && !appliance().MatchString(label) {
			return label
		}
	}
	return ""
}

// coverClass guesses the class of a cover that states none, leaning towards an entrance.
func coverClass(e Entity) string {
	label := e.entranceLabel()
	switch {
	case strings.Contains(label, "garage"):
		return "garage"
	case strings.Contains(label, "gate"):
		return "gate"
	case label != "":
		return "door"
	}
	for _, word := range slices.Backward(prose.Words(e.ID + " " + e.Name)) {
		switch class := strings.TrimSuffix(word, "s"); class {
		case "awning", "blind", "curtain", "shade", "shutter", "window":
			return class
		}
	}
	return ""
}
