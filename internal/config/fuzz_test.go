package config

import (
	"reflect"
	"testing"
)

// What is accepted is stable: checking it again changes nothing, and it is no looser than itself.
func FuzzParse(f *testing.F) {
	f.Add("name: Jarvis\nguests: silent\nrooms:\n  - {name: office, comforts: members, camera: '0'}\n  - name: hall\n")
	f.Add("conversation: {url: 'http://127.0.0.1:11434/v1', model: m}\n")
	f.Add("rooms: [&a {name: a}, *a, ~]\n")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse([]byte(text))
		if err != nil {
			return
		}
		if again, err := c.With(func(*Config) error { return nil }); err != nil || !reflect.DeepEqual(keysOf(again), keysOf(c)) {
			t.Errorf("%q: %+v became %+v, %v", text, c, again, err)
		}
		if looser := c.Loosenings(c); len(looser) > 0 || len(c.Rooms) == 0 {
			t.Errorf("%q has %d rooms, and loosens %v", text, len(c.Rooms), looser)
		}
	})
}
