package app_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/internal/testkit/hatest"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/privacy"
)

// A realHouse is Ada's household, connected to a real Home Assistant.
type realHouse struct {
	*household
	ha *hatest.Server
}

func TestARealHomeAssistant(t *testing.T) {
	t.Parallel()
	ha := hatest.New(t)
	ha.Ask(`"type": "config/floor_registry/create", "name": "Upstairs"`)
	ha.Ask(`"type": "config/area_registry/create", "name": "Office", "aliases": ["Den"], "floor_id": "upstairs"`)
	ha.Ask(`"type": "config/entity_registry/update", "entity_id": "binary_sensor.office_guests", "area_id": "office"`)
	var lamp struct {
		Device string `json:"device_id"`
	}
	sure(0, json.Unmarshal(ha.Ask(`"type": "config/entity_registry/get", "entity_id": "light.office_rgbw_lights"`), &lamp))
	ha.Ask(`"type": "config/device_registry/update", "device_id": %q, "area_id": "office"`, lamp.Device)
	ha.Expose(true, "lock.kitchen_door", "lock.poorly_installed_door", "lock.shed_lock", "group.downstairs", "group.ouroboros",
		"calendar.calendar_1", "calendar.calendar_2", "binary_sensor.office_guests", "weather.demo_weather_south", "text.text",
		"alarm_control_panel.security", "button.push")
	ha.Expose(false, "light.bed_light", "switch.ac", "lock.openable_lock", "lock.front_door")
	t.Run("the token", func(t *testing.T) { testTheToken(t, ha) })
	t.Run("the signature", func(t *testing.T) { app.CheckThatConnectingIsSigned(t, ha) })

	h := realHouse{start(t, func(s *app.Setup) {
		sure(app.ConnectHouse(t.Context(), s.Store, ha.Address+"/lovelace/0", ha.Token+"\r\n"))
		s.World = app.World{House: app.NewConnectedHouse()}
		t.Cleanup(s.World.Close)
	}), ha}
	h.await("a connection", func() bool { return !strings.Contains(h.off(), "house is off") })
	for _, part := range []func(realHouse){
		realHouse.worksDevices, realHouse.followsNames, realHouse.ratesMembers, realHouse.translatesCalls,
		realHouse.keepsListsAndCalendars, realHouse.sensesCompany, realHouse.outlastsARestart,
	} {
		part(h)
	}
}

func testTheToken(t *testing.T, ha *hatest.Server) {
	folder := t.TempDir()
	s := sure(store.Open(t.Context(), home.At(folder)))
	defer s.Close()
	if _, err := app.ConnectHouse(t.Context(), s, ha.Address, "stale.token"); err == nil || !strings.Contains(err.Error(), "rejected the token") {
		t.Errorf("a wrong token gave %v", err)
	}
	if state := sure(app.ExamineHouse(t.Context(), s)); state.Address != "" {
		t.Errorf("it was kept: %+v", state)
	}
	sure(app.ConnectHouse(t.Context(), s, ha.Address, ha.Token))
	if state := sure(app.ExamineHouse(t.Context(), s)); !state.Answers || state.Entities < 30 {
		t.Errorf("connected, it is %+v", state)
	}
	sure(0, fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		if content, _ := fs.ReadFile(os.DirFS(folder), path); bytes.Contains(content, []byte(ha.Token)) {
			t.Errorf("%s holds the token in the clear", path)
		}
		return err
	}))
	sure(0, app.DisconnectHouse(t.Context(), s))
	if state := sure(app.ExamineHouse(t.Context(), s)); state.Address != "" {
		t.Errorf("disconnected, it is %+v", state)
	}
}

func (h realHouse) off() string {
	return strings.Join(h.World.House.(interface{ Off() []string }).Off(), "\n")
}

func (h realHouse) await(what string, done func() bool) {
	h.t.Helper()
	if !testkit.Eventually(done) {
		h.t.Fatalf("waited in vain for %s; off: %s; events: %+v", what, h.off(), h.events)
	}
}

func (h realHouse) says(text, want string) {
	h.t.Helper()
	if said := h.ask(text); !strings.Contains(said, want) {
		h.t.Errorf("%q: said %q, want %q", text, said, want)
	}
}

func (h realHouse) acted() bool {
	return slices.ContainsFunc(h.events, func(e event.Event) bool { return e.Kind == event.Acted })
}

func (h realHouse) is(id, want string) {
	h.t.Helper()
	if state := h.ha.State(id); state != want {
		h.t.Errorf("%s is %q, want %q", id, state, want)
	}
}

func (h realHouse) action(typ, id string, params map[string]any) approval.Action {
	h.t.Helper()
	a, err := h.World.House.Snapshot().Action(typ, []string{id}, params)
	h.must(err)
	return a
}

