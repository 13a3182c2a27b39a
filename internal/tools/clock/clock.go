// Package clock tells the time and the date.
package clock

import (
	"context"

	"github.com/sotto/sotto/internal/tools"
)

// Clock answers from the call's own time, in that time's zone.
type Clock struct{}

// New returns the clock.
func New() Clock { return Clock{} }

var layouts = map[string]string{"clock.time": "3:04 PM", "clock.date": "Monday, January 2, 2006"}

// Handles accepts clock.time and clock.date.
func (Clock) Handles(actionType string) bool { return layouts[actionType] != "" }

// Run tells the time or the date.
func (c Clock) Run(_ context.Context, call tools.Call) (tools.Result, error) {
	if !c.Handles(call.Action.Type) || call.Now.IsZero() {
		return tools.Result{}, tools.Failf("I can't tell that from the clock.")
	}
	say := "It's " + call.Now.Format(layouts[call.Action.Type]) + "."
	return tools.Result{Say: say, Content: say, Lookup: true}, nil
}
