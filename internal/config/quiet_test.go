package config

import (
	"testing"
	"time"
)

func TestQuietHours(t *testing.T) {
	for text, want := range map[string][3]bool{ // at 06:59, 07:00 and 22:00
		"": {},
		"quiet_hours:\n  from: 22:00\n  to: 7:00\n": {true, false, true},
		"quiet_hours: {from: 10 PM, to: 7am}":       {true, false, true},
		"quiet_hours: {from: '07:00', to: '24:00'}": {false, true, true},
		"quiet_hours: {from: 7am, to: 10pm}":        {false, true, false},
	} {
		c, err := Parse([]byte(text))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		for i, minute := range []int{6*60 + 59, 7 * 60, 22 * 60} {
			if c.QuietHours.Cover(time.Date(2027, 1, 1, 0, minute, 0, 0, time.UTC)) != want[i] {
				t.Errorf("%q is wrong at minute %d", text, minute)
			}
		}
	}
	for _, bad := range []string{"{from: 22:00}", "{from: 10, to: 7}", "{from: 7am, to: '07:00'}", "{from: '25:00', to: 7am}", "22:00-07:00"} {
		if _, err := Parse([]byte("quiet_hours: " + bad)); err == nil {
			t.Errorf("%s was taken", bad)
		}
	}
}
