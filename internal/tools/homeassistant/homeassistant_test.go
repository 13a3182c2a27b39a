package homeassistant

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"pgregory.net/rapid"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

func TestAddressesAndTokensAsPeopleGiveThem(t *testing.T) {
	want := Account{"http://homeassistant.local:8123", "a.b-c"}
	for address, token := range map[string]string{
		"HomeAssistant.local:8123": "a.b-c\r\n", " http://homeassistant.local:8123/lovelace/0?edit=1 ": "\ufeff\"Bearer a.b-c\"",
	} {
		if got, err := NewAccount(address, token); got != want || err != nil {
			t.Errorf("%q gave %v, %v", address, got, err)
		}
	}
	for address, token := range map[string]string{"203.0.113.7": "secret", "me:secret@hub": "secret", "ftp://hub": "secret", "hub": "secret words", "hub:1": ""} {
		if _, err := NewAccount(address, token); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gave %v", address, err)
		}
	}
}

// mirrorOf has these states, all of them exposed, and no connection.
func mirrorOf(t rapid.TB, states map[string]state, entries map[string]entry) *mirror {
	m, r := newMirror(nil), registry{exposed: map[string]bool{}, entries: entries}
	for id := range states {
		r.exposed[id] = true
	}
	m.states, m.stale = states, false
	if err := m.adopt(r); err != nil {
		t.Fatal(err)
	}
	return m
}

func TestNoGroupTakesTheHouseDownOrHidesAMember(t *testing.T) {
	ids := []string{"scene.a", "scene.b", "group.a", "light.a", "light.b", "lock.a", "Not an id"}
	rapid.Check(t, func(t *rapid.T) {
		states, listed := map[string]state{"fan.plain": {}}, map[string][]string{}
		for _, id := range rapid.SliceOf(rapid.SampledFrom(ids)).Draw(t, "entities") {
			listed[id] = rapid.SliceOfN(rapid.SampledFrom(ids), 0, 2).Draw(t, "members")
			var members []any
			for _, member := range listed[id] {
				members = append(members, member)
			}
			states[id] = state{"on", fields{"entity_id": members, "friendly_name": 7.0}}
		}
		h := mirrorOf(t, states, nil).snapshot()
		if _, ok := h.Entity("fan.plain"); !ok {
			t.Fatal("the fan is gone")
		}
		a, err := h.Action("scene.turn_on", []string{"scene.a"}, nil)
		for queue := []string{"scene.a"}; err == nil && len(queue) > 0; queue = append(queue[1:], listed[queue[0]]...) {
			if len(listed[queue[0]]) == 0 && !slices.ContainsFunc(a.Targets, func(t approval.Target) bool { return t.ID == queue[0] }) {
				t.Fatalf("%s is worked, but is not among %v", queue[0], a.Targets)
			}
		}
	})
}

func TestWhatHidesAnEntranceIsNotRatedAsOrdinary(t *testing.T) {
	var wrapper entry
	wrapper.Options.Wraps.ID = "switch.relay_2"
	h := mirrorOf(t, map[string]state{
		"switch.side_gate": {"off", fields{"group_entities": []any{"switch.relay_1"}}}, "switch.relay_2": {}, "switch.relay_3": {},
		"scene.knx": {}, "scene.hue": {},
	}, map[string]entry{"lock.back": wrapper, "scene.hue": {Platform: "hue"}}).snapshot()
	for id, want := range map[string]string{
		"switch.side_gate": house.Entrance, "switch.relay_2": house.Entrance, "switch.relay_3": "", "scene.knx": house.Unrated, "scene.hue": "",
	} {
		if a, err := h.Action(house.Domain(id)+".turn_on", []string{id}, nil); err != nil || a.Targets[0].Class != want {
			t.Errorf("%s gave %v, %v", id, a.Targets, err)
		}
	}
}

