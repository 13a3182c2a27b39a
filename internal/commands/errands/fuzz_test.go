package errands

import (
	"testing"
	"time"
	"unicode/utf8"
)

func FuzzUnderstand(f *testing.F) {
	for _, text := range []string{
		"set a pasta timer for 1 and a half hours", "wake me at 7:15 pm on monday", "remind me on the 31st of May at noon to pay",
		"add milk, eggs and tea to the shopping list", "remember that I parked on level three", "set a timer",
	} {
		f.Add(text, "ten minutes")
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		c := home
		for _, text := range []string{first, second} {
			reading, ok := Understand(text, c)
			if acts, asks := reading.Actions != nil, reading.Question != ""; acts && asks || ok != (acts || asks) {
				t.Errorf("%q gave %v and %q", text, ok, show(reading))
			}
			for _, a := range reading.Actions {
				if _, err := a.Hash(); err != nil && utf8.ValidString(first+second) {
					t.Errorf("%q gave %q: %v", text, show(reading), err)
				}
				if clock, has := a.Params["time"].(string); has {
					if _, err := time.Parse("15:04", clock); err != nil {
						t.Errorf("%q gave the time %q", text, clock)
					}
				}
			}
			c.Previous = &reading
		}
	})
}
