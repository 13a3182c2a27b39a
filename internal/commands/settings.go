package commands

import (
	"maps"
	"slices"

	"github.com/sotto/sotto/approval"
)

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
	case c.state == "heat" || c.state == "cool":
		return do("climate.set_hvac_mode", "hvac_mode", c.state)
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

// mergeLooks makes one call of "red and dim", so that the lights change once.
func mergeLooks(first *approval.Action, second approval.Action) bool {
	setsColour := func(a approval.Action) bool {
		return a.Params["color_name"] != nil || a.Params["color_temp_kelvin"] != nil
	}
	if first.Type != "light.turn_on" || second.Type != first.Type || !slices.Equal(first.Targets, second.Targets) ||
		len(first.Params) != 1 || len(second.Params) != 1 || setsColour(*first) == setsColour(second) {
		return false
	}
	maps.Copy(first.Params, second.Params)
	return true
}
