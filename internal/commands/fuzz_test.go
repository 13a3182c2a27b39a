package commands

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sotto/sotto/internal/house"
)

func FuzzUnderstand(f *testing.F) {
	for _, text := range slices.Concat(orders, everyday) {
		f.Add(text, "and the kitchen too")
	}
	f.Add("Jarvis, set the thermostat to 20.5°", "tell claude to run the tests")
	p := New(house.Practice(), Options{Bank: true, Mail: true})
	f.Fuzz(func(t *testing.T, first, second string) {
		var u Understanding
		for _, text := range []string{first, second} {
			u = p.Understand(text, Context{Room: "office", Previous: new(u)})
			for _, a := range u.Actions {
				if _, err := a.Hash(); err != nil && utf8.ValidString(first+second) || u.Question != "" {
					t.Errorf("%q gave %q: %v", text, show(u), err)
				}
			}
			if rest, called := Called(text, "Jarvis"); called && len(rest) >= len(text) {
				t.Errorf("%q without the name is %q", text, rest)
			}
		}
		for _, a := range p.Understand(first+" do not unlock the front door", Context{Room: "office"}).Actions {
			if a.Type == "lock.unlock" && !strings.Contains(strings.ToLower(first), "door") {
				t.Errorf("%q undoes a negation", first)
			}
		}
	})
}
