package homeassistant

import (
	"strings"
	"testing"
)

// No event makes the house unreadable, or puts a device in it that the owner did not expose.
func FuzzStates(f *testing.F) {
	f.Add([]byte(`{"c":{"light.a":{"+":{"s":"on","a":{"friendly_name":"A\nB","brightness":3,"entity_id":["lock.b",1]}},"-":{"a":["x"]}}}}`))
	f.Add([]byte(`{"a":{"lock.c":{"s":"locked","a":null},"nonsense":{}},"r":["lock.b"]}`))
	f.Fuzz(func(t *testing.T, event []byte) {
		m := mirrorOf(t, map[string]state{"light.a": {State: "off"}, "lock.b": {State: "locked"}}, nil)
		m.statesChanged(event)
		if _, known := m.snapshot().Entity("lock.c"); known {
			t.Errorf("%s adds a device", event)
		}
		if err := m.adopt(registry{exposed: map[string]bool{"light.a": true}}); err != nil {
			t.Fatalf("%s: %v", event, err)
		}
		if lamp, _ := m.snapshot().Entity("light.a"); strings.Contains(lamp.Name, "\n") || m.currentLayout().Exposed() > 1 {
			t.Errorf("%s gives %+v", event, m.currentLayout())
		}
	})
}
