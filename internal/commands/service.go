package commands

import (
	"cmp"

	"github.com/sotto/sotto/internal/prose"
)

// A call is a service with its parameters, or the question to ask when a value is missing.
type call struct {
	service string
	params  map[string]any
	missing string
}

func do(service string, params ...any) call {
	c := call{service: service}
	if len(params) > 0 {
		c.params = map[string]any{params[0].(string): params[1]}
	}
	return c
}

func (c call) possible() bool { return c.service != "" || c.missing != "" }

// plainServices gives, for each domain, the service of each operation that takes no value.
// On and off mean nothing for a lock or a cover: guessing wrong would open the house.
var plainServices = map[string]map[string]string{
	"light":         {"on": "turn_on", "start": "turn_on", "open": "turn_on", "off": "turn_off", "stop": "turn_off", "close": "turn_off", "toggle": "toggle"},
	"fan":           onOff,
	"switch":        onOff,
	"input_boolean": onOff,
	"climate":       {"on": "turn_on", "start": "turn_on", "off": "turn_off", "stop": "turn_off"},
	"cover":         {"open": "open_cover", "close": "close_cover", "stop": "stop_cover"},
	"valve":         {"open": "open_valve", "on": "open_valve", "close": "close_valve", "off": "close_valve"},
	"lock":          {"lock": "lock", "unlock": "unlock", "open": "unlock"},
	"button":        {"press": "press", "set": "press", "start": "press"},
	"input_button":  {"press": "press", "set": "press", "start": "press"},
	"scene":         running,
	"script":        running,
	"vacuum":        {"on": "start", "start": "start", "clean": "start", "play": "start", "pause": "pause", "stop": "stop", "off": "return_to_base", "dock": "return_to_base"},
	"lawn_mower":    {"on": "start_mowing", "start": "start_mowing", "mow": "start_mowing", "pause": "pause", "stop": "dock", "off": "dock", "dock": "dock"},
	"media_player": {
		"on": "turn_on", "off": "turn_off", "play": "media_play", "start": "media_play", "pause": "media_pause",
		"stop": "media_stop", "next": "media_next_track", "previous": "media_previous_track",
	},
	"alarm_control_panel": {"arm": "alarm_arm_away", "on": "alarm_arm_away", "set": "alarm_arm_away", "disarm": "alarm_disarm", "off": "alarm_disarm"},
}

var (
	onOff   = map[string]string{"on": "turn_on", "start": "turn_on", "off": "turn_off", "stop": "turn_off", "toggle": "toggle"}
	running = map[string]string{"on": "turn_on", "start": "turn_on", "set": "turn_on", "change": "turn_on"}
	// What each domain has to set, besides the unnamed.
	topics = map[string]map[string]bool{
		"light": prose.Set("brightness colour white temperature"), "fan": prose.Set("speed"),
		"media_player": prose.Set("volume"), "climate": prose.Set("temperature"),
	}
	adjusting = prose.Set("set change on start open")
)

// callFor says what a clause asks of a device of this domain.
func (c clause) callFor(domain string) call {
	if c.query {
		return c.stateCall(domain)
	}
	if c.topic() != "" && !topics[domain][c.topic()] {
		return call{}
	}
	op := c.operation()
	if op == "set" && !c.isSetting() && !c.hasValue() && !c.vague && c.verb == "set" && c.property+c.state == "" ||
		c.said == "draw" && c.kind != "blind" && c.named == nil {
		return call{}
	}
	if special := c.valueCall(domain, op); special.possible() {
		return special
	}
	describesOnly := domain == "light" && op == "off" && !c.hasAmount // "turn off the red light"
	if service := plainServices[domain][op]; service != "" && (!c.hasValue() || describesOnly) && c.title == "" {
		return do(domain + "." + service)
	}
	return call{}
}

func (c clause) valueCall(domain, op string) call {
	switch {
	case domain == "media_player":
		return c.mediaCall(op)
	case domain == "alarm_control_panel" && op == "arm" && (c.state == "home" || c.state == "night"):
		return do("alarm_control_panel.alarm_arm_" + c.state)
	case domain == "cover" || domain == "valve":
		return c.positionCall(domain, op)
	case !adjusting[op]:
		return call{}
	case domain == "light":
		return c.lightCall(op)
	case c.colour != "" || c.kelvin != 0:
		return call{}
	case domain == "fan":
		return c.fanCall(op)
	case domain == "climate":
		return c.climateCall(op)
	}
	return call{}
}

// stateDomains limits a question to the devices that can be in the state asked about.
var stateDomains = map[string]map[string]bool{
	"locked": prose.Set("lock"), "unlocked": prose.Set("lock"),
	"open": prose.Set("cover valve binary_sensor lock"), "closed": prose.Set("cover valve binary_sensor lock"),
}

func (c clause) stateCall(domain string) call {
	wanted := cmp.Or(c.state, map[string]string{"on": "on", "off": "off", "up": "open", "down": "closed"}[c.particle])
	switch {
	case stateDomains[wanted] != nil && !stateDomains[wanted][domain], c.hasAmount && c.named == nil:
		return call{}
	case domain == "weather":
		return do("weather.get")
	case c.topic() != "":
		return do("house.get_state", "attribute", c.topic())
	case wanted != "":
		return do("house.get_state", "state", wanted)
	}
	return do("house.get_state")
}