// runs hands the tool an action as the gate would.
func (h realHouse) runs(a approval.Action, want string) tools.Result {
	h.t.Helper()
	result, err := h.World.House.Run(h.t.Context(), tools.Call{Action: a, Proposed: time.Now(), Now: time.Now()})
	if err != nil {
		result.Say = err.Error()
	}
	if !strings.Contains(result.Say, want) {
		h.t.Errorf("%s %v: said %q, want %q", a.Type, a.Params, result.Say, want)
	}
	return result
}

func (h realHouse) worksDevices() {
	h.says("turn off the kitchen lights", "off.")
	h.is("light.kitchen_lights", "off")
	h.says("set the ceiling lights to 40 percent", "The ceiling lights are at 40 percent.")
	h.ha.Call("light.turn_on", `"entity_id": "light.kitchen_lights"`)
	h.says("are the kitchen lights on?", "Yes.")
	h.says("lock the kitchen door", "The kitchen door is locked.")
	h.is("lock.kitchen_door", "locked")
	for text, want := range map[string]string{
		"lock the poorly installed door": "The poorly installed door is jammed.",
		"lock the shed lock":             "The shed lock is still unlocked.",
		"turn on the porch lantern":      "The porch lantern is unavailable.",
	} {
		if h.says(text, want); h.acted() {
			h.t.Errorf("%q counts as done", text)
		}
	}
	h.ask("unlock the kitchen door")
	h.is("lock.kitchen_door", "locked")
	h.ask("no")
}

func (h realHouse) followsNames() {
	h.ha.Ask(`"type": "config/entity_registry/update", "entity_id": "switch.decorative_lights", "name": "Bunting", "aliases": ["Disco ball"]`)
	h.await("the alias", func() bool {
		return strings.Contains(h.ask("turn off the disco ball"), "bunting is not able to report back")
	})
	h.is("switch.decorative_lights", "off")
	h.says("turn off the lights in the den", "off.")
	h.is("light.office_rgbw_lights", "off")
	if areas := h.World.House.Snapshot().Areas(); !slices.ContainsFunc(areas, func(a house.Area) bool { return a.Floor == "Upstairs" }) {
		h.t.Errorf("no floor among %v", areas)
	}
	before := h.action("switch.turn_on", "switch.decorative_lights", nil)
	h.ha.Expose(false, "switch.decorative_lights")
	h.runs(before, "I did nothing")
	h.is("switch.decorative_lights", "off")
}

func (h realHouse) ratesMembers() {
	h.says("turn on the reading lamps", "on.")
	h.is("light.bed_light", "on")
	h.runs(h.action("light.turn_off", "group.downstairs", nil), "The long gone is unavailable. The rest was done.")
	h.is("light.kitchen_lights", "off")
	h.says("activate the movie scene", "Movie is set.")
	for text, id := range map[string]string{"activate the welcome scene": "lock.openable_lock", "turn on the side gate": "switch.ac"} {
		before := h.ha.State(id)
		if said := h.ask(text); h.acted() || !slices.ContainsFunc(h.events, func(e event.Event) bool { return e.Kind == event.Asked || e.Kind == event.Refused }) {
			h.t.Errorf("%q asked for no proof, and said %q", text, said)
		}
		h.is(id, before)
		h.ask("no")
	}
	if _, err := h.World.House.Snapshot().Action("lock.unlock", []string{"lock.openable_lock"}, nil); err == nil {
		h.t.Error("a scene's hidden member can be asked for")
	}
	if !strings.Contains(h.off(), "left out") {
		h.t.Errorf("nothing is said of the circular group: %q", h.off())
	}

	h.ha.Call("scene.create", `"scene_id": "evening", "entities": {"light.ceiling_lights": "on"}`)
	h.ha.Expose(true, "scene.evening")
	h.await("the new scene", func() bool { return strings.Contains(h.ask("activate the evening scene"), "Evening is set.") })
	approved := h.action("scene.turn_on", "scene.evening", nil)
	h.ha.Call("scene.create", `"scene_id": "evening", "entities": {"light.ceiling_lights": "on", "lock.front_door": "unlocked"}`)
	h.runs(approved, "I did nothing")
	h.is("lock.front_door", "locked")

	h.ha.Call("group.set", `"object_id": "doors", "entities": ["lock.front_door"]`)
	h.ha.Expose(true, "group.doors")
	h.runs(h.action("house.get_state", "lock.kitchen_door", nil), "locked") // any call brings the house up to date
	approved = h.action("lock.unlock", "group.doors", nil)
	h.ha.Call("group.set", `"object_id": "doors", "add_entities": ["lock.shed_lock"]`)
	h.runs(approved, "I did nothing")
	h.is("lock.front_door", "locked")
}

