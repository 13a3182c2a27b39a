package commands

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/testkit"
)

// An intent is a row of Home Assistant's tests.
type intent struct {
	testkit.Row
	slots map[string]any
}

func (i intent) slot(name string) string {
	if i.slots[name] == nil {
		return ""
	}
	return strings.ToLower(fmt.Sprint(i.slots[name]))
}

func TestHomeAssistantIntents(t *testing.T) {
	var right tally
	for _, row := range testkit.Rows(t, "commands-home-assistant.jsonl") {
		i := intent{Row: row}
		i.slots, _ = row.Meta["slots"].(map[string]any)
		h := i.house(t)
		u := New(h, Options{}).Understand(row.Text, Context{Room: "den"})
		hit := len(u.Actions) == 1 && i.fitsService(u.Actions[0]) && i.fitsTargets(h, u.Actions[0])
		if row.Label == "HassNevermind" {
			hit = Control(row.Text) == Stop
		} else if errandOfIntent[row.Label] != "" {
			hit = len(u.Actions) == 1 && i.fitsErrand(u.Actions[0])
		}
		if right.count(row, hit); !hit {
			logMiss(t, row, u)
		}
	}
	if share := right.heldOutShare(t, "right"); share < 0.90 {
		t.Errorf("only %.1f%% are right", 100*share)
	}
}

