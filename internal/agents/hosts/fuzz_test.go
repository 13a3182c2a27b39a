package hosts

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/sotto/sotto/internal/agents"
)

// What is judged is what any other reader of JSON would find, and a tool's input is never taken for mere news.
func FuzzParse(f *testing.F) {
	for host := range All() {
		for _, tool := range [][2]string{
			{"Bash", `{"command":"rm -r a"}`}, {"run_shell_command", `{"command":"ls","dir_path":".."}`}, {"mcp__db__drop", `{}`},
			{"apply_patch", `{"command":"*** Begin Patch\n*** Delete File: a\n*** End Patch"}`}, {"WebFetch", `{"url":"https://example.org"}`},
		} {
			f.Add(uint8(host), fmt.Appendf(nil, `{"hook_event_name":%q,"session_id":"s","cwd":"/p","tool_name":%q,"tool_input":%s}`, toolEvent(All()[host]), tool[0], tool[1]))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, input []byte) {
		host := All()[int(which)%len(All())]
		e, err := Parse(host, input)
		var plain map[string]any
		decoder := json.NewDecoder(bytes.NewReader(input))
		decoder.UseNumber()
		unreadable := decoder.Decode(&plain) != nil
		if plain["hook_event_name"] == toolEvent(host) && e.Moment != BeforeTool {
			t.Errorf("%q is not taken as a tool's", input)
		}
		if err == nil && (unreadable || e.Moment != Otherwise && len(e.Calls) == 0) {
			t.Errorf("%q passes as %+v", input, e)
		}
		if reply := Reply(host, e.Moment, agents.Answer{Reason: string(input)}); len(reply) > 0 && !json.Valid(reply) {
			t.Errorf("the refusal is %q", reply)
		}
	})
}
