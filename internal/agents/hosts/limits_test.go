package hosts

import (
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/testkit/confine"
)

func TestLimits(t *testing.T) {
	input := func(size, depth int) []byte {
		start := `{"hook_event_name":"PreToolUse","session_id":"s","cwd":"/p","tool_name":"Bash","tool_input":{"command":"ls"},"a":` +
			strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + `,"b":"`
		return []byte(start + strings.Repeat("a", size-len(start)-2) + `"}`)
	}
	for name, c := range map[string]struct {
		size, depth int
		refusal     string
	}{
		"at":             {MaxInput, maxDepth, ""},
		"size over":      {MaxInput + 1, 2, "16 MiB"},
		"depth over":     {1000, maxDepth + 1, "64 levels"},
		"depth far over": {MaxInput, MaxInput / 3, "64 levels"},
	} {
		confine.Cap{MiB: 384, Seconds: 5}.Run(t, name, func(t *testing.T) {
			_, err := Parse(agents.ClaudeCode, input(c.size, c.depth))
			confine.Expect(t, err, c.refusal)
		})
	}
}
