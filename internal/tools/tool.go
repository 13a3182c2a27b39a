// Package tools defines what the gate runs. The tools themselves are in the folders below, and
// nothing but the gate may run them.
package tools

import (
	"context"
	"fmt"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/privacy"
)

// A Tool carries out actions that the gate has let through.
type Tool interface {
	Handles(actionType string) bool
	Run(context.Context, Call) (Result, error)
}

// A Foreseer is a Tool that can tell what it would probably say of a call, while touching nothing.
type Foreseer interface{ Foresee(Call) string }

// A Call is one permitted action, with who asked for it, where and when.
type Call struct {
	Action       approval.Action
	Member, Room string
	Now          time.Time
	Proposed     time.Time // when it reached the gate
	// What was in the conversation that proposed it. A tool that stores the model's text gives these back with it.
	Sources []privacy.Source
	Origins []string
}

// A Result tells what really happened.
type Result struct {
	Say     string           // built from the action and the state read back
	Content string           // for the language model, on look-ups
	Sources []privacy.Source // the privacy floors of Say and Content
	Origin  string           // set when the text comes from outside: "an email"
	Private bool             // it is the household's own, though it has no floor: a memory, a list, a file
	Lookup  bool             // nothing was changed
}

// A Failure is an error whose text is a sentence fit to say.
type Failure struct {
	Say     string
	Unknown bool // the action may have been carried out all the same
}

func (f *Failure) Error() string { return f.Say }

// Unsuref formats the Failure of an action that was sent, and whose outcome is unknown.
func Unsuref(format string, args ...any) error {
	return &Failure{Say: fmt.Sprintf(format, args...), Unknown: true}
}

// Failf formats a Failure.
func Failf(format string, args ...any) error {
	return &Failure{Say: fmt.Sprintf(format, args...)}
}
