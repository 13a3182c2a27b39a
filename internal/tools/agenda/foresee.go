package agenda

import (
	"context"
	"strings"

	"github.com/sotto/sotto/internal/tools"
)

// Foresee tries a call about timers, reminders or lists on a copy that has no disk and no rooms.
func (a *Agenda) Foresee(call tools.Call) string {
	if family, _, _ := strings.Cut(call.Action.Type, "."); family != "timer" && family != "reminder" && family != "list" {
		return ""
	}
	trial := New(a.embed)
	a.mu.Lock()
	trial.isTrial, trial.entries = true, a.entries
	a.mu.Unlock()
	if len(trial.entries) > 0 {
		trial.lastID = trial.entries[len(trial.entries)-1].ID
	}
	result, err := trial.work(context.Background(), call)
	if err != nil {
		return err.Error()
	}
	return result.Say
}
