package identity_test

import (
	"testing"

	"github.com/sotto/sotto/internal/identity"
)

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{"Sotto.Example.net:8443", "localhost:80", "https://bücher.example/", "http://a", "[::1]", "%800", "１０.０.０.１"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if origin, err := identity.ParseAddress(text); err == nil {
			if again, err := identity.ParseAddress(origin); again != origin {
				t.Errorf("%q gave %q, which gives %q, %v", text, origin, again, err)
			}
		}
	})
}
