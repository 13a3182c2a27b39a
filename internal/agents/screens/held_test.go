package screens_test

import (
	"testing"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/agents/screens"
)

func TestOnlyAFieldThatRepeatsTheCommandIsLeftOut(t *testing.T) {
	for _, c := range []struct{ command, input, want string }{
		{"rm a", `{"command":"rm a"}`, ""},
		{"rm a", `{"command":"rm a","note":"<b>"}`, "{\n  \"note\": \"<b>\"\n}"},
		{"rm a", `{"command":"rm b"}`, "{\n  \"command\": \"rm b\"\n}"},
		{"rm a", `["rm","a"]`, "[\n  \"rm\",\n  \"a\"\n]"},
		{"", `{"id":9007199254740993,"id":1}`, "{\n  \"id\": 9007199254740993,\n  \"id\": 1\n}"},
		{"", `{"cut`, `{"cut`},
	} {
		got := screens.Whole(desk.Held{Call: agents.Call{Command: c.command, Input: []byte(c.input)}}).Call
		if got.Input != c.want || got.Command != c.command {
			t.Errorf("%s is shown as %q and %q", c.input, got.Command, got.Input)
		}
	}
}
