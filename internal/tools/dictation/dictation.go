// Package dictation is the spoken side of coding agents. It types an owner's words into an agent's terminal,
// says how the agents stand, and tells the rooms when one wants something or has finished.
package dictation

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/agents/terminal"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/tools"
)

const mostListed = 4

// A Tool carries out what owners ask of their agents.
type Tool struct {
	desk   *desk.Desk
	typing chan struct{} // held while keys are sent, so that two messages never mix
}

// NewTool returns the tool for a desk's runs.
func NewTool(d *desk.Desk) *Tool { return &Tool{desk: d, typing: make(chan struct{}, 1)} }

// Handles implements tools.Tool.
func (*Tool) Handles(actionType string) bool {
	return slices.Contains([]string{conductor.DictateAction, conductor.ListAction, conductor.ResumeAction}, actionType)
}

// Run implements tools.Tool.
func (t *Tool) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	runs := slices.DeleteFunc(t.desk.Runs(), func(r desk.Run) bool {
		return r.State == desk.Gone || !slices.Contains(call.Action.TargetIDs(), r.ID)
	})
	switch {
	case len(runs) == 0:
		return tools.Result{}, tools.Failf("That agent is gone.")
	case call.Action.Type == conductor.ListAction:
		return tools.Result{Say: describe(runs), Lookup: true, Private: true}, nil
	case call.Action.Type == conductor.ResumeAction:
		var err error
		for _, r := range runs {
			err = errors.Join(err, t.desk.Resume(ctx, r.ID))
		}
		return tools.Result{Say: "Resumed."}, err
	}
	text, _ := call.Action.Params["text"].(string)
	return t.deliver(ctx, runs[0], text)
}

func describe(runs []desk.Run) string {
	var lines []string
	for _, r := range runs[:min(len(runs), mostListed)] {
		doing := r.Doing
		if doing == "" {
			doing = string(r.State)
		}
		lines = append(lines, r.Name+" is "+doing+".")
	}
	if len(runs) > mostListed {
		lines = append(lines, "The rest are in the control panel.")
	}
	return strings.Join(lines, " ")
}

var undelivered = map[terminal.Outcome]string{
	terminal.Gone:            "That agent is gone, so nothing was sent.",
	terminal.QuestionWaiting: "A question is waiting on the agent's screen, so your message was not sent.",
	terminal.MovedAway:       "You moved away from the agent's terminal, so your message was not sent.",
	terminal.Unconfirmed:     "I typed it, but its arrival is not confirmed. Please check the agent's terminal.",
}

// sayable are the reasons that a person can do something about.
var sayable = []error{
	terminal.ErrNoTerminal, terminal.ErrNoWords, terminal.ErrTooLong, terminal.ErrDraft, terminal.ErrNoPrompt, terminal.ErrPaneBusy,
	terminal.ErrAutomation, terminal.ErrAccessibility, terminal.ErrNotASCII,
}

func (t *Tool) deliver(ctx context.Context, run desk.Run, text string) (tools.Result, error) {
	select {
	case t.typing <- struct{}{}:
		defer func() { <-t.typing }()
	case <-ctx.Done():
		return tools.Result{}, tools.Failf("I was still typing another message, so nothing was sent.")
	}
	// The host's own word counts too, since it may ask in a way that the screen does not give away.
	outcome, err := terminal.QuestionWaiting, error(nil)
	if run.State != desk.Asking {
		outcome, err = terminal.Type(ctx, run.Terminal, text)
	}
	if outcome == terminal.Delivered {
		return tools.Result{Say: "Delivered."}, nil
	}
	if line := undelivered[outcome]; outcome == terminal.Unconfirmed {
		return tools.Result{}, tools.Unsuref("%s", line)
	} else if line != "" {
		return tools.Result{}, tools.Failf("%s", line)
	}
	if i := slices.IndexFunc(sayable, func(reason error) bool { return errors.Is(err, reason) }); i >= 0 {
		return tools.Result{}, tools.Failf("Nothing was typed: %v.", sayable[i])
	}
	return tools.Result{}, tools.Failf("I couldn't reach the agent's terminal, so nothing was typed.")
}
