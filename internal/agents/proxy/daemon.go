package proxy

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/link"
)

// brief bounds each exchange with the daemon that waits for no person.
const brief = 2 * time.Second

// daemon is the gate at the other end of the socket.
type daemon struct {
	socket string
	used   atomic.Bool
}

func (d *daemon) ask(ctx context.Context, call agents.Call, verdict agents.Verdict) agents.Answer {
	d.used.Store(true)
	if verdict.Ruling != agents.Hold {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, brief)
		defer cancel()
	}
	answer, err := link.Ask(ctx, d.socket, call, verdict)
	switch {
	case err == nil:
		return answer
	case verdict.Ruling == agents.Pass:
		return agents.Answer{Proceed: true}
	case verdict.Ruling == agents.Deny:
		return agents.Answer{Reason: "Sotto never lets an agent " + verdict.Reason + ". " + agents.LeaveItToTheUser + "."}
	}
	return agents.Answer{Reason: "Sotto denied this: it needs its owner's signature to " + verdict.Reason +
		", and could not ask for it (" + err.Error() + "). Ask the user to check that 'sotto serve' is running."}
}

func (d *daemon) withdraw(call agents.Call) {
	ctx, cancel := context.WithTimeout(context.Background(), brief)
	defer cancel()
	_ = link.Withdraw(ctx, d.socket, call) // otherwise the request expires
}

// end tells the daemon that a run it has heard from is over.
func (d *daemon) end(run agents.Run) {
	if d.used.Load() {
		ctx, cancel := context.WithTimeout(context.Background(), brief)
		defer cancel()
		_ = link.Tell(ctx, d.socket, agents.News{Run: run, What: agents.Ended})
	}
}
