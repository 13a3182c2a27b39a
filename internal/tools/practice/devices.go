package practice

import (
	"cmp"
	"math"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools"
)

// stateAfter gives the state in which a service leaves a device, by action type or else by service.
var stateAfter = map[string]string{
	"turn_on": "on", "turn_off": "off", "lock": "locked", "unlock": "unlocked", "climate.turn_on": "heat",
	"alarm_arm_away": "armed_away", "alarm_arm_home": "armed_home", "alarm_arm_night": "armed_night", "alarm_disarm": "disarmed",
	"media_play": "playing", "play_media": "playing", "media_pause": "paused", "media_stop": "idle",
	"start": "cleaning", "clean_area": "cleaning", "pause": "paused", "stop": "idle", "return_to_base": "returning",
	"start_mowing": "mowing", "dock": "returning",
}

const (
	fullBrightness = 255 // Home Assistant's scale
	speedStep      = 25
	volumeStep     = 10
)

// apply does to an entity what the service would do to the device.
func apply(e *house.Entity, a approval.Action) error {
	_, service, _ := strings.Cut(a.Type, ".")
	wasOff := e.State == "off"
	if service == "toggle" {
		service = map[bool]string{true: "turn_on", false: "turn_off"}[wasOff]
	}
	if e.Domain() == "media_player" && wasOff && !strings.HasPrefix(service, "turn_") && service != "play_media" {
		return tools.Failf("The %s is off.", e.Spoken())
	}
	e.State = cmp.Or(stateAfter[a.Type], stateAfter[service], e.State)
	switch e.Domain() {
	case "light":
		applyLight(e, a.Params, wasOff)
	case "fan":
		applyFan(e, service, a.Params, wasOff)
	case "cover", "valve":
		applyPosition(e, service, a.Params)
	case "climate":
		return applyClimate(e, a.Params)
	case "media_player":
		applyMedia(e, service, a.Params)
	}
	return nil
}

func numberOr(value any, otherwise float64) float64 {
	if n, ok := house.Number(value); ok {
		return n
	}
	return otherwise
}

func applyLight(e *house.Entity, params map[string]any, wasOff bool) {
	percent := math.Round(numberOr(e.Attributes["brightness"], fullBrightness) / fullBrightness * 100)
	if step, ok := house.Number(params["brightness_step_pct"]); ok && wasOff {
		percent = step
	} else if ok {
		percent = max(percent+step, 1) // dimming never puts a light out
	}
	if percent = min(numberOr(params["brightness_pct"], percent), 100); percent <= 0 {
		e.State = "off"
		return
	}
	e.Attributes["brightness"] = math.Round(percent / 100 * fullBrightness)
	for set, replaced := range map[string]string{"color_name": "color_temp_kelvin", "color_temp_kelvin": "color_name"} {
		if params[set] != nil {
			e.Attributes[set] = params[set]
			delete(e.Attributes, replaced)
		}
	}
}

func applyFan(e *house.Entity, service string, params map[string]any, wasOff bool) {
	if service == "turn_off" {
		return
	}
	speed := numberOr(e.Attributes["percentage"], 50)
	if sign := map[string]float64{"increase_speed": 1, "decrease_speed": -1}[service]; sign != 0 {
		if wasOff {
			speed = 0
		}
		speed += sign * numberOr(params["percentage_step"], speedStep)
	}
	if speed = numberOr(params["percentage"], speed); speed <= 0 {
		e.State = "off"
		return
	}
	e.State, e.Attributes["percentage"] = "on", min(speed, 100)
}

func applyPosition(e *house.Entity, service string, params map[string]any) {
	if service == "stop_cover" {
		return
	}
	position := numberOr(params["position"], 0)
	if strings.HasPrefix(service, "open_") {
		position = 100
	}
	e.State, e.Attributes["current_position"] = map[bool]string{true: "open", false: "closed"}[position > 0], position
}

func applyClimate(e *house.Entity, params map[string]any) error {
	if mode, ok := params["hvac_mode"].(string); ok {
		e.State = mode
	}
	if step, ok := house.Number(params["temperature_step"]); ok {
		set, known := house.Number(e.Attributes["temperature"])
		if !known {
			return tools.Failf("The %s has no temperature set. Tell me which one you want.", e.Spoken())
		}
		e.Attributes["temperature"] = set + step
	} else if params["temperature"] != nil {
		e.Attributes["temperature"] = params["temperature"]
	}
	return nil
}

func applyMedia(e *house.Entity, service string, params map[string]any) {
	switch service {
	case "volume_set", "volume_up", "volume_down":
		step := numberOr(params["volume_step_pct"], volumeStep) / 100
		if service == "volume_down" {
			step = -step
		}
		level := numberOr(params["volume_level"], numberOr(e.Attributes["volume_level"], 0.5)+step)
		e.Attributes["volume_level"] = min(max(math.Round(level*100)/100, 0), 1)
	case "volume_mute":
		e.Attributes["is_volume_muted"] = params["is_volume_muted"]
	case "play_media":
		e.Attributes["media_title"] = params["media_content_id"]
	case "media_next_track":
		e.Attributes["media_track"] = numberOr(e.Attributes["media_track"], 1) + 1
	case "media_previous_track":
		e.Attributes["media_track"] = max(numberOr(e.Attributes["media_track"], 1)-1, 1)
	}
}
