package gate

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
)

const toolTimeout = 30 * time.Second

// allow spends the permit on the action as it was proposed, writes the ledger entry, and only then runs it.
func (g *Gate) allow(ctx context.Context, e *entry, request approval.Request) {
	if g.running.Load() >= maxRunning {
		g.refuse(ctx, e, Busy)
		return
	}
	if err := g.Guard.Verify(ctx, g.Loop.Now(), request.Permit, e.Action); err != nil {
		g.Trouble(fmt.Errorf("a permit was refused: %w", err))
		g.refuse(ctx, e, BadPermit)
		return
	}
	if err := g.record(ctx, e, store.KindAllowed, request.Cause); err != nil {
		g.refuse(ctx, e, g.causeOf(err))
		return
	}
	g.running.Add(1)
	g.Loop.Go(func() {
		defer g.running.Add(-1)
		if e.claimed.CompareAndSwap(false, true) {
			g.run(ctx, e, request.Cause)
		}
	})
}

// Foresee returns the likely report of an action, or "", so that its sound can be made early. It runs nothing. Call it anywhere.
func (g *Gate) Foresee(call tools.Call) string {
	if tool, ok := g.toolFor(call.Action).(tools.Foreseer); ok {
		return tool.Foresee(call)
	}
	return ""
}

func (g *Gate) run(ctx context.Context, e *entry, cause approval.Cause) {
	limited, cancel := context.WithTimeout(ctx, toolTimeout)
	defer cancel()
	result, err := g.toolFor(e.Action).Run(limited, tools.Call{
		Action: e.Action, Member: e.Member, Room: e.Room, Now: g.Loop.Now(), Proposed: e.proposed, Sources: e.Sources, Origins: e.Origins,
	})
	outcome, kind := Done, store.KindActed
	if err != nil {
		outcome, kind, cause = Failed, store.KindFailed, Unknown
		result = tools.Result{Say: "Something went wrong, and I can't tell whether it was done.", Sources: result.Sources}
		if failure, ok := errors.AsType[*tools.Failure](err); ok {
			if result.Say = failure.Say; !failure.Unknown {
				cause = ToolFailed
			}
		}
	}
	ruling := e.ruling(outcome, cause)
	ruling.Result = result
	g.post(e, ruling)
	if err := g.record(ctx, e, kind, cause); err != nil {
		g.Trouble(fmt.Errorf("the outcome of an action could not be recorded: %w", err))
	}
}
