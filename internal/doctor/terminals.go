package doctor

import (
	"context"
	"errors"
	"os/exec"
	"time"

	"github.com/sotto/sotto/internal/agents/terminal"
)

// terminals examines the ways in which dictation reaches an agent.
func (e examination) terminals(ctx context.Context) {
	path, err := exec.LookPath("tmux")
	e.want("tmux", path, "dictation to agents in tmux is off until you install it", err)
	if _, err := exec.LookPath("osascript"); err != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second) // macOS may be asking the user
	defer cancel()
	for _, app := range []string{"Terminal", "iTerm2"} {
		if err := terminal.Granted(ctx, app); !errors.Is(err, terminal.ErrNotOpen) {
			e.want(app, "dictation may be typed into it", "dictation to agents in it is off", err)
		}
	}
}
