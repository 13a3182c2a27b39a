package commands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/prose"
)

var (
	kindOfTopic = map[string]string{
		"brightness": "light", "colour": "light", "white": "light", "volume": "media_player", "speed": "fan",
		"temperature": "climate", "humidity": "climate",
	}
	kindOfVerb = map[string]string{
		"lock": "lock", "unlock": "lock", "arm": "alarm_control_panel", "disarm": "alarm_control_panel",
		"pause": "media_player", "play": "media_player", "next": "media_player", "previous": "media_player",
		"mute": "media_player", "unmute": "media_player", "clean": "vacuum", "mow": "lawn_mower",
	}
	// "The light" means all of a room's lights; "the door" or "the plug" means just one.
	collective = prose.Set("light blind fan everything")
	// These serve the whole house, whatever room they stand in.
	roaming = prose.Set("vacuum lawn_mower")
)

// impliedKinds lists what a clause may be about when it names no kind, likeliest first.
func (c clause) impliedKinds() []string {
	op, topic := c.operation(), c.topic()
	switch {
	case c.kind != anyKind || c.named != nil:
		return []string{c.kind}
	case c.query && kindOfTopic[topic] == "climate":
		return []string{"climate", topic}
	case c.colour != "" && (c.verb+c.property != "" || c.namesPlace() || c.polite), c.kelvin != 0, c.amount >= lowestKelvin:
		return []string{"light"}
	case topic != "":
		return []string{kindOfTopic[topic]}
	case c.unit == "degrees":
		return []string{"climate"}
	case c.words != nil || c.query:
		return []string{kindOfVerb[op]}
	case kindOfVerb[op] != "":
		return []string{kindOfVerb[op]}
	case op == "dock":
		return []string{"vacuum", "lawn_mower"}
	case c.places != nil && (op == "open" || op == "close"):
		return []string{"garage", "gate"}
	case c.namesPlace() && (op == "on" || op == "off" || c.unit == "percent"):
		return []string{"light"}
	}
	return nil
}

// A resolution is the devices that a clause means, or what to ask about them.
type resolution struct {
	devices    []*device
	choices    []*device
	question   string
	impossible bool
}

const mostChoices = 3

func (x *index) resolve(c clause, room string) resolution {
	kinds := c.impliedKinds()
	if len(kinds) == 0 || kinds[0] == anyKind && c.named == nil && c.words == nil {
		if op := c.operation(); c.isSwitching() && (op == "on" || op == "off" || c.pronoun && c.hasValue()) {
			return resolution{question: "Which device?"}
		}
		return resolution{}
	}
	var unable []*device
	for _, c.kind = range kinds {
		found, local := x.candidates(c, room)
		if able := c.able(found, !local && !c.meansMany()); len(able) > 0 {
			return c.choose(able, local)
		}
		unable = append(unable, found[:min(len(found), 1)]...)
	}
	c.kind = kinds[0]
	return c.explainNone(unable)
}

// candidates finds the devices that fit the words. They are local if a place, or this room, picked them.
func (x *index) candidates(c clause, room string) (found []*device, local bool) {
	areas := x.places[key(room)].areas
	if c.places != nil {
		areas = nil
		for _, p := range c.places {
			areas = append(areas, p.areas...)
		}
	}
	if c.named != nil {
		if named := filter(c.named, func(d *device) bool { return d.isA(c.kind) && d.hasWords(c.words) }); named != nil {
			return pickNamed(c, named, areas), false
		}
		c.words = slices.Concat(c.words, stems(c.nameText)) // "the front door light"
	}
	if exact := slices.Concat(c.words, c.hints); c.kind == "media_player" && c.hints != nil && x.find(shelf{c.kind, wholeHouse}, exact) != nil {
		c.words = exact // the TV next door, rather than the speaker in here
	}
	wholly := c.scope == "everywhere" || c.scope == "" && (c.all || c.plural && (c.kind == "door" || c.kind == "lock" || c.query && c.kind == "window"))
	if roaming[c.kind] || wholly && c.places == nil {
		return c.narrow(x.find(shelf{c.kind, wholeHouse}, c.words)), false
	}
	for _, area := range areas {
		found = append(found, x.find(shelf{c.kind, area}, c.words)...)
	}
	found = c.narrow(found)
	switch {
	case c.places == nil && c.scope == "" && (c.able(found, true) == nil || c.kind == "door" || c.kind == "lock"):
		// Doors are between rooms, so the room that one is listed in picks nothing.
		return c.narrow(x.find(shelf{c.kind, wholeHouse}, c.words)), false
	case found != nil:
		return found, true
	case c.kind == "climate":
		return x.find(shelf{c.kind, ""}, c.words), false // one without an area serves them all
	case len(c.places) == 1:
		return x.find(shelf{c.kind, wholeHouse}, slices.Concat(c.words, stems(c.places[0].text))), true
	}
	return nil, true
}

