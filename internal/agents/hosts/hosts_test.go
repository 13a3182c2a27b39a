package hosts

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/agents"
)

func TestEachToolBecomesWhatItDoes(t *testing.T) {
	patch, _ := json.Marshal("*** Begin Patch\r\n*** Update File: a.go\r\n*** Move to: b.go\r\n+*** Delete File: no\r\n  *** Delete File: /x/c d\r\n*** End Patch")
	for _, c := range []struct {
		host              agents.Host
		tool, input, want string
	}{
		{agents.ClaudeCode, "Bash", `{"command":"ls","Command":"rm x"}`, "shell in /p: ls"},
		{agents.ClaudeCode, "Monitor", `{"command":"tail -f log"}`, "shell in /p: tail -f log"},
		{agents.ClaudeCode, "Monitor", `{"ws":{"url":"wss://example.com"}}`, "in /p:"},
		{agents.ClaudeCode, "Edit", `{"file_path":"/p/a.go"}`, "write in /p: /p/a.go"},
		{agents.ClaudeCode, "NotebookEdit", `{"notebook_path":"l/../n.ipynb"}`, "write in /p: /p/l/../n.ipynb"},
		{agents.ClaudeCode, "Grep", `{"pattern":"KEY","path":"~/.aws","glob":"cred*"}`, "read in /p: ~/.aws ~/.aws/cred*"},
		{agents.ClaudeCode, "Glob", `{"pattern":"/etc/*"}`, "read in /p: /p /etc/*"},
		{agents.ClaudeCode, "WebFetch", `{"url":"https://example.com"}`, "fetch in /p: https://example.com"},
		{agents.ClaudeCode, "mcp__my_db__run_query", `{}`, "mcp in /p: my_db run_query"},
		{agents.ClaudeCode, "TodoWrite", `{}`, "internal in /p:"},
		{agents.ClaudeCode, "ExitWorktree", `{"action":"remove"}`, "in /p:"},
		{agents.ClaudeCode, "Teleport", `{}`, "in /p:"},
		{agents.Codex, "Bash", `{"command":"ls"}`, "shell in /p: ls"},
		{agents.Codex, "shell", `{"command":["bash","-lc","rm x; ls"],"workdir":"sub"}`, "shell in /p/sub: bash -lc 'rm x; ls'"},
		{agents.Codex, "write_stdin", `{"chars":"rm x\n"}`, "in /p:"},
		{agents.Codex, "apply_patch", `{"command":` + string(patch) + `}`, "delete in /p: /x/c d write in /p: /p/a.go /p/b.go"},
		{agents.Codex, "apply_patch", `{"command":"rm x"}`, "in /p:"},
		{agents.Gemini, "run_shell_command", `{"command":"ls","dir_path":"/etc"}`, "shell in /etc: ls"},
		{agents.Gemini, "read_many_files", `{"include":["a",".env"]}`, "read in /p: /p/a /p/.env"},
		{agents.Gemini, "replace", `{"file_path":"a"}`, "write in /p: /p/a"},
		{agents.Gemini, "web_fetch", `{"prompt":"Sum up https://example.com/a please"}`, "fetch in /p: https://example.com/a"},
		{agents.Gemini, "mcp_my_db_drop", `{},"mcp_context":{"server_name":"my_db","tool_name":"drop"}`, "mcp in /p: my_db drop"},
		{agents.Gemini, "mcp_db_get_row", `{}`, "mcp in /p: db get_row"},
	} {
		e, err := Parse(c.host, fmt.Appendf(nil, `{"session_id":"s","transcript_path":null,"cwd":"/p","hook_event_name":%q,"tool_name":%q,"tool_input":%s}`,
			toolEvent(c.host), c.tool, c.input))
		var words []string
		for _, call := range e.Calls {
			words = slices.Concat(words, []string{string(call.Kind), "in", call.Folder + ":", call.Command}, call.Paths, call.URLs)
			if call.Kind == agents.MCP {
				words = append(words, call.Server, call.Tool)
			}
		}
		if got := strings.Join(strings.Fields(strings.Join(words, " ")), " "); err != nil || got != c.want {
			t.Errorf("%s %s: got %q, %v; want %q", c.host, c.tool, got, err, c.want)
		}
	}
}

func TestEventsBecomeNews(t *testing.T) {
	for rest, want := range map[string]string{
		`"SessionStart","source":"startup"`:      "started ",
		`"SessionStart","source":"compact"`:      " ",
		`"UserPromptSubmit","prompt":"private"`:  "working ",
		`"Stop","last_assistant_message":"Done"`: "finished Done",
		`"Stop","last_assistant_message":null`:   "finished ",
		`"AfterAgent","prompt_response":"Done"`:  "finished Done",
		`"SubagentStop"`:                         " ",
		`"SessionEnd"`:                           "ended ",

		`"Notification","notification_type":"ToolPermission","message":"May I?"`: "asking May I?",
		`"Notification","notification_type":"auth_success","message":"Hello"`:    " ",
	} {
		e, err := Parse(agents.ClaudeCode, []byte(`{"session_id":"s","cwd":"/p","hook_event_name":`+rest+`}`))
		if got := string(e.What) + " " + e.Text; err != nil || got != want || e.Moment != Otherwise {
			t.Errorf("%s: got %q, %v", rest, got, err)
		}
	}
}

func TestRepliesAreInEachHostsForm(t *testing.T) {
	signed, denied := agents.Answer{Proceed: true, Signed: true}, agents.Answer{Reason: "no"}
	for _, c := range []struct {
		host   agents.Host
		moment Moment
		answer agents.Answer
		want   string
	}{
		{agents.ClaudeCode, BeforeTool, agents.Answer{Proceed: true}, ""},
		{agents.Codex, BeforeTool, signed, ""},
		{agents.Gemini, Otherwise, denied, ""},
		{agents.Gemini, BeforeTool, denied, `{"decision":"deny","reason":"no"}`},
		{agents.Codex, BeforeTool, agents.Answer{Signed: true, Reason: " "},
			`{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"Sotto denied this call."}}`},
		{agents.Codex, BeforePrompt, signed, `{"hookSpecificOutput":{"decision":{"behavior":"allow"},"hookEventName":"PermissionRequest"}}`},
		{agents.ClaudeCode, BeforePrompt, denied, `{"hookSpecificOutput":{"decision":{"behavior":"deny","message":"no"},"hookEventName":"PermissionRequest"}}`},
	} {
		if got := strings.TrimSpace(string(Reply(c.host, c.moment, c.answer))); got != c.want {
			t.Errorf("%s, %+v: got %s", c.host, c.answer, got)
		}
	}
}

func TestAShellReadsAQuotedWordBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringOf(rapid.SampledFrom([]rune("a=' \"$\\`*~#;\n!é"))).Draw(t, "word")
		if out, err := exec.Command("sh", "-c", "printf %s "+Quote(word)).Output(); err != nil || string(out) != word {
			t.Fatalf("got %q, %v", out, err)
		}
	})
}
