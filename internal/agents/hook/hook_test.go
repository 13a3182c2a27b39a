package hook

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/hosts"
)

func event(host agents.Host, folder, input string) string {
	name, tool := "PreToolUse", "Bash"
	if host == agents.Gemini {
		name, tool = "BeforeTool", "run_shell_command"
	}
	return fmt.Sprintf(`{"hook_event_name":%q,"session_id":"s","cwd":%q,"tool_name":%q,"tool_input":%s}`, name, folder, tool, input)
}

func passAll(context.Context, hosts.Event) agents.Answer { return agents.Answer{Proceed: true} }

// outcome is what the host would make of the hook's run: "abstain", "deny", or else what went wrong.
func outcome(ctx context.Context, host agents.Host, decide decider, input string) string {
	var out, errors strings.Builder
	code := run(ctx, host, decide, strings.NewReader(input), &out, &errors)
	var reply struct {
		Decision, Reason   string
		HookSpecificOutput struct{ PermissionDecision, PermissionDecisionReason string }
	}
	_ = json.Unmarshal([]byte(out.String()), &reply)
	if host != agents.Gemini {
		reply.Decision, reply.Reason = reply.HookSpecificOutput.PermissionDecision, reply.HookSpecificOutput.PermissionDecisionReason
	}
	switch {
	case strings.Contains(out.String()+errors.String(), "private"):
		return "an echo of the input"
	case code == 0 && out.Len() == 0:
		return "abstain"
	case code == 0 && reply.Reason != "":
		return reply.Decision
	}
	return fmt.Sprintf("status %d, with a message: %t", code, errors.Len() > 0)
}

func want(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %s, want %s", what, got, want)
	}
}

func nested(levels int) string {
	return `{"command":"ls","x":` + strings.Repeat("[", levels-2) + strings.Repeat("]", levels-2) + "}"
}

func TestBadInputIsDenied(t *testing.T) {
	for _, host := range hosts.All() {
		good := event(host, "/p", `{"command":"ls private"}`)
		want(t, "good input", outcome(t.Context(), host, passAll, good), "abstain")
		want(t, "64 levels", outcome(t.Context(), host, passAll, event(host, "/p", nested(64))), "abstain")
		for name, input := range map[string]string{
			"nothing":         "",
			"no JSON":         "private",
			"null":            "null",
			"a list":          "[" + good + "]",
			"two objects":     good + good,
			"too large":       good + strings.Repeat(" ", hosts.MaxInput),
			"65 levels":       event(host, "/p", nested(65)),
			"a key twice":     event(host, "/p", `{"command":"rm private","comm\u0061nd":"ls"}`),
			"also a stop":     `{"hook_event_name":"Stop",` + good[1:],
			"not UTF-8":       event(host, "/p", "{\"command\":\"ls \xff\"}"),
			"no command":      event(host, "/p", `{}`),
			"a number":        event(host, "/p", `{"command":1}`),
			"text for input":  event(host, "/p", `"private"`),
			"no whole folder": event(host, "private", `{"command":"ls"}`),
			"unknown event":   strings.Replace(good, "Tool", "private", 1),
		} {
			want(t, string(host)+": "+name, outcome(t.Context(), host, passAll, input), "deny")
		}
	}
}

func TestInputThatIsCutShortIsDenied(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		host := rapid.SampledFrom(hosts.All()).Draw(r, "host")
		good := event(host, "/p", `{"command":"ls"}`)
		if got := outcome(t.Context(), host, passAll, good[:rapid.IntRange(0, len(good)-1).Draw(r, "length")]); got != "deny" {
			r.Fatal(got)
		}
	})
}

func TestAFailureDeniesAToolAndNeverAStop(t *testing.T) {
	panics := func(context.Context, hosts.Event) agents.Answer { panic("private") }
	for _, host := range hosts.All() {
		stop := `{"hook_event_name":"Stop","session_id":"s","cwd":"/p","last_assistant_message":"`
		if host == agents.Gemini {
			stop = strings.Replace(stop, "Stop", "AfterAgent", 1)
		}
		want(t, "a panic", outcome(t.Context(), host, panics, event(host, "/p", `{"command":"ls"}`)), "deny")
		want(t, "a panic on a stop", outcome(t.Context(), host, panics, stop+`"}`), "abstain")
		want(t, "a huge stop", outcome(t.Context(), host, passAll, stop+strings.Repeat("a", hosts.MaxInput)+`"}`), "abstain")
		want(t, "an unknown host", outcome(t.Context(), "cursor", passAll, event(host, "/p", `{}`)), "status 2, with a message: true")
		want(t, "an unknown host's stop", outcome(t.Context(), "", passAll, stop+`"}`), "status 1, with a message: true")

		ctx, cancel := context.WithCancel(t.Context())
		hangs := func(context.Context, hosts.Event) agents.Answer {
			cancel()
			<-t.Context().Done()
			return agents.Answer{Proceed: true}
		}
		want(t, "a hang", outcome(ctx, host, hangs, event(host, "/p", `{"command":"ls"}`)), "deny")
	}
}

// apart gives a project, and a socket on which nothing listens.
func apart(t *testing.T) (project, socket string) {
	home, err := os.MkdirTemp("", "hook") //nolint:usetesting // short enough for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	project, socket = filepath.Join(home, "shop"), filepath.Join(home, "s")
	if err := os.Mkdir(project, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{"HOME": home, "SOTTO_HOME": home + "/sotto", "SOTTO_SOCKET": socket, "CLAUDE_PROJECT_DIR": ""} {
		t.Setenv(name, value)
	}
	return project, socket
}

func TestWithTheDaemonDownOnlyWhatNeedsNoProofPasses(t *testing.T) {
	project, _ := apart(t)
	for _, host := range hosts.All() {
		for command, result := range map[string]string{"ls": "abstain", "rm notes.txt": "deny", "sotto agents uninstall": "deny"} {
			want(t, command, outcome(t.Context(), host, decide, event(host, project, fmt.Sprintf(`{"command":%q}`, command))), result)
		}
	}
	for patch, result := range map[string]string{
		`*** Add File: a.go`:                                 "abstain",
		`*** Add File: a.go\n*** Delete File: b.go`:          "deny",
		`*** Update File: a\n*** Move to: .codex/hooks.json`: "deny",
	} {
		input := strings.Replace(event(agents.Codex, project, `{"command":"`+patch+`"}`), "Bash", "apply_patch", 1)
		want(t, patch, outcome(t.Context(), agents.Codex, decide, input), result)
	}
}

func TestADaemonThatHangsDoesNotStopHarmlessWork(t *testing.T) {
	project, socket := apart(t)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_, _ = io.Copy(io.Discard, conn)
		}
	}()
	want(t, "ls", outcome(t.Context(), agents.Codex, decide, event(agents.Codex, project, `{"command":"ls"}`)), "abstain")
}