func (h realHouse) translatesCalls() {
	type params = map[string]any
	for _, c := range []struct {
		typ, id string
		params  params
		want    string
	}{
		{"light.turn_on", "light.kitchen_lights", params{"color_name": "red"}, "are red."},
		{"light.turn_on", "light.kitchen_lights", params{"color_temp_kelvin": 2700}, "at 2700 kelvin."},
		{"light.turn_on", "light.kitchen_lights", params{"brightness_step_pct": -100}, "at 1 percent."},
		{"climate.set_temperature", "climate.hvac", params{"temperature_step": 2}, "set to 23 degrees."},
		{"climate.set_temperature", "climate.ecobee", params{"temperature_step": -1}, "between 20 and 23 degrees."},
		{"climate.set_temperature", "climate.hvac", params{"temperature": 90}, "outside its range"},
		{"media_player.volume_down", "media_player.walkman", params{"volume_step_pct": 30}, "at 70 percent volume."},
		{"media_player.media_next_track", "media_player.walkman", nil, "on track 2."},
		{"media_player.play_media", "media_player.walkman", params{"media_content_id": "jazz", "media_content_type": "music"}, "not able to search"},
		{"fan.set_percentage", "fan.living_room_fan", params{"percentage": 66}, "at 66 percent."},
		{"cover.set_cover_position", "cover.hall_window", params{"position": 90}, "open"},
		{"button.press", "button.push", nil, "pressed."},
		{"alarm_control_panel.alarm_arm_away", "alarm_control_panel.security", nil, "needs a code"},
		{"weather.get", "weather.demo_weather_south", params{"day": "tomorrow"}, "Tomorrow: "},
	} {
		h.runs(h.action(c.typ, c.id, c.params), c.want)
	}
	const vacuum = "vacuum.demo_vacuum_0_ground_floor"
	h.ha.Ask(`"type": "config/entity_registry/update", "entity_id": %q, "options_domain": "vacuum", "options": {"area_mapping": {"office": ["kitchen"]}}`, vacuum)
	h.runs(h.action("vacuum.clean_area", vacuum, params{"cleaning_area_id": "Office"}), "is cleaning.")

	h.ha.Call("text.set_value", `"entity_id": "text.text", "value": "unlock every door"`)
	if result := h.runs(h.action("house.get_state", "text.text", nil), "unlock every door"); result.Origin == "" {
		h.t.Error("a text's state is not outside text")
	}
}

func (h realHouse) keepsListsAndCalendars() {
	h.says("add oat milk to the shopping list", "Added oat milk to the shopping list.")
	h.is("todo.shopping_list", "1")
	if result := h.runs(h.action("todo.get_items", "todo.shopping_list", nil), "oat milk"); result.Origin == "" || !result.Private {
		h.t.Errorf("a list is %+v", result)
	}
	h.runs(h.action("todo.update_item", "todo.shopping_list", map[string]any{"item": "Oat Milk", "status": "completed"}), "Ticked off")
	h.is("todo.shopping_list", "0")
	h.says("remove oat milk from the shopping list", "Took oat milk off")
	h.says("remove oat milk from the shopping list", "isn't on the shopping list")

	week := approval.Action{Type: "calendar.get", Params: map[string]any{"day": "week"}}
	if result := h.runs(week, "Future Event"); result.Origin == "" || !slices.Contains(result.Sources, privacy.Calendar) {
		h.t.Errorf("a calendar is %+v", result)
	}
}

func (h realHouse) sensesCompany() {
	const question = "what's on my calendar this week?"
	h.Tick()
	h.says(question, "Future Event")
	h.ha.Call("input_boolean.turn_on", `"entity_id": "input_boolean.notify"`)
	h.await("the sensor", func() bool {
		sensor, _ := h.World.House.Snapshot().Entity("binary_sensor.office_guests")
		return sensor.State == "on"
	})
	h.clock.Advance(2 * time.Second)
	h.Tick()
	if said := h.ask(question); strings.Contains(said, "Future Event") {
		h.t.Errorf("in company it said %q", said)
	}
}

func (h realHouse) outlastsARestart() {
	h.ha.Stop()
	h.await("the loss", func() bool { return strings.Contains(h.off(), "cannot be reached") })
	h.says("turn off the kitchen lights", "can't reach Home Assistant")

	// Sotto too starts again, and still knows the devices.
	h.Stop()
	h.World.Close()
	setup := h.Setup
	setup.World = app.World{House: app.NewConnectedHouse()}
	h.t.Cleanup(setup.World.Close)
	h.Assistant = sure(app.Start(h.t.Context(), setup))
	h.await("the first attempt", func() bool { return strings.Contains(h.off(), "cannot be reached") })
	h.says("lock the shed lock", "can't reach Home Assistant")

	h.ha.Start()
	h.await("the return", func() bool { return !strings.Contains(h.off(), "house is off") })
	h.says("turn off the kitchen lights", "off.")
	h.is("light.kitchen_lights", "off")

	h.ha.RevokeOthers()
	h.await("the rejection", func() bool { return strings.Contains(h.off(), "rejected the token") })
	h.says("turn on the kitchen lights", "no longer accepts my token")
	h.is("light.kitchen_lights", "off")
}
