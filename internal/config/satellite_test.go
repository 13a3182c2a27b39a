package config

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestASatelliteReplacesTheRoomsSoundDevices(t *testing.T) {
	for written, want := range map[string]Satellite{
		"192.168.1.20:10700": "192.168.1.20:10700", "TCP://Pi.local:10700": "pi.local:10700", "[fd00::2]:10700": "[fd00::2]:10700", "None": "",
	} {
		c, err := Parse([]byte("rooms: [{satellite: '" + written + "'}]"))
		if err != nil {
			t.Fatal(err)
		}
		if r := c.Rooms[0]; r.Satellite != want || (r.Microphone == NoDevice && r.Speaker == NoDevice) != (want != "") {
			t.Errorf("%s gave %+v", written, r)
		}
	}
}

func TestABadSatelliteIsNamed(t *testing.T) {
	for rooms, want := range map[string]string{
		"{satellite: pi.local}":                                         "a host and a port",
		"{satellite: ':10700'}":                                         "a host and a port",
		"{satellite: 'pi:70000'}":                                       "a host and a port",
		"{satellite: '203.0.113.7:10700'}":                              "private address",
		"{satellite: 'pi:1', speaker: USB}":                             "take those two keys out",
		"{name: hall, satellite: 'pi:1'}, {name: b, satellite: 'PI:1'}": "already that of the hall",
	} {
		if _, err := Parse([]byte("rooms: [" + rooms + "]")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", rooms, err)
		}
	}
}

func TestEditingARoomKeepsItsSatellite(t *testing.T) {
	text := edited(t, filepath.Join(t.TempDir(), "config.yaml"), "rooms:\n  - name: hall\n    satellite: '[fd00::2]:10700'\n", func(c *Config) {
		c.Rooms[0].Comforts = ComfortsMembers
		c.Rooms = append(c.Rooms, Room{Name: "den"})
	})
	if c, err := Parse([]byte(text)); err != nil || c.Rooms[0].Satellite != "[fd00::2]:10700" {
		t.Errorf("%v after writing:\n%s", err, text)
	}
}
