package homeassistant

import (
	"context"
	"errors"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/house/report"
	"github.com/sotto/sotto/internal/tools"
)

const getCalendar = "calendar.get"

// Handles accepts every service of a house, and calendar.get.
func (*House) Handles(actionType string) bool {
	_, ok := house.Params(actionType)
	return ok || actionType == getCalendar
}

// Run calls each target once, and reports the states read back.
func (h *House) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	m, err := h.connection()
	if err == nil {
		err = m.refresh(ctx)
	}
	if err != nil {
		return tools.Result{}, cannotRun(err)
	}
	a := call.Action
	if a.Type == getCalendar {
		return m.calendar(ctx, call)
	}
	targets, called, ok := m.snapshot().Recheck(a)
	switch {
	case !ok || m.regroupedSince(call.Proposed, targets):
		return tools.Result{}, tools.Failf("Those devices have just changed in Home Assistant, so I did nothing. Please ask again.")
	case a.Type == "weather.get":
		return m.weather(ctx, call, targets[0]), nil
	case a.Type == "house.get_state":
		return report.Answer(a, targets), nil
	case house.Domain(a.Type) == "todo":
		return m.list(ctx, a, targets)
	}
	return m.change(ctx, a, targets, called)
}

func cannotRun(err error) error {
	switch {
	case errors.Is(err, ErrRejected), errors.Is(err, ErrNotAdmin):
		return tools.Failf("Home Assistant no longer accepts my token, so I did nothing. An owner can connect it again in the control panel.")
	case errors.Is(err, ErrStarting), errors.Is(err, ErrConnecting):
		return tools.Failf("Home Assistant isn't ready yet, so I did nothing. Try again in a moment.")
	}
	return tools.Failf("I can't reach Home Assistant, so I did nothing. It may be restarting.")
}
