package dictation

import (
	"errors"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/testkit/tmuxtest"
	"github.com/sotto/sotto/internal/tools"
)

func TestItSaysWhenThePersonMovedAway(t *testing.T) {
	a := tmuxtest.Start(t, tmuxtest.Options{})
	result := make(chan error, 1)
	go func() {
		_, err := NewTool(nil).deliver(t.Context(), desk.Run{Terminal: a.Terminal}, "go on")
		result <- err
	}()
	a.Await("go on")
	a.Tmux("new-window", "cat")
	err := <-result
	if failure, ok := errors.AsType[*tools.Failure](err); !ok || !strings.Contains(failure.Say, "moved away") || strings.Contains(a.Keys(), "\r") {
		t.Errorf("got %v, after the keys %q", err, a.Keys())
	}
}
