package commands

import "cmp"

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
	case plain && c.state != "":
		return cmp.Or(map[string]string{
			"closed": "close", "locked": "lock", "unlocked": "unlock", "armed": "arm", "disarmed": "disarm",
			"away": "arm", "night": "arm", "home": "arm", "heat": "set",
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
	case c.verb == "max", c.size == "whole" && heading == "up":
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
		"light": setOf("brightness colour white temperature"), "fan": setOf("speed"),
		"media_player": setOf("volume"), "climate": setOf("temperature"),
	}
	adjusting = setOf("set change on start open")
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

const (
	whichColour = "Which colour?"

	brightnessStep = 20
	warmWhite      = 2700
	coolWhite      = 4000
	lowestKelvin   = 1000
)

func (c clause) lightCall(op string) call {
	params := map[string]any{}
	percent, hasLevel := c.level()
	switch heading := c.heading(); {
	case c.hasAmount && (c.unit == "kelvin" || c.unit == "" && c.amount >= lowestKelvin):
		params["color_temp_kelvin"] = c.amount
	case c.unit == "degrees" || c.hasAmount && (c.topic() == "temperature" || c.topic() == "white"):
		return call{}
	case c.about == "temperature" && c.colour == "":
		params["color_temp_kelvin"] = map[string]int{"up": warmWhite, "down": coolWhite}[heading]
	case hasLevel:
		params["brightness_pct"] = percent
	case heading != "" && c.about != "temperature" && (c.property != "colour" || c.colour != ""):
		params["brightness_step_pct"] = c.signedStep(brightnessStep)
	}
	if c.kelvin != 0 {
		params["color_temp_kelvin"] = c.kelvin
	} else if c.colour != "" {
		params["color_name"] = c.colour
	}
	switch {
	case len(params) > 0:
		return call{service: "light.turn_on", params: params}
	case c.property == "brightness" && op != "on":
		return call{missing: "How bright?"}
	case c.property != "" && c.property != "brightness", op == "change", op == "set" && (c.vague || c.verb != ""):
		return call{missing: whichColour}
	}
	return call{}
}

func (c clause) fanCall(op string) call {
	percent, hasLevel := c.level()
	switch heading := c.heading(); {
	case c.unit != "" && c.unit != "percent":
	case hasLevel:
		return do("fan.set_percentage", "percentage", percent)
	case heading != "":
		return c.stepped(map[string]string{"up": "fan.increase_speed", "down": "fan.decrease_speed"}[heading], "percentage_step")
	case op == "set" || op == "change":
		return call{missing: "To what speed?"}
	}
	return call{}
}

// stepped leaves the size of the step to the device, unless one was said.
func (c clause) stepped(service, param string) call {
	if c.hasAmount {
		return do(service, param, c.amount)
	}
	return do(service)
}

func (c clause) climateCall(op string) call {
	heading := c.heading()
	switch {
	case c.unit != "" && c.unit != "degrees":
	case c.state == "heat":
		return do("climate.set_hvac_mode", "hvac_mode", "heat")
	case c.direction == "down" && c.kind == "climate" && c.verb == "set" && !c.hasAmount && c.size == "" && c.noun == "thermostat":
		return do("climate.set_hvac_mode", "hvac_mode", "cool")
	case c.hasAmount && !c.by && (heading == "" || c.to):
		return do("climate.set_temperature", "temperature", c.amount)
	case heading != "":
		return do("climate.set_temperature", "temperature_step", c.signedStep(2))
	case op == "set" || op == "change":
		return call{missing: "To what temperature?"}
	}
	return call{}
}

func (c clause) positionCall(domain, op string) call {
	setPosition := domain + ".set_" + domain + "_position"
	switch heading := c.heading(); {
	case c.colour != "" || c.kelvin != 0 || c.unit != "" && c.unit != "percent" || c.by:
	case op != "set" && op != "change" && op != "open" && op != "close":
	case c.hasAmount && op == "close" && !c.to:
		return do(setPosition, "position", 100-c.amount)
	case c.hasAmount:
		return do(setPosition, "position", c.amount)
	case c.size == "small" || c.comparison != "" || heading == "" && op != "open" && op != "close":
		return call{missing: "How far open, in percent?"}
	case op == "open" || op == "close":
		return do(domain + "." + plainServices[domain][op])
	case domain == "cover":
		return do(map[string]string{"up": "cover.open_cover", "down": "cover.close_cover"}[heading])
	}
	return call{}
}

func (c clause) mediaCall(op string) call {
	percent, hasLevel := c.level()
	onVolume := c.property == "volume"
	switch heading := c.heading(); {
	case c.colour != "" || c.kelvin != 0 || c.unit != "" && c.unit != "percent":
	case c.title != "":
		return call{service: "media_player.play_media", params: map[string]any{"media_content_id": c.title, "media_content_type": c.titleKind}}
	case op == "mute" || op == "unmute" || onVolume && (op == "on" || op == "off"):
		return do("media_player.volume_mute", "is_volume_muted", op == "mute" || op == "off")
	case c.content && !c.hasValue() && (op == "on" || op == "off" || op == "change"):
		return do("media_player." + map[string]string{"on": "media_play", "off": "media_pause", "change": "media_next_track"}[op])
	case !adjusting[op] && op != "play":
	case hasLevel && (onVolume || c.unit == "percent" || heading != ""):
		return do("media_player.volume_set", "volume_level", percent/100)
	case heading != "":
		return c.stepped("media_player.volume_"+heading, "volume_step_pct")
	case onVolume:
		return call{missing: "To what volume?"}
	}
	return call{}
}

// stateDomains limits a question to the devices that can be in the state asked about.
var stateDomains = map[string]map[string]bool{
	"locked": setOf("lock"), "unlocked": setOf("lock"),
	"open": setOf("cover valve binary_sensor lock"), "closed": setOf("cover valve binary_sensor lock"),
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
