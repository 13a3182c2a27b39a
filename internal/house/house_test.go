package house

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/approval"
)

func parse(t *testing.T, text string) *House {
	t.Helper()
	h, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestWhatIsLeftOutComesFromTheID(t *testing.T) {
	h := parse(t, `entities: [{id: light.living_room}, {entity_id: Cover.Kitchen_Blinds}, {id: lock.front_door},
  {id: fan.snug_ceiling}, {id: switch.a, area: Snug, state: true}, {id: switch.b, area: snug}]`)
	var got []string
	for _, e := range h.Entities() {
		got = append(got, strings.Join([]string{e.Name, e.Area, e.DeviceClass, e.State}, "/"))
	}
	want := []string{"living room light/living room//off", "kitchen blinds/kitchen/blind/closed", "front door///locked", "snug ceiling/Snug//off", "a/Snug//on", "b/Snug//off"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := parse(t, "entities:\n  - id: light.hall\n    state: on\n")
	for _, text := range []string{"\ufeffentities:\r\n\r\n  - id: light.hall\r\n    state: ON\r\n", `{"entities": [{"entity_id": "light.hall", "state": "on"}]}`} {
		if h := parse(t, text); !reflect.DeepEqual(h, clean) {
			t.Errorf("%q gave %+v", text, h.Entities())
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		``:                                       "entities",
		`entities: [{id: light.a, colour: red}]`: "colour",
		`entities: [{id: lamp}]`:                 "light.office",
		`entities: [{id: light.a}, {id: light.a}]`:                                         "twice",
		`entities: [{id: light.a, entity_id: light.b}]`:                                    "not both",
		`entities: [{id: light.a, members: [lock.b]}]`:                                     "not in the house",
		`entities: [{id: light.a, members: 3}]`:                                            "members",
		`entities: [{id: light.a, members: [light.b]}, {id: light.b, members: [light.a]}]`: "itself",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v, want %q", text, err, cause)
		}
	}
}

func TestEntrances(t *testing.T) {
	for entity, class := range map[string]string{
		`id: switch.yard_gate`: "entrance", `id: switch.frontdoor2`: "entrance", `id: switch.relay, aliases: [the garage]`: "entrance",
		`id: switch.relay, name: Door strike`: "entrance", `id: switch.relay, device_class: gate`: "entrance",
		`id: switch.gate_relay, name: Garden light`: "entrance", `id: switch.light_and_gate`: "entrance",
		`id: button.buzzer`: "entrance", `id: script.unlock_all`: "entrance", `id: valve.gate`: "entrance",
		`id: cover.garage`: "garage", `id: cover.side_gate`: "gate", `id: cover.x, name: Back door`: "door",
		`id: cover.garage_shutter`: "garage", `id: cover.x, attributes: {device_class: gate}`: "gate",
		`id: cover.patio_door_blinds`: "blind", `id: switch.garage_light`: "", `id: switch.outdoor_plug`: "", `id: switch.clock`: "",
	} {
		h := parse(t, "entities: [{"+entity+"}]")
		a, err := h.Action("house.get_state", []string{h.Entities()[0].ID}, nil)
		if err != nil || a.Targets[0].Class != class {
			t.Errorf("%s gave %+v, %v; want class %q", entity, a.Targets, err, class)
		}
	}
}

func TestActionRefuses(t *testing.T) {
	type params = map[string]any
	for _, c := range []struct {
		typ, id string
		params  params
		want    error
	}{
		{"light.explode", "light.hall", nil, ErrUnknownService},
		{"light.turn_off", "lock.front_door", nil, ErrUnknownService},
		{"scene.turn_on", "lock.front_door", nil, ErrUnknownService},
		{"light.turn_on", "light.moon", nil, ErrUnknownDevice},
		{"light.turn_on", "", nil, ErrUnknownDevice},
		{"light.turn_on", "light.hall", params{"entity_id": "lock.front_door"}, ErrBadParameter},
		{"light.turn_on", "light.hall", params{"brightness_pct": 101}, ErrBadParameter},
		{"light.turn_on", "light.hall", params{"brightness_pct": math.NaN()}, ErrBadParameter},
		{"light.turn_on", "light.hall", params{"brightness_pct": 5, "brightness_step_pct": 5}, ErrBadParameter},
		{"light.turn_on", "light.hall", params{"color_name": "plaid"}, ErrBadParameter},
		{"climate.set_temperature", "climate.thermostat", nil, ErrBadParameter},
	} {
		if _, err := Practice().Action(c.typ, strings.Fields(c.id), c.params); !errors.Is(err, c.want) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestANumberHasOneForm(t *testing.T) {
	for _, fifty := range []any{50, 50.0, uint64(50), "50", json.Number("5e1")} {
		a, err := Practice().Action("light.turn_on", []string{"light.hall"}, map[string]any{"brightness_pct": fifty})
		if err != nil || a.Params["brightness_pct"] != 50 {
			t.Errorf("%#v gave %#v, %v", fifty, a.Params, err)
		}
	}
}

func TestNoDepthOfGroupsHidesAnEntrance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entities := []Entity{{ID: "switch.pump"}, {ID: "switch.gate"}}
		for i := range rapid.IntRange(1, 8).Draw(t, "depth") {
			members := []string{entities[len(entities)-1].ID, rapid.SampledFrom(entities).Draw(t, "other").ID}
			entities = append(entities, Entity{ID: fmt.Sprint("switch.g", i), Members: members})
		}
		top := rapid.SampledFrom([]string{"scene", "switch"}).Draw(t, "top")
		h, err := New(append(entities, Entity{ID: top + ".top", Members: []string{entities[len(entities)-1].ID}}), nil)
		if err != nil {
			t.Fatal(err)
		}
		a, err := h.Action(top+".turn_on", []string{top + ".top"}, nil)
		if err != nil || !slices.Contains(a.Targets, approval.Target{ID: "switch.gate", Name: "gate", Class: "entrance"}) {
			t.Fatalf("got %+v, %v", a.Targets, err)
		}
	})
}

func TestIsComfort(t *testing.T) {
	for call, want := range map[string]bool{
		"light.turn_on light.a": true, "timer.start": true, "scene.turn_on scene.a light.a": true, "house.get_state climate.a": true,
		"light.turn_on": false, "scene.turn_on scene.a": false, "scene.turn_on scene.a light.a lock.a": false, "switch.turn_on switch.a": false,
		"house.get_state lock.a": false, "lock.unlock light.a": false, "cover.open_cover cover.a": false, "bank.balance": false,
	} {
		parts := strings.Fields(call)
		a := approval.Action{Type: parts[0]}
		for _, id := range parts[1:] {
			a.Targets = append(a.Targets, approval.Target{ID: id})
		}
		if IsComfort(a) != want {
			t.Errorf("%s: not %v", call, want)
		}
	}
}
