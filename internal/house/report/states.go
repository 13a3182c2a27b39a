package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/prose"
)

var stateWords = map[string]string{
	"armed_away": "armed", "armed_home": "armed for staying home", "armed_night": "armed for the night", "not_home": "away",
	"returning": "going back to its dock", "idle": "stopped", "heat": "set to heat", "cool": "set to cool",
	"heat_cool": "set to heat and cool", "auto": "on automatic", "pending": "about to change", "error": "reporting an error", "unknown": "in an unknown state",
}

// State finishes "the light is ...".
func State(e house.Entity) string {
	opens := e.Domain() == "binary_sensor" && strings.Contains(" door garage_door window opening ", " "+e.DeviceClass+" ")
	unit, _ := e.Attributes["unit_of_measurement"].(string)
	switch {
	case opens && e.State == "on":
		return "open"
	case opens && e.State == "off":
		return "closed"
	case unit != "" && e.State != "unknown" && e.State != "unavailable":
		return e.State + " " + cmp.Or(map[string]string{"%": "percent", "°C": "degrees", "°F": "degrees"}[unit], unit)
	}
	return cmp.Or(stateWords[e.State], strings.ReplaceAll(e.State, "_", " "))
}

func isIn(e house.Entity, wanted string) bool {
	state := State(e)
	switch {
	case e.State == wanted || state == wanted:
		return true
	case e.Domain() == "lock":
		return wanted == "open" && state == "unlocked" || wanted == "closed" && state == "locked"
	case wanted == "on":
		return !strings.Contains(" off unknown unavailable docked disarmed closed ", " "+e.State+" ")
	}
	return wanted == "armed" && strings.HasPrefix(state, wanted) || wanted == "off" && (e.State == "docked" || e.State == "disarmed")
}

// level finishes the sentence with the device's brightness, speed, position or setting, if it is running at one.
func level(e house.Entity) string {
	number := func(attribute string) (float64, bool) {
		n, ok := house.Number(e.Attributes[attribute])
		return n, ok && e.State != "off" && e.State != "unavailable"
	}
	if n, ok := number("brightness"); ok {
		return fmt.Sprintf("at %.0f percent", n/2.55)
	} else if n, ok := number("percentage"); ok {
		return fmt.Sprintf("at %.0f percent", n)
	} else if n, ok := number("current_position"); ok && 0 < n && n < 100 {
		return fmt.Sprintf("%.0f percent open", n)
	} else if n, ok := number("volume_level"); ok {
		return fmt.Sprintf("at %.0f percent volume", n*100)
	} else if n, ok := number("temperature"); ok && e.Domain() == "climate" {
		return fmt.Sprintf("set to %g degrees", n)
	} else if low, ok := number("target_temp_low"); ok {
		high, _ := number("target_temp_high")
		return fmt.Sprintf("set between %g and %g degrees", low, high)
	}
	return ""
}

func tint(e house.Entity) string {
	if kelvin, ok := house.Number(e.Attributes["color_temp_kelvin"]); ok && e.State == "on" {
		return fmt.Sprintf("at %.0f kelvin", kelvin)
	} else if name, ok := e.Attributes["color_name"].(string); ok && e.State == "on" {
		return strings.NewReplacer("light", "light ", "dark", "dark ").Replace(name)
	}
	return ""
}

func joined(parts ...string) string {
	var said []string
	for _, part := range parts {
		if part != "" {
			said = append(said, part)
		}
	}
	return strings.Join(said, ", ")
}

func inFull(e house.Entity) string {
	if now := e.Attributes["current_temperature"]; now != nil {
		return joined(cmp.Or(level(e), State(e)), fmt.Sprintf("and reads %v", now))
	}
	return joined(State(e), tint(e), level(e))
}

// afterChange gives the part of the state that an action was about.
func afterChange(a approval.Action, e house.Entity) string {
	_, service, _ := strings.Cut(a.Type, ".")
	has := func(param string) bool { return a.Params[param] != nil }
	var colour, amount string
	switch {
	case service == "press":
		return "pressed"
	case strings.HasSuffix(e.State, "ing") && has("position"):
		return State(e)
	case service == "volume_mute":
		return map[bool]string{true: "muted", false: "unmuted"}[e.Attributes["is_volume_muted"] == true]
	case strings.HasSuffix(service, "_track") && e.Attributes["media_track"] != nil:
		return fmt.Sprintf("on track %v", e.Attributes["media_track"])
	case service == "play_media" && e.Attributes["media_title"] != nil:
		return fmt.Sprintf("%s %v", State(e), e.Attributes["media_title"])
	case service == "set_temperature" && e.State == "off" && e.Attributes["temperature"] != nil:
		return fmt.Sprintf("set to %v degrees, but off", e.Attributes["temperature"])
	case has("color_name") || has("color_temp_kelvin"):
		colour = tint(e)
	}
	if has("brightness_pct") || has("brightness_step_pct") || has("percentage") || has("position") ||
		service == "set_temperature" || strings.HasSuffix(service, "_speed") || strings.HasPrefix(service, "volume_") {
		amount = level(e)
	}
	return cmp.Or(joined(colour, amount), State(e))
}

// reading gives the one property that a question was about.
func reading(e house.Entity, property string) string {
	value := cmp.Or(e.Attributes["current_"+property], e.Attributes[property])
	unit := map[string]string{"temperature": "degrees", "humidity": "percent humidity"}[property]
	switch {
	case unit != "" && value != nil:
		return fmt.Sprintf("at %v %s", value, unit)
	case unit != "" && e.Domain() != "sensor":
		return "not reporting its " + property
	case property == "colour" || property == "white":
		return cmp.Or(tint(e), State(e))
	}
	return cmp.Or(level(e), State(e))
}

var conditions = map[string]string{
	"partlycloudy": "partly cloudy", "clear-night": "clear", "fog": "foggy", "hail": "hailing", "lightning": "stormy",
	"lightning-rainy": "stormy", "snowy-rainy": "sleeting", "windy-variant": "windy", "exceptional": "extreme",
}

func weather(e house.Entity, later bool) string {
	if e.State == "unknown" || e.State == "unavailable" {
		return "I have no weather report."
	}
	say := "It's " + cmp.Or(conditions[e.State], e.State)
	if later {
		say = "I have no forecast. Right now it's " + cmp.Or(conditions[e.State], e.State)
	}
	if degrees := e.Attributes["temperature"]; degrees != nil {
		say += fmt.Sprintf(" and %v degrees", degrees)
	}
	if percent := e.Attributes["humidity"]; percent != nil {
		say += fmt.Sprintf(", with %v percent humidity", percent)
	}
	return say + "."
}

// Forecast words one day of a weather entity's forecast.
func Forecast(day, condition string, high, low *float64) string {
	say := prose.Capital(day) + ": " + cmp.Or(conditions[condition], condition, "no outlook")
	if high != nil {
		say += fmt.Sprintf(", with a high of %.0f degrees", *high)
	}
	if low != nil {
		say += fmt.Sprintf(", and a low of %.0f", *low)
	}
	return say + "."
}
