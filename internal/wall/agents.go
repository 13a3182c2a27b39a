package wall

import (
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/agents/screens"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/privacy"
)

// A ratedCall is a coding agent's held call, with what the room needs to judge it.
type ratedCall struct {
	screens.Held
	owner string
	level privacy.Level
}

// rateCalls runs off the loop, and rates only the calls that are new.
func rateCalls(r *room.Room, held []desk.Held, before []ratedCall) (calls []ratedCall) {
	known := make(map[string]ratedCall, len(before))
	for _, call := range before {
		known[call.ID] = call
	}
	for _, h := range held {
		call, ok := known[h.Request.ID]
		if !ok {
			whole := screens.Whole(h)
			call = ratedCall{whole, h.Request.Approver, r.RateCall(whole.Call.Text())}
		}
		calls = append(calls, call)
	}
	return calls
}

// visibleCalls runs on the loop. Of a call that the room may not see, it leaves enough to deny it.
func visibleCalls(screen *room.Screen, viewer string, calls []ratedCall) []screens.Held {
	held := []screens.Held{}
	for _, call := range calls {
		if !screen.MayShowCall(call.owner, viewer, call.level) {
			call.Call = nil
		}
		held = append(held, call.Held)
	}
	return held
}
