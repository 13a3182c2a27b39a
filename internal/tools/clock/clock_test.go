package clock

import (
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/tools"
)

func TestTellsTheCallsOwnTime(t *testing.T) {
	now := time.Date(2031, 3, 9, 15, 5, 0, 0, time.FixedZone("", 3600))
	for typ, want := range map[string]string{"clock.time": "It's 3:05 PM.", "clock.date": "It's Sunday, March 9, 2031."} {
		call := tools.Call{Action: approval.Action{Type: typ}, Now: now}
		if got, err := New().Run(t.Context(), call); err != nil || got.Say != want || !got.Lookup {
			t.Errorf("%s gave %+v, %v", typ, got, err)
		}
		if _, err := New().Run(t.Context(), tools.Call{Action: call.Action}); err == nil {
			t.Errorf("%s was told without a time", typ)
		}
	}
}
