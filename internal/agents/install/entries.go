package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/hook"
	"github.com/sotto/sotto/internal/agents/hosts"
)

// mark ends each command of ours. No host allows a field of our own for it.
const mark = " # added by sotto"

// A Program is how a host is to run Sotto.
type Program struct {
	Path string
	Env  []string // NAME=value
}

// This returns the running program, with the variables that lead it to this home: a host may be started without them.
func This() (p Program, err error) {
	if p.Path, err = os.Executable(); err != nil {
		return p, err
	}
	// A package manager's link outlives the version that it points to.
	if link, err := exec.LookPath("sotto"); err == nil && filepath.IsAbs(link) && sameFile(link, p.Path) {
		p.Path = link
	}
	for _, name := range []string{"SOTTO_HOME", "SOTTO_SOCKET", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		path := os.Getenv(name)
		if path == "" || strings.HasPrefix(name, "XDG_") && (!filepath.IsAbs(path) || os.Getenv("SOTTO_HOME") != "") {
			continue // it has no effect
		}
		if path, err = filepath.Abs(path); err != nil {
			return p, err
		}
		p.Env = append(p.Env, name+"="+path)
	}
	if uid := os.Getenv("SOTTO_UID"); uid != "" {
		p.Env = append(p.Env, "SOTTO_UID="+uid)
	}
	return p, nil
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// Line is the shell's line that runs the program with these plain arguments.
func (p Program) Line(arguments string) string {
	var words []string
	for _, variable := range p.Env {
		name, value, _ := strings.Cut(variable, "=")
		words = append(words, name+"="+hosts.Quote(value))
	}
	return strings.Join(append(words, hosts.Quote(p.Path), arguments), " ")
}

// An entry is the hook for one event.
type entry struct {
	event string
	group group
}

// A group with no matcher applies to every tool.
type group struct {
	Hooks []handler `json:"hooks"`
}

type handler struct {
	Type      string `json:"type"`
	Command   string `json:"command"`
	Timeout   int64  `json:"timeout,omitempty"`
	OnFailure string `json:"onFailure,omitempty"`
}

func (p Program) entries(host agents.Host) []entry {
	line := p.Line("hook " + string(host))
	// If the program is gone or is killed, the shell still gives the status that blocks.
	gate := handler{Type: "command", Command: line + " || exit 2" + mark, Timeout: int64(hook.HostTimeout.Seconds())}
	gated, others := "PreToolUse", []string{"PermissionRequest", "SessionStart", "UserPromptSubmit", "Stop", "SessionEnd"}
	switch host { //nolint:exhaustive // Codex's are the above
	case agents.ClaudeCode:
		gate.OnFailure, others = "block", append(others, "Notification")
	case agents.Gemini:
		gate.Timeout = hook.HostTimeout.Milliseconds()
		gated, others = "BeforeTool", []string{"SessionStart", "BeforeAgent", "AfterAgent", "SessionEnd", "Notification"}
	}
	entries := []entry{{gated, group{[]handler{gate}}}}
	for _, event := range others {
		// Here a failure must not block: on a stop, that would keep the agent running.
		entries = append(entries, entry{event, group{[]handler{{Type: "command", Command: line + " || true" + mark}}}})
	}
	return entries
}
