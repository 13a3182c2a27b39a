package homeassistant

import (
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/sotto/sotto/internal/house"
)

// statesAfter lists the states that show a service at work. A cover or vacuum under way is enough; a lock is not.
var statesAfter = map[string]string{
	"turn_off": "off standby", "lock": "locked", "unlock": "unlocked open",
	"alarm_arm_away": "armed_away arming", "alarm_arm_home": "armed_home arming", "alarm_arm_night": "armed_night arming",
	"alarm_disarm": "disarmed", "open_cover": "open opening", "close_cover": "closed closing", "stop_cover": "open closed",
	"open_valve": "open opening", "close_valve": "closed closing",
	"media_play": "playing buffering", "play_media": "playing buffering", "media_pause": "paused idle",
	"media_stop": "idle paused off standby on", "start": "cleaning", "clean_area": "cleaning", "pause": "paused idle docked",
	"stop": "idle docked paused", "return_to_base": "returning docked", "start_mowing": "mowing", "dock": "returning docked",
}

// settings gives, for a parameter, the attribute that shows it, that one's scale, and how far a device may round.
var settings = map[string]struct {
	attribute   string
	scale, play float64
}{
	"brightness_pct": {"brightness", fullBrightness / 100.0, 3}, "color_temp_kelvin": {"color_temp_kelvin", 1, 200},
	"percentage": {"percentage", 1, 34}, "position": {"current_position", 1, 10}, "volume_level": {"volume_level", 1, 0.02},
	"temperature": {"temperature", 1, 0.5}, "target_temp_low": {"target_temp_low", 1, 0.5}, "target_temp_high": {"target_temp_high", 1, 0.5},
}

// steps gives the attribute that a service moves by a step of unknown size, and the end at which it can move no more.
var steps = map[string]struct {
	attribute string
	end       float64
}{
	"increase_speed": {"percentage", 100}, "decrease_speed": {"percentage", 0},
	"volume_up": {"volume_level", 1}, "volume_down": {"volume_level", 0},
}

// tookEffect tells whether an entity now shows what the call asked for.
func tookEffect(c serviceCall, before, now house.Entity) bool {
	switch {
	case c.service == "press" || c.domain == "scene": // the state is the time of the last use
		return now.State != before.State && now.State != unavailable
	case now.State == unavailable || now.State == "unknown":
		return false
	case c.domain == "script":
		return moved("last_triggered", before, now)
	case statesAfter[c.service] != "":
		return slices.Contains(strings.Fields(statesAfter[c.service]), now.State)
	case strings.HasSuffix(c.service, "_track"):
		return moved("media_title", before, now) || moved("media_track", before, now) || moved("media_position", before, now)
	case strings.HasSuffix(c.service, "_position") && (now.State == "opening" || now.State == "closing"):
		return true
	}
	switch c.service {
	case "toggle":
		return now.State != before.State
	case "set_hvac_mode":
		return now.State == c.data["hvac_mode"]
	case "volume_mute":
		return now.Attributes["is_volume_muted"] == c.data["is_volume_muted"]
	case "turn_on", "set_percentage":
		step, _ := house.Number(c.data["brightness_step_pct"])
		if isZero(c.data["brightness_pct"]) || isZero(c.data["percentage"]) || step < 0 && before.State == "off" {
			return now.State == "off"
		}
		if now.State == "off" || step != 0 && !stepped("brightness", map[bool]float64{true: fullBrightness}[step > 0], before, now) {
			return false
		}
	}
	if step, ok := steps[c.service]; ok {
		return stepped(step.attribute, step.end, before, now)
	}
	return hasSettings(c, now)
}

func hasSettings(c serviceCall, now house.Entity) bool {
	for param, s := range settings {
		wanted, asked := house.Number(c.data[param])
		has, known := house.Number(now.Attributes[s.attribute])
		if param == "color_temp_kelvin" && asked {
			low, _ := house.Number(now.Attributes["min_color_temp_kelvin"])
			if high, ranged := house.Number(now.Attributes["max_color_temp_kelvin"]); ranged {
				wanted = min(max(wanted, low), high)
			} else if now.Attributes["hs_color"] != nil {
				continue // it mixes its whites from colours, and cannot tell which one it shows
			}
		}
		if asked && (!known || math.Abs(has/s.scale-wanted) > s.play) {
			return false
		}
	}
	name, asked := c.data["color_name"].(string)
	return !asked || showsColour(now, name)
}

func isZero(value any) bool {
	n, ok := house.Number(value)
	return ok && n == 0
}

func moved(attribute string, before, now house.Entity) bool {
	was, is := before.Attributes[attribute], now.Attributes[attribute]
	switch is.(type) {
	case string, float64:
		return is != was
	}
	return false
}

func stepped(attribute string, end float64, before, now house.Entity) bool {
	level, known := house.Number(now.Attributes[attribute])
	return moved(attribute, before, now) || now.State != before.State || known && math.Abs(level-end) <= 0.001 ||
		known && attribute == "brightness" && end == 0 && level < fullBrightness/50.0
}

// showsColour compares at full brightness, and loosely: each lamp has a gamut of its own.
func showsColour(e house.Entity, name string) bool {
	const play = 0.4
	shown, _ := e.Attributes["rgb_color"].([]any)
	if len(shown) != 3 {
		return false
	}
	c := colornames.Map[name]
	wanted, has := []float64{float64(c.R), float64(c.G), float64(c.B)}, make([]float64, 3)
	for i := range has {
		has[i], _ = house.Number(shown[i])
	}
	for i := range has {
		if math.Abs(has[i]/max(slices.Max(has), 1)-wanted[i]/max(slices.Max(wanted), 1)) > play {
			return false
		}
	}
	return true
}

// withColourName names the colour that a light was seen to take, since Home Assistant keeps only numbers.
func withColourName(e house.Entity, c serviceCall) house.Entity {
	if name := c.data["color_name"]; name != nil {
		e.Attributes = maps.Clone(e.Attributes)
		e.Attributes["color_name"] = name
		delete(e.Attributes, "color_temp_kelvin")
	}
	return e
}