func TestAStateChangeCostsTheSameInAnyHouse(t *testing.T) {
	allocations := func(size int) float64 {
		states := map[string]state{}
		for i := range size {
			states[fmt.Sprint("light.lamp_", i)] = state{"off", fields{"friendly_name": "Lamp"}}
		}
		m := mirrorOf(t, states, nil)
		before := m.house
		n := testing.AllocsPerRun(50, func() { m.statesChanged([]byte(`{"c": {"light.lamp_1": {"+": {"s": "on", "a": {"brightness": 9}}}}}`)) })
		if m.stale || m.house != before {
			t.Error("a change of state rebuilds the house")
		}
		if e, _ := m.snapshot().Entity("light.lamp_1"); e.State != "on" {
			t.Errorf("the lamp is %+v", e)
		}
		if m.statesChanged([]byte(`{"c": {"light.lamp_1": {"-": {"a": ["friendly_name"]}}}}`)); !m.stale {
			t.Error("a change of name goes unnoticed")
		}
		return n
	}
	if small, large := allocations(2), allocations(2000); large > small+5 {
		t.Errorf("%v allocations among 2 entities, %v among 2,000", small, large)
	}
}

func TestACallThatGetsNoAnswerIsReportedAndNotRepeated(t *testing.T) {
	var calls atomic.Int32
	hangsUp := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = conn.CloseNow() }()
		for _, greeting := range []string{"auth_required", "auth_ok"} {
			var m message
			if wsjson.Write(r.Context(), conn, fields{"type": greeting}) == nil && wsjson.Read(r.Context(), conn, &m) == nil && m.Type == "call_service" {
				calls.Add(1)
			}
		}
	}))
	defer hangsUp.Close()
	m := mirrorOf(t, map[string]state{"lock.front_door": {State: "locked"}}, nil)
	var err error
	if m.socket, err = dial(t.Context(), Account{hangsUp.URL, "token"}); err != nil {
		t.Fatal(err)
	}
	defer m.close()
	locks := m.snapshot().Entities()
	_, err = m.change(t.Context(), approval.Action{Type: "lock.lock"}, locks, locks)
	if err == nil || !strings.Contains(err.Error(), "can't tell whether it was done") || calls.Load() != 1 {
		t.Errorf("after %d calls: %v", calls.Load(), err)
	}
}

func TestOnlyTheAskedStateCountsAsDone(t *testing.T) {
	light := func(attributes fields) house.Entity { return house.Entity{State: "on", Attributes: attributes} }
	for _, c := range []struct {
		call serviceCall
		now  house.Entity
		want bool
	}{
		{serviceCall{"lock", "lock", nil}, house.Entity{State: "locking"}, false},
		{serviceCall{"cover", "close_cover", nil}, house.Entity{State: "closing"}, true},
		{serviceCall{"cover", "close_cover", nil}, house.Entity{State: "opening"}, false},
		{serviceCall{"light", "turn_on", nil}, house.Entity{State: "unknown"}, false},
		{serviceCall{"light", "turn_on", fields{"brightness_pct": 50}}, light(nil), false},
		{serviceCall{"light", "turn_on", fields{"brightness_pct": 50}}, light(fields{"brightness": 128.0}), true},
		{serviceCall{"light", "turn_on", fields{"color_name": "blue"}}, light(fields{"rgb_color": []any{255.0, 167.0, 87.0}}), false},
		{serviceCall{"light", "turn_on", fields{"color_name": "navy"}}, light(fields{"rgb_color": []any{12.0, 0.0, 255.0}}), true},
	} {
		if got := tookEffect(c.call, house.Entity{}, c.now); got != c.want {
			t.Errorf("%v with %+v: %v", c.call, c.now, got)
		}
	}
}

func TestOccupancySensors(t *testing.T) {
	for _, c := range []struct {
		sensor house.Entity
		want   Occupancy
	}{
		{house.Entity{ID: "binary_sensor.a", DeviceClass: "occupancy", State: "on"}, Somebody},
		{house.Entity{ID: "binary_sensor.a", DeviceClass: "occupancy", State: "off", Name: "Guests"}, NoSign},
		{house.Entity{ID: "binary_sensor.a", DeviceClass: "presence", State: "on", Name: "Guests"}, Others},
		{house.Entity{ID: "sensor.a", Name: "Radar target count", State: "1"}, Somebody},
		{house.Entity{ID: "sensor.a", Name: "People", State: "3"}, Others},
		{house.Entity{ID: "sensor.a", Name: "Temperature", State: "21"}, NoSign},
	} {
		if got := occupancy(c.sensor); got != c.want {
			t.Errorf("%+v gives %v", c.sensor, got)
		}
	}
}
