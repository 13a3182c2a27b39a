// Package tmuxtest runs a stand-in for a coding agent in a real tmux, on a socket of the test's own.
package tmuxtest

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/testkit"
)

// Options say how the stand-in behaves. With none it shows an empty prompt and takes messages.
type Options struct {
	Menu            bool          // it shows a numbered permission menu
	MenuAfterText   bool          // the menu comes up as soon as text is typed
	MenuAfterSubmit bool          // the menu comes up as soon as a message is sent
	Exit            bool          // it has exited, and left a shell in the pane
	IgnoreEnter     time.Duration // for this long after text
	NoBrackets      bool          // it does not ask for bracketed paste
}

// An Agent is a running stand-in.
type Agent struct {
	Terminal agents.Terminal // as its hook would report it
	t        testing.TB
	dir      string
}

// Start starts tmux, a shell in it and the stand-in from that shell. They end with the test.
func Start(t testing.TB, options Options) *Agent {
	t.Helper()
	if _, err := exec.LookPath("tmux"); err != nil {
		testkit.Lacks(t, "tmux, which `scripts/setup.sh tmux` installs")
	}
	dir, err := os.MkdirTemp("", "tmux") //nolint:usetesting // t.TempDir is too long for a socket
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	a := &Agent{t: t, dir: dir}
	script, _ := json.Marshal(options)
	a.Tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", dir,
		"-e", "PS1=$ ", "-e", "AGENT="+self, "-e", "OPTIONS="+string(script), "sh", "-i")
	t.Cleanup(func() { a.Tmux("kill-server") })
	a.Tmux("send-keys", optionsVariable+`="$OPTIONS" "$AGENT"; echo "exited $?"`, "Enter")
	a.Await("╰")
	if err := json.Unmarshal([]byte(a.read(terminalFile)), &a.Terminal); err != nil {
		t.Fatal(err)
	}
	if options.Exit {
		a.Tmux("send-keys", "C-d")
		a.Await("exited 0")
	}
	return a
}

// Tmux runs a command on the agent's server, and returns what it prints.
func (a *Agent) Tmux(args ...string) string {
	a.t.Helper()
	args = append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(a.dir, "socket")}, args...)
	out, err := exec.Command("tmux", args...).CombinedOutput()
	if err != nil {
		a.t.Fatalf("tmux %v: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Screen returns what the agent's pane shows.
func (a *Agent) Screen() string { return a.Tmux("capture-pane", "-p", "-t", "%0") }

// Await waits until the pane shows the text.
func (a *Agent) Await(text string) {
	a.t.Helper()
	if !testkit.Eventually(func() bool { return strings.Contains(a.Screen(), text) }) {
		a.t.Fatalf("no %q in:\n%s", text, a.Screen())
	}
}

// Submitted returns the messages that the agent has been sent.
func (a *Agent) Submitted() []string {
	return strings.FieldsFunc(a.read(submittedFile), func(r rune) bool { return r == '\n' })
}

// Keys returns every byte that the agent has read.
func (a *Agent) Keys() string { return a.read(keysFile) }

func (a *Agent) read(name string) string {
	a.t.Helper()
	content, err := os.ReadFile(filepath.Join(a.dir, name))
	if err != nil {
		a.t.Fatal(err)
	}
	return string(content)
}
