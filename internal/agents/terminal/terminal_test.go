package terminal_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/terminal"
	"github.com/sotto/sotto/internal/agents/terminal/process"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/internal/testkit/tmuxtest"
)

func dictate(t *testing.T, to agents.Terminal, text string, want terminal.Outcome) error {
	t.Helper()
	got, err := terminal.Type(t.Context(), to, text)
	if got != want {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
	return err
}

func sent(t *testing.T, a *tmuxtest.Agent, want ...string) {
	t.Helper()
	if got := a.Submitted(); !slices.Equal(got, want) || strings.Count(a.Keys(), "\r") != len(want) {
		t.Errorf("submitted %.200q by the keys %.200q, want %.200q", got, a.Keys(), want)
	}
}

func TestTextIsSubmittedWholeAndOnce(t *testing.T) {
	wrapping, long := strings.Repeat("naïve 日 words ", 4)+strings.Repeat("x", 150), strings.Repeat("word ", 4000)+"end"
	for name, c := range map[string]struct {
		options    tmuxtest.Options
		text, want string
	}{
		"Enter ignored for 300 ms": {tmuxtest.Options{IgnoreEnter: 300 * time.Millisecond}, "run the tests", "run the tests"},
		"signs that tmux reads":    {text: `-x a\; #{pid} b;`, want: `"-x a\; #{pid} b;"`},
		"a final semicolon":        {text: "a;", want: "a;"},
		"control characters":       {tmuxtest.Options{NoBrackets: true}, "a\nb\x1b[201~\x03\r\n", "a b[201~"},
		"wrapped":                  {text: wrapping, want: wrapping},
		"folded":                   {text: long, want: long},
		"like a menu":              {text: "1. ask (y/n)", want: "1. ask (y/n)"},
		"a question follows":       {tmuxtest.Options{MenuAfterSubmit: true}, "push it", "push it"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := tmuxtest.Start(t, c.options)
			_ = dictate(t, a.Terminal, c.text, terminal.Delivered)
			sent(t, a, c.want)
			if left := a.Tmux("list-buffers"); left != "" {
				t.Errorf("left in tmux: %s", left)
			}
		})
	}
}

func TestTwoDictationsToAPaneInTheBackground(t *testing.T) {
	t.Parallel()
	a := tmuxtest.Start(t, tmuxtest.Options{})
	a.Tmux("new-window", "cat")
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() { _ = dictate(t, a.Terminal, "go on", terminal.Delivered) })
	}
	both.Wait()
	sent(t, a, "go on", "go on")
	if other := a.Tmux("capture-pane", "-p", "-t", "%1"); other != "" {
		t.Errorf("the pane in front shows %q", other)
	}
}

func TestNoKeyIsSent(t *testing.T) {
	for name, c := range map[string]struct {
		options tmuxtest.Options
		tmux    string
		want    terminal.Outcome
		err     error
	}{
		"a menu":        {options: tmuxtest.Options{Menu: true}, want: terminal.QuestionWaiting},
		"a shell":       {options: tmuxtest.Options{Exit: true}, want: terminal.Gone},
		"copy mode":     {tmux: "copy-mode", err: terminal.ErrPaneBusy},
		"input off":     {tmux: "select-pane -d", err: terminal.ErrPaneBusy},
		"synchronised":  {tmux: "set-option -w synchronize-panes on", err: terminal.ErrPaneBusy},
		"a reused pane": {tmux: "respawn-pane -k cat", want: terminal.Gone},
	} {
		t.Run(name, func(t *testing.T) {
			a := tmuxtest.Start(t, c.options)
			if c.tmux != "" {
				a.Tmux(strings.Fields(c.tmux)...)
			}
			if c.want == terminal.Gone && !testkit.Eventually(func() bool { return !process.Alive(a.Terminal) }) {
				t.Fatal("the agent outlived its pane")
			}
			keys := a.Keys()
			if err := dictate(t, a.Terminal, "1 more test for the parser", c.want); !errors.Is(err, c.err) {
				t.Errorf("got %v, want %v", err, c.err)
			}
			if a.Keys() != keys || strings.Contains(a.Screen(), "parser") {
				t.Errorf("keys %q, screen:\n%s", a.Keys(), a.Screen())
			}
		})
	}
}

func TestThePersonsDraftIsLeftAlone(t *testing.T) {
	a := tmuxtest.Start(t, tmuxtest.Options{})
	a.Tmux("send-keys", "-l", "half a")
	a.Await("half a")
	if err := dictate(t, a.Terminal, "go on", terminal.NotTyped); !errors.Is(err, terminal.ErrDraft) || a.Keys() != "half a" {
		t.Errorf("%v, keys %q", err, a.Keys())
	}
}

