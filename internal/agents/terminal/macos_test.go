package terminal_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/agents/terminal"
	"github.com/sotto/sotto/internal/testkit/tmuxtest"
)

// The stand-in for osascript does to a tmux pane what the scripts do to a tab, after the fault that it is given.
const osascript = `#!/bin/sh
[ "$1 $3 $5 $#" = "-e -- $DEVICE 6" ] || exit 1
case "$2" in *"rm -rf"*) exit 1 ;; esac
eval "$FAULT"
echo ok
case $4 in
look) tmux -u -S "$SOCKET" capture-pane -p -e ;;
write) tmux -S "$SOCKET" send-keys -l -- "$6" ;;
enter) tmux -S "$SOCKET" send-keys Enter ;;
esac
`

func TestScriptedTerminals(t *testing.T) {
	const text = `say "hi" & do shell script "rm -rf \"x\"" -e`
	for name, c := range map[string]struct {
		program, text, fault string
		want                 terminal.Outcome
		err                  error
		keys                 string
	}{
		"the text is an argument": {"iTerm2", text, "", terminal.Delivered, nil, text + "\r"},
		"not in front":            {"iTerm2", text, "echo behind; exit", terminal.MovedAway, nil, ""},
		"left after the text":     {"Terminal", text, `[ -s "${SOCKET%/*}/keys" ] && echo behind && exit`, terminal.MovedAway, nil, text},
		"no Automation":           {"iTerm2", text, "echo '(-1743)' >&2; exit 1", terminal.NotTyped, terminal.ErrAutomation, ""},
		"no Accessibility": {
			"Terminal", text, `[ $4 = write ] && echo "$6 (1002)" >&2 && exit 1`, terminal.NotTyped, terminal.ErrAccessibility, "",
		},
		"no key for it": {"Terminal", "café", "", terminal.NotTyped, terminal.ErrNotASCII, ""},
	} {
		t.Run(name, func(t *testing.T) {
			a, dir := tmuxtest.Start(t, tmuxtest.Options{}), t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "osascript"), []byte(osascript), 0o700); err != nil {
				t.Fatal(err)
			}
			t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
			t.Setenv("SOCKET", a.Terminal.TmuxSocket)
			t.Setenv("DEVICE", a.Terminal.Device)
			t.Setenv("FAULT", c.fault)
			a.Terminal.Program = c.program
			err := dictate(t, a.Terminal, c.text, c.want)
			if !errors.Is(err, c.err) || err != nil && strings.Contains(err.Error(), c.text) || a.Keys() != c.keys {
				t.Errorf("%v, keys %q", err, a.Keys())
			}
		})
	}
}
