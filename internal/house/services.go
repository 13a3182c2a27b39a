package house

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Param is one parameter of a service, with the values that it may take.
type Param struct {
	Name     string
	Kind     ParamKind
	Min, Max float64  // of a number
	Choices  []string // of a text; none means any short one
	Required bool
	InPlace  string // the parameter that this one may replace, but not join
}

// A ParamKind is the JSON type of a parameter.
type ParamKind string

// The kinds of parameter.
const (
	Numeric ParamKind = "number"
	Text    ParamKind = "string"
	Boolean ParamKind = "boolean"
)

// Colors are the CSS colour names, all known to Home Assistant, that a light may be given.
var Colors = strings.Fields(`aqua aquamarine beige blue brown chocolate coral crimson cyan darkblue darkgreen
	darkorange darkred forestgreen fuchsia gold gray green hotpink indigo ivory lavender lightblue lightgreen
	lightpink lightyellow lime limegreen magenta maroon navy olive orange pink plum purple red royalblue salmon
	silver skyblue teal turquoise violet white yellow`)

const longestText = 200

func number(name string, low, high float64) Param {
	return Param{Name: name, Kind: Numeric, Min: low, Max: high}
}

func text(name string, choices ...string) Param {
	return Param{Name: name, Kind: Text, Choices: choices}
}

func inPlaceOf(other string, p Param) Param {
	p.InPlace = other
	return p
}

func required(params ...Param) []Param {
	for i := range params {
		params[i].Required = true
	}
	return params
}

var services = func() map[string][]Param {
	all := map[string][]Param{
		"light.turn_on": {
			number("brightness_pct", 0, 100), inPlaceOf("brightness_pct", number("brightness_step_pct", -100, 100)),
			text("color_name", Colors...), inPlaceOf("color_name", number("color_temp_kelvin", 1000, 12000)),
		},
		"fan.turn_on":              {number("percentage", 0, 100)},
		"fan.set_percentage":       required(number("percentage", 0, 100)),
		"fan.increase_speed":       {number("percentage_step", 0, 100)},
		"fan.decrease_speed":       {number("percentage_step", 0, 100)},
		"cover.set_cover_position": required(number("position", 0, 100)),
		"valve.set_valve_position": required(number("position", 0, 100)),
		"climate.set_hvac_mode":    required(text("hvac_mode", "off", "heat", "cool", "heat_cool", "auto", "dry", "fan_only")),
		"media_player.volume_set":  required(number("volume_level", 0, 1)),
		"media_player.volume_mute": required(Param{Name: "is_volume_muted", Kind: Boolean}),
		"media_player.play_media":  required(text("media_content_id"), text("media_content_type")),
		"vacuum.clean_area":        required(text("cleaning_area_id")),
		"house.get_state":          {text("state"), text("attribute")},
		"weather.get":              {text("day")},
		"todo.add_item":            required(text("item")),
		"todo.remove_item":         required(text("item")),
		"todo.update_item":         required(text("item"), text("status", "completed", "needs_action")),
		"todo.get_items":           nil,
		// Home Assistant has no steps of a stated size for these: the tool adds one to the present value.
		"climate.set_temperature":  append(required(number("temperature", 5, 95)), inPlaceOf("temperature", number("temperature_step", -20, 20))),
		"media_player.volume_up":   {number("volume_step_pct", 0, 100)},
		"media_player.volume_down": {number("volume_step_pct", 0, 100)},
	}
	for domain, names := range map[string]string{
		"alarm_control_panel": "alarm_arm_away alarm_arm_home alarm_arm_night alarm_disarm",
		"button":              "press",
		"climate":             "turn_on turn_off",
		"cover":               "open_cover close_cover stop_cover",
		"fan":                 "turn_off toggle",
		"input_boolean":       "turn_on turn_off toggle",
		"input_button":        "press",
		"lawn_mower":          "start_mowing pause dock",
		"light":               "turn_off toggle",
		"lock":                "lock unlock",
		"media_player":        "turn_on turn_off media_play media_pause media_stop media_next_track media_previous_track",
		"scene":               "turn_on",
		"script":              "turn_on",
		"switch":              "turn_on turn_off toggle",
		"vacuum":              "start pause stop return_to_base",
		"valve":               "open_valve close_valve",
	} {
		for name := range strings.FieldsSeq(names) {
			all[domain+"."+name] = nil
		}
	}
	return all
}()

// Services lists the action types of a house, sorted.
func Services() []string { return slices.Sorted(maps.Keys(services)) }

// Params lists the parameters of an action type, and tells whether it is one of a house.
func Params(typ string) ([]Param, bool) {
	params, ok := services[typ]
	return params, ok
}

// check returns the value in its one accepted form, so that equal calls hash equally.
func (p Param) check(value any) (any, bool) {
	switch p.Kind {
	case Numeric:
		n, ok := Number(value)
		if n == math.Trunc(n) {
			return int(n), ok && p.Min <= n && n <= p.Max
		}
		return n, ok && p.Min <= n && n <= p.Max
	case Boolean:
		b, ok := value.(bool)
		return b, ok
	}
	s, ok := value.(string)
	if p.Choices == nil {
		return s, ok && s != "" && len(s) <= longestText
	}
	s = strings.ReplaceAll(strings.ToLower(s), " ", "")
	return s, slices.Contains(p.Choices, s)
}

// Number reads a parameter or attribute as a number, however it was decoded.
func Number(value any) (float64, bool) {
	switch v := value.(type) {
	case int:
		return float64(v), true
	case int64:
		return float64(v), true
	case uint64:
		return float64(v), true
	case float64:
		return v, true
	case json.Number:
		return Number(v.String())
	case string:
		n, err := strconv.ParseFloat(v, 64)
		return n, err == nil
	}
	return 0, false
}