// house furnishes the speaker's room, the row's own and one more alike, and adds the device that the row names.
func (i intent) house(t *testing.T) *house.House {
	t.Helper()
	there := cmp.Or(i.slot("area"), "annex")
	areas := []house.Area{{Name: "den"}, {Name: there, Floor: i.slot("floor")}, {Name: "loft", Floor: "top floor"}}
	entities := []house.Entity{{ID: "weather.local"}, {ID: "person.kim"}}
	for n, area := range areas {
		for _, furnishing := range strings.Fields(`light fan switch lock climate media_player valve cover/curtain cover/blind cover/window cover/shade`) {
			domain, class, _ := strings.Cut(furnishing, "/")
			entities = append(entities, house.Entity{ID: fmt.Sprintf("%s.x%s%d", domain, class, n), Area: area.Name, DeviceClass: class})
		}
	}
	domain, _ := i.Meta["name_domain"].(string)
	if class := i.slot("device_class"); class != "" && !strings.Contains("curtain blind window shade", class) && i.slot("name") == "" {
		entities = append(entities, house.Entity{ID: cmp.Or(i.slot("domain"), "cover") + ".classed", Area: there, DeviceClass: class})
	}
	if name := i.slot("name"); name != "" && !strings.Contains(i.Label, "Timer") {
		entities = append(entities, house.Entity{ID: cmp.Or(domain, i.slot("domain"), "switch") + ".named", Name: name, Area: there})
	} else if strings.Contains(i.Label, "Mower") {
		entities = append(entities, house.Entity{ID: "lawn_mower.x"})
	} else {
		entities = append(entities, house.Entity{ID: "vacuum.x"})
	}
	h, err := house.New(entities, areas)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

var servicesOfIntent = map[string]string{
	"TurnOn": "turn_on lock open_cover open_valve press", "TurnOff": "turn_off unlock close_cover close_valve", "LightSet": "turn_on",
	"GetState": "get_state", "ClimateGetTemperature": "get_state", "ClimateSetTemperature": "set_temperature",
	"FanSetSpeed": "set_percentage", "SetPosition": "set_cover_position set_valve_position", "GetWeather": "get",
	"GetCurrentDate": "date", "GetCurrentTime": "time", "SetVolume": "volume_set", "SetVolumeRelative": "volume_up volume_down",
	"MediaNext": "media_next_track", "MediaPrevious": "media_previous_track", "MediaPause": "media_pause", "MediaUnpause": "media_play",
	"MediaPlayerMute": "volume_mute", "MediaPlayerUnmute": "volume_mute", "MediaSearchAndPlay": "play_media",
	"VacuumStart": "start", "VacuumCleanArea": "clean_area", "LawnMowerDock": "dock", "LawnMowerStartMowing": "start_mowing",
}

func (i intent) fitsService(a approval.Action) bool {
	_, service, _ := strings.Cut(a.Type, ".")
	param := func(name string) string { return strings.ToLower(fmt.Sprint(a.Params[name])) }
	volume, _ := house.Number(a.Params["volume_level"])
	step := strings.TrimPrefix(service, "volume_")
	if a.Params["volume_step_pct"] != nil {
		step = map[string]string{"down": "-"}[step] + param("volume_step_pct")
	}
	got := map[string]string{
		"brightness": param("brightness_pct"), "color": param("color_name"), "percentage": param("percentage"), "position": param("position"),
		"temperature":  param(map[bool]string{true: "color_temp_kelvin", false: "temperature"}[a.Type == "light.turn_on"]),
		"volume_level": fmt.Sprintf("%.0f", volume*100), "volume_step": step, "search_query": param("media_content_id"), "state": param("state"),
	}
	for slot, value := range got {
		if want := i.slot(slot); want != "" && want != value {
			return false
		}
	}
	return slices.Contains(strings.Fields(servicesOfIntent[strings.TrimPrefix(i.Label, "Hass")]), service) &&
		(service != "volume_mute" || a.Params["is_volume_muted"] == (i.Label == "HassMediaPlayerMute"))
}

// fitsTargets wants the named device alone, or else devices of the row's domain and class in the row's place.
func (i intent) fitsTargets(h *house.House, a approval.Action) bool {
	if i.slot("name") != "" {
		return len(a.Targets) == 1 && strings.HasSuffix(a.Targets[0].ID, ".named")
	}
	if a.Type == "vacuum.clean_area" {
		return a.Params["cleaning_area_id"] == cmp.Or(i.slot("area"), "den")
	}
	return !slices.ContainsFunc(a.Targets, func(t approval.Target) bool {
		e, _ := h.Entity(t.ID)
		placed := i.slot("area")+i.slot("floor") != ""
		return placed && e.Area != cmp.Or(i.slot("area"), "annex") || strings.Contains(i.Text, " here") && e.Area != "den" ||
			cmp.Or(i.slot("domain"), e.Domain()) != e.Domain() || cmp.Or(i.slot("device_class"), e.DeviceClass) != e.DeviceClass
	})
}

var errandOfIntent = map[string]string{
	"HassStartTimer": "timer.start", "HassCancelTimer": "timer.cancel", "HassCancelAllTimers": "timer.cancel", "HassPauseTimer": "timer.pause",
	"HassUnpauseTimer": "timer.resume", "HassTimerStatus": "timer.get", "HassIncreaseTimer": "timer.change", "HassDecreaseTimer": "timer.change",
	"HassListAddItem": "todo.add_item", "HassListCompleteItem": "todo.update_item", "HassListRemoveItem": "todo.remove_item",
	"HassShoppingListAddItem": "list.add", "HassShoppingListCompleteItem": "list.complete", "HassBroadcast": "room.announce",
}

func (i intent) seconds(prefix string) (total float64) {
	for unit, length := range map[string]float64{"hours": 3600, "minutes": 60, "seconds": 1} {
		n, _ := strconv.ParseFloat(i.slot(prefix+unit), 64)
		total += n * length
	}
	if i.Label == "HassDecreaseTimer" && prefix == "" {
		return -total
	}
	return total
}

// fitsErrand wants every slot of the row, and no value that the row has not.
func (i intent) fitsErrand(a approval.Action) bool {
	text := func(name string) string {
		if a.Params[name] == nil {
			return ""
		}
		return strings.Trim(strings.ToLower(fmt.Sprint(a.Params[name])), "[]")
	}
	duration, _ := house.Number(a.Params["duration"])
	startedAs, _ := house.Number(a.Params["started_as"])
	switch {
	case a.Type != errandOfIntent[i.Label] || i.slot("conversation_command") != "":
		return false
	case house.Domain(a.Type) == "todo":
		return text("item") == i.slot("item") && a.Targets[0].ID == "todo.named"
	case house.Domain(a.Type) == "list":
		return text("items") == i.slot("item") && cmp.Or(text("list"), "shopping") == "shopping"
	case a.Type == "room.announce":
		return text("text") == i.slot("message")
	}
	all := a.Params["all"] == true
	return duration == i.seconds("") && startedAs == i.seconds("start_") && text("name") == i.slot("name") && text("area") == i.slot("area") &&
		(a.Type == "timer.get" || all == (i.Label == "HassCancelAllTimers"))
}
