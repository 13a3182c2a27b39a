package terminal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/terminal/process"
	"github.com/sotto/sotto/internal/lazy"
)

var (
	paneID     = lazy.Regexp(`^%[0-9]+$`) // an empty target would be whichever pane is current
	errNotPane = errors.New("the tmux pane that the agent named is not its own")
)

// A pane is a surface in tmux.
type pane struct{ agents.Terminal }

// openPane starts no tmux client before it knows the server, since a client does what its server tells it.
func openPane(ctx context.Context, t agents.Terminal) (surface, error) {
	if !paneID().MatchString(t.TmuxPane) || !process.UnderTmux(ctx, t) {
		return nil, errNotPane
	}
	return pane{t}, nil
}

const paneFormat = "#{pane_id} #{pane_tty} #{pane_dead} #{pane_in_mode}#{pane_input_off}#{pane_synchronized} " +
	"#{session_id} #{window_active}#{pane_active} #{session_attached}"

func (p pane) look(ctx context.Context) (view, error) {
	// One call, so that the panes and the screen are of the same moment.
	out, err := p.run(ctx, "", "list-panes", "-a", "-F", paneFormat, ";", "display-message", "-p", "screen", ";",
		"capture-pane", "-p", "-e", "-t", p.TmuxPane)
	if err != nil {
		return view{}, err
	}
	panes, captured, _ := strings.Cut(out, "\nscreen\n")
	var sessions []string // a window can be in several
	inFront := map[string]string{}
	for row := range strings.Lines(panes) {
		f := strings.Fields(row)
		if len(f) != 7 {
			continue
		}
		id, device, dead, modes, session, active, attached := f[0], f[1], f[2], f[3], f[4], f[5], f[6]
		if active == "11" {
			inFront[session] = id + " " + attached
		}
		switch {
		case id != p.TmuxPane:
		case device != p.Device:
			return view{}, errNotPane
		case dead != "0":
			return view{}, errGone
		case modes != "000":
			return view{}, ErrPaneBusy
		default:
			sessions = append(sessions, session)
		}
	}
	if sessions == nil {
		return view{}, errGone
	}
	v := view{screen: readScreen(captured)}
	for _, session := range sessions {
		v.focus += inFront[session] + ";"
	}
	return v, nil
}

// write goes through a buffer, since tmux reads signs in an argument and limits its length.
func (p pane) write(ctx context.Context, text string) error {
	buffer := "sotto-" + rand.Text()
	_, err := p.run(ctx, text, "load-buffer", "-b", buffer, "-", ";", "paste-buffer", "-p", "-d", "-b", buffer, "-t", p.TmuxPane)
	if err != nil {
		_, _ = p.run(context.WithoutCancel(ctx), "", "delete-buffer", "-b", buffer) // there may be none
	}
	return err
}

func (p pane) enter(ctx context.Context) error {
	_, err := p.run(ctx, "", "send-keys", "-t", p.TmuxPane, "Enter")
	return err
}

func (p pane) run(ctx context.Context, input string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "tmux", append([]string{"-u", "-S", p.TmuxSocket}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	cmd.WaitDelay = time.Second // the server is handed the client's pipes, and a stalled one keeps them open
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("tmux %s: %w", args[0], err)
	}
	return string(out), nil
}
