package commands

import "cmp"

// A change is what is to be done, or asked.
type change struct {
	query      bool
	verb       string
	said       string // the first verb, as said
	particle   string
	state      string
	direction  string // up or down, from an adjective
	comparison string
	size       string
	about      string // the property that a verb or adjective implies
	property   string // the property that was named
	colour     string
	kelvin     float64
	vague      bool
	amount     float64
	hasAmount  bool
	unit       string
	by         bool   // the amount is a step
	to         bool   // the amount is where to end
	title      string // what to play
	titleKind  string
}

// isSwitching tells a verb that only devices take: "turn it off", but not "take it off".
func (c change) isSwitching() bool {
	return c.said == "turn" || c.said == "switch" || c.said == "power"
}

// isSetting tells a verb that means something with no value after it: "set the alarm", but not "move the alarm".
func (c change) isSetting() bool {
	return c.isSwitching() || c.said == "set" || c.said == "push" || c.said == "go"
}

func (c change) topic() string { return cmp.Or(c.property, c.about) }

// heading is up, down, or empty.
func (c change) heading() string {
	heading := c.direction
	for _, said := range []string{c.verb, c.particle} {
		if heading == "" && (said == "up" || said == "down") && c.verb != "power" && c.verb != "on" {
			heading = said
		}
	}
	switch {
	case c.comparison == "less" && c.direction != "":
		return map[string]string{"up": "down", "down": "up"}[heading]
	case heading == "":
		return map[string]string{"more": "up", "less": "down"}[c.comparison]
	}
	return heading
}

// operation combines verb, particle and state into one word.
func (c change) operation() string {
	plain := c.verb == "" || c.verb == "set" || c.verb == "change"
	switch {
	case c.verb == "power":
		return map[string]string{"on": "on", "up": "on", "": "on", "off": "off", "down": "off"}[c.particle]
	case c.particle == "off" && (plain || c.verb == "close" || c.verb == "off" || c.verb == "stop"):
		return "off"
	case c.particle == "off":
		return "contradiction"
	case c.verb == "close" && c.particle == "down":
		return "off"
	case c.said == "cut" && (c.particle == "down" || c.hasAmount):
		return "set"
	case plain && c.state != "":
		return cmp.Or(map[string]string{
			"closed": "close", "locked": "lock", "unlocked": "unlock", "armed": "arm", "disarmed": "disarm",
			"away": "arm", "night": "arm", "home": "arm", "heat": "set", "cool": "set",
		}[c.state], c.state)
	case c.verb == "max" || c.verb == "min" || (plain || c.verb == "up" || c.verb == "down") && c.hasValue():
		return "set"
	case plain && c.particle == "on":
		return "on"
	}
	return c.verb
}

func (c change) hasValue() bool {
	return c.hasAmount || c.heading() != "" || c.colour != "" || c.kelvin != 0
}

// level is the percentage to end at, if one was given.
func (c change) level() (percent float64, given bool) {
	heading := c.heading()
	switch {
	case c.verb == "max", c.size == "whole" && (heading == "up" || heading == "" && c.particle == "on" && !c.hasAmount):
		return 100, true
	case c.verb == "min", c.size == "whole" && heading == "down":
		return 1, true
	case !c.hasAmount || c.by || heading != "" && !c.to:
		return 0, false
	case c.unit == "" && c.amount <= 10 && (heading != "" || c.topic() == "volume"):
		return c.amount * 10, true // "up to eight" is out of ten
	}
	return c.amount, true
}

// step is the size of a change up or down.
func (c change) step(usual float64) float64 {
	switch {
	case c.hasAmount && c.unit == "" && c.amount <= 5 && usual == brightnessStep:
		return c.amount * 10 // "down two" counts notches
	case c.hasAmount:
		return c.amount
	case c.size == "small":
		return usual / 2
	case c.size == "large":
		return usual * 2
	}
	return usual
}

func (c change) signedStep(usual float64) float64 {
	if c.heading() == "down" {
		return -c.step(usual)
	}
	return c.step(usual)
}