func TestASuspendedAgentIsNotTypedTo(t *testing.T) {
	a := tmuxtest.Start(t, tmuxtest.Options{})
	if err := syscall.Kill(a.Terminal.AgentPID, syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Kill(a.Terminal.AgentPID, syscall.SIGKILL) }()
	a.Await("exited 1")
	_ = dictate(t, a.Terminal, "touch up the changelog", terminal.Gone)
	if !process.Alive(a.Terminal) || strings.Contains(a.Screen(), "changelog") {
		t.Errorf("alive: %v, screen:\n%s", process.Alive(a.Terminal), a.Screen())
	}
}

func TestEnterIsWithheld(t *testing.T) {
	for name, c := range map[string]struct {
		options tmuxtest.Options
		tmux    string
		want    terminal.Outcome
	}{
		"another pane":     {tmux: "split-window cat", want: terminal.MovedAway},
		"another window":   {tmux: "new-window cat", want: terminal.MovedAway},
		"copy mode":        {tmux: "copy-mode", want: terminal.Unconfirmed},
		"the person types": {tmux: "send-keys x", want: terminal.Unconfirmed},
		"the agent exits":  {tmux: "send-keys C-d", want: terminal.Gone},
		"a menu comes up":  {options: tmuxtest.Options{MenuAfterText: true}, want: terminal.QuestionWaiting},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := tmuxtest.Start(t, c.options)
			var typing sync.WaitGroup
			typing.Go(func() { _ = dictate(t, a.Terminal, "go on", c.want) })
			if c.tmux != "" {
				a.Await("go on")
				a.Tmux(strings.Fields(c.tmux)...)
			}
			typing.Wait()
			sent(t, a)
		})
	}
}

func TestAnIgnoredEnterIsNotCalledDelivered(t *testing.T) {
	t.Parallel()
	a := tmuxtest.Start(t, tmuxtest.Options{IgnoreEnter: time.Hour})
	_ = dictate(t, a.Terminal, "go on", terminal.Unconfirmed)
	if strings.Count(a.Keys(), "\r") != 1 {
		t.Errorf("keys %q", a.Keys())
	}
}

func TestAWrongRecordTypesNothing(t *testing.T) {
	a, other := tmuxtest.Start(t, tmuxtest.Options{}), tmuxtest.Start(t, tmuxtest.Options{})
	a.Tmux("new-window", "sh", "-c", "printf '> '; read line")
	shell, _ := strconv.Atoi(a.Tmux("display-message", "-p", "#{pane_pid}"))
	link := filepath.Join(filepath.Dir(a.Terminal.TmuxSocket), "link")
	if err := os.Symlink(a.Terminal.TmuxSocket, link); err != nil {
		t.Fatal(err)
	}
	for name, spoil := range map[string]func(*agents.Terminal){
		"none":            func(r *agents.Terminal) { *r = agents.Terminal{} },
		"no pane":         func(r *agents.Terminal) { r.TmuxPane = "" },
		"a missing pane":  func(r *agents.Terminal) { r.TmuxPane = "%99" },
		"another pane":    func(r *agents.Terminal) { r.TmuxPane = "%1" },
		"not an id":       func(r *agents.Terminal) { r.TmuxPane = "%0;" },
		"a link":          func(r *agents.Terminal) { r.TmuxSocket = link },
		"another socket":  func(r *agents.Terminal) { r.TmuxSocket = other.Terminal.TmuxSocket },
		"another server":  func(r *agents.Terminal) { r.TmuxSocket, r.TmuxPID = other.Terminal.TmuxSocket, other.Terminal.TmuxPID },
		"another device":  func(r *agents.Terminal) { r.Device = other.Terminal.Device },
		"an earlier life": func(r *agents.Terminal) { r.AgentStart = "1" },
		"a shell": func(r *agents.Terminal) {
			s := process.Here(shell)
			r.AgentPID, r.AgentStart, r.Device, r.TmuxPane = shell, s.AgentStart, s.Device, "%1"
		},
	} {
		record := a.Terminal
		spoil(&record)
		if got, _ := terminal.Type(t.Context(), record, "go on"); got != terminal.NotTyped && got != terminal.Gone {
			t.Errorf("%s: %v", name, got)
		}
	}
	if shown := a.Tmux("capture-pane", "-p", "-t", "%1"); a.Keys()+other.Keys() != "" || strings.Contains(shown, "go on") {
		t.Errorf("typed %q, %q and %q", a.Keys(), other.Keys(), shown)
	}
}
