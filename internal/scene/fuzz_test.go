package scene

import (
	"cmp"
	"reflect"
	"slices"
	"testing"

	"github.com/sotto/sotto/internal/yamlfile"
)

func FuzzParse(f *testing.F) {
	f.Add("members: {Ada: {role: owner, voice: a}}\nsteps: [unlock: ada, wait: 1s, see: [], press: LISTEN, hear: a.flac, expect: {event: acted, targets: [a.b]}]")
	f.Add("config: {guests: silent}\npolicy: {rules: []}\nsteps:\n  - restart: true\n  - hear: {voice: a, text: b}\n")
	f.Fuzz(func(t *testing.T, text string) {
		var named file
		if yamlfile.Decode([]byte(text), &named) == nil && slices.ContainsFunc([]any{named.Config, named.Policy, named.House}, isText) {
			t.Skip("it may name a file that is not the test's")
		}
		s, err := Parse([]byte(text), t.TempDir())
		if err != nil {
			return
		}
		for i, st := range s.Steps {
			if _, known := s.Members[*cmp.Or(st.Unlock, new(""))]; st.Unlock != nil && !known || s.check(&st) != nil || reflect.ValueOf(st).IsZero() {
				t.Errorf("%q: step %d cannot be played", text, i+1)
			}
		}
		if len(s.Steps) == 0 || s.policy == nil || s.house == nil {
			t.Errorf("%q sets no stage", text)
		}
	})
}

func isText(value any) bool {
	_, is := value.(string)
	return is
}
