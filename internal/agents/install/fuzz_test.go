package install

import (
	"bytes"
	"slices"
	"testing"

	"github.com/sotto/sotto/internal/agents"
)

// Installing into any settings that are accepted gives settings that are accepted, hold the hooks and need no second change.
func FuzzSettings(f *testing.F) {
	f.Add([]byte("\ufeff{\r\n\t\"a\": [1, {}], // mine\r\n\t\"hooks\": {\"Stop\": [{\"hooks\": [{\"command\": \"x\"}]},],}\r\n}"), true)
	f.Add([]byte(`{"hooks":{"enabled":true}}`), false)
	wanted := Program{Path: "/bin/sotto"}.entries(agents.ClaudeCode)
	f.Fuzz(func(t *testing.T, text []byte, comments bool) {
		set := func(text []byte, hooks []entry) []byte {
			s, err := parse(slices.Clone(text), comments)
			if err != nil {
				t.Fatalf("wrote %q: %v", text, err)
			}
			s.setHooks(hooks)
			return s.text()
		}
		if _, err := parse(slices.Clone(text), comments); err != nil {
			return
		}
		once := set(text, wanted)
		if twice := set(once, wanted); !bytes.Equal(once, twice) || bytes.Count(once, []byte("/bin/sotto")) < len(wanted) {
			t.Errorf("%q became %q, then %q", text, once, twice)
		}
		if removed := set(once, nil); bytes.Count(removed, []byte("/bin/sotto")) > bytes.Count(text, []byte("/bin/sotto")) {
			t.Errorf("%q is left as %q", text, removed)
		}
	})
}
