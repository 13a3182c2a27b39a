// Package clock tells the time and the date.
package clock

import (
	"context"
	"time"

	"github.com/sotto/sotto/internal/house/report"
	"github.com/sotto/sotto/internal/tools"
)

// Clock answers from the call's own time, in that time's zone.
type Clock struct{}

// New returns the clock.
func New() Clock { return Clock{} }

// Handles accepts clock.time and clock.date.
func (Clock) Handles(actionType string) bool { return report.Clock(actionType, time.Time{}) != "" }

// Foresee implements tools.Foreseer.
func (Clock) Foresee(call tools.Call) string { return report.Clock(call.Action.Type, call.Now) }

// Run tells the time or the date.
func (c Clock) Run(_ context.Context, call tools.Call) (tools.Result, error) {
	say := report.Clock(call.Action.Type, call.Now)
	if say == "" || call.Now.IsZero() {
		return tools.Result{}, tools.Failf("I can't tell that from the clock.")
	}
	return tools.Result{Say: say, Content: say, Lookup: true}, nil
}
