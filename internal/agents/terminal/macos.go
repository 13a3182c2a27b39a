package terminal

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
	"unicode"

	"github.com/sotto/sotto/internal/lazy"
)

// The reasons for NotTyped on macOS.
var (
	ErrAutomation = errors.New("the Automation grant is missing: " +
		"give it in System Settings, Privacy & Security, Automation")
	ErrAccessibility = errors.New("the Accessibility grant is missing: " +
		"give it in System Settings, Privacy & Security, Accessibility")
	ErrNotASCII = errors.New("accented letters and symbols cannot be typed into Terminal, only into tmux or iTerm2")
)

// ErrNotOpen means that an app's grants cannot be known, since it is not running.
var ErrNotOpen = errors.New("it is not open")

// Each app has a script of its own, since one that names an absent app does not compile.
var (
	//go:embed terminal.applescript
	terminalScript string
	//go:embed iterm2.applescript
	iTermScript string

	apps = map[string]app{"Terminal": {script: terminalScript, asciiOnly: true}, "iTerm2": {script: iTermScript}}

	scriptError = lazy.Regexp(`\((-?[0-9]+)\)\s*$`)
)

// An app is a terminal program of macOS.
type app struct {
	script    string
	asciiOnly bool // it is typed into by keystrokes, which garble what the keyboard has no key for
}

// Granted reports whether macOS lets this program type into "Terminal" or "iTerm2". macOS may ask the user.
func Granted(ctx context.Context, program string) error {
	a, ok := apps[program]
	if !ok {
		return ErrNoTerminal
	}
	_, err := tab{app: a}.run(ctx, "check", "")
	if errors.Is(err, errGone) {
		return ErrNotOpen
	}
	return err
}

// A tab is a surface in an app. Its script does nothing unless the tab with that device is in front.
type tab struct {
	app
	device string
}

func (t tab) look(ctx context.Context) (view, error) {
	contents, err := t.run(ctx, "look", "")
	return view{screen: readScreen(contents)}, err
}

func (t tab) write(ctx context.Context, text string) error {
	if t.asciiOnly && strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return ErrNotASCII
	}
	_, err := t.run(ctx, "write", text)
	return err
}

func (t tab) enter(ctx context.Context) error {
	_, err := t.run(ctx, "enter", "")
	return err
}

func (t tab) run(ctx context.Context, action, text string) (string, error) {
	cmd := exec.CommandContext(ctx, "osascript", "-e", t.script, "--", action, t.device, text)
	var complaint strings.Builder
	cmd.Stderr, cmd.WaitDelay = &complaint, time.Second
	out, err := cmd.Output()
	if err != nil {
		// Only the number is kept, since the message may quote the text.
		number := scriptError().FindStringSubmatch(complaint.String())
		switch {
		case number == nil:
			return "", fmt.Errorf("osascript: %w", err)
		case number[1] == "-1743":
			return "", ErrAutomation
		case action == "check" && (number[1] == "-1728" || number[1] == "-2741"): // the app is not installed
			return "", errGone
		case number[1] == "1002", number[1] == "-25211":
			return "", ErrAccessibility
		}
		return "", fmt.Errorf("osascript: error %s", number[1])
	}
	switch status, contents, _ := strings.Cut(string(out), "\n"); status {
	case "ok":
		return contents, nil
	case "closed":
		return "", errGone
	case "behind":
		return "", errMoved
	}
	return "", errors.New("osascript gave no answer")
}