// pickNamed chooses among devices of one name by the place that was said, or else by this room.
func pickNamed(c clause, named []*device, areas []string) []*device {
	there := filter(named, func(d *device) bool { return slices.Contains(areas, d.Area) })
	switch {
	case named[0].Domain() == "person": // "is Kim in the kitchen" asks where she is
	case there != nil && (c.places != nil || !c.all && sameName(named)):
		return there
	case c.places != nil:
		return filter(named, func(d *device) bool { return d.Area == "" || roaming[d.Domain()] })
	}
	return named
}

func sameName(devices []*device) bool {
	return !slices.ContainsFunc(devices, func(d *device) bool { return !strings.EqualFold(d.Name, devices[0].Name) })
}

func (c clause) narrow(found []*device) []*device {
	for _, hint := range c.hints {
		if fewer := filter(found, func(d *device) bool { return slices.Contains(d.words, hint) }); fewer != nil {
			found = fewer
		}
	}
	return found
}

// able keeps the devices that can do what is asked. If few are wanted, it stops once there are too many to name.
func (c clause) able(found []*device, few bool) []*device {
	var able []*device
	possible := map[string]bool{"group": true}
	for _, d := range found {
		if _, asked := possible[d.Domain()]; !asked {
			possible[d.Domain()] = c.callFor(d.Domain()).possible()
		}
		if possible[d.Domain()] {
			able = append(able, d)
		}
		if few && len(able) > mostChoices {
			break
		}
	}
	return able
}

func (c clause) meansMany() bool {
	return c.all || c.scope == "everywhere" || c.plural && (c.query || c.words != nil || c.named != nil || c.kind == "door" || c.kind == "lock")
}

func (c clause) choose(able []*device, local bool) resolution {
	// "Open" reaches a lock only when nothing else fits what was said in so many words.
	if others := filter(able, func(d *device) bool { return d.Domain() != "lock" }); others != nil && (c.meansMany() || c.named != nil) &&
		(c.operation() == "open" || c.state == "open" || c.state == "closed") {
		able = others
	}
	several := c.plural || c.query || len(c.places) > 1 || c.topic() == "volume" && c.places != nil ||
		collective[c.kind] && c.words == nil && (c.noun == "" || c.noun == c.kind || c.noun == "lighting" || c.kind == "blind")
	if len(able) == 1 || c.meansMany() || local && several {
		return resolution{devices: able}
	}
	if len(able) > mostChoices {
		return resolution{question: "Which " + c.thing() + "?"}
	}
	names := make([]string, len(able))
	for i, d := range able {
		if names[i] = "the " + d.Spoken(); d.Area != "" && sameName(able) {
			names[i] += " in the " + strings.ToLower(d.Area)
		}
	}
	return resolution{choices: able, question: "Which one: " + prose.List(names, "or") + "?"}
}

// thing is what the clause calls its device.
func (c clause) thing() string {
	if c.noun != "" && !c.content {
		return stem(c.noun)
	}
	return cmp.Or(c.nameText, house.Noun(c.kind), "device")
}

// explainNone says that no device fits, if the clause was plainly meant for one. Otherwise it is left to the conversation.
func (c clause) explainNone(unable []*device) resolution {
	op := c.operation()
	switched := c.isSwitching() && c.particle != "" && (op == "on" || op == "off")
	saidKind := c.noun != "" && !c.content && c.kind != "scene"
	switch {
	case c.kind == "alarm_control_panel" && op != "arm" && op != "disarm", op == "" && !c.query, c.kind == "person", c.kind == "weather":
		return resolution{}
	case len(unable) > 0:
		if c.query || c.said == "draw" || !switched && !verbFirst[op] && op != "on" && op != "off" {
			return resolution{}
		}
		return resolution{question: fmt.Sprintf("I can't do that with the %s. What should I do with it?", unable[0].Spoken())}
	case c.words != nil && (c.query && c.state+c.particle == "" || !saidKind && !switched && c.kind != "lock" && c.topic() != "brightness"):
		return resolution{}
	case c.words != nil && c.verb == "set" && c.particle == "" && !c.hasValue(), c.words != nil && c.kind == "media_player" && !switched:
		return resolution{}
	}
	sought := c.thing()
	if c.words != nil {
		sought = "such " + sought
	}
	if c.places != nil && !roaming[c.kind] {
		sought += " in the " + c.places[0].text
	} else if c.scope == "here" && !roaming[c.kind] {
		sought += " in here"
	}
	return resolution{question: fmt.Sprintf("I know of no %s. Which device do you mean?", sought), impossible: true}
}
