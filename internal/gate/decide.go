package gate

import (
	"context"
	"errors"
	"fmt"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/store"
)

// update applies a step to a request that has been started.
func (g *Gate) update(t Ticket, step func(ctx context.Context, id string) (approval.Request, error)) {
	if e := g.open[t]; e != nil {
		g.decide(e, func(ctx context.Context) (approval.Request, error) {
			id := e.request.Load().ID
			request, err := step(ctx, id)
			if errors.Is(err, approval.ErrSettled) {
				return g.Guard.Get(ctx, g.Loop.Now(), id) // another channel was first
			}
			return request, err
		})
	}
}

// decide takes one step with the guard, on the lane, and acts on where the request then stands.
func (g *Gate) decide(e *entry, step func(context.Context) (approval.Request, error)) {
	if e.claimed.Load() {
		return
	} else if g.laneOf(e).Backlog() >= maxSteps {
		g.Withdraw(e.Ticket, Busy)
		return
	}
	g.laneOf(e).Do(func() {
		before := e.request.Load()
		if e.claimed.Load() || before != nil && before.State == approval.Approved {
			return
		}
		ctx := context.Background()
		request, err := step(ctx)
		if err != nil {
			g.refuse(ctx, e, g.causeOf(err))
			return
		}
		e.request.Store(&request)
		switch {
		case request.State == approval.Approved:
			g.allow(ctx, e, request)
		case request.State != approval.Waiting:
			g.refuse(ctx, e, request.Cause)
		case before == nil || before.Tier != request.Tier:
			g.ask(ctx, e, request)
		}
	})
}

func (g *Gate) causeOf(err error) approval.Cause {
	var own refusal
	switch {
	case errors.As(err, &own):
		return approval.Cause(own)
	case errors.Is(err, approval.ErrTooManyWaiting):
		return Busy
	case errors.Is(err, approval.ErrBadAction):
		return CannotDo
	}
	g.Trouble(fmt.Errorf("an action was refused, since it could not be recorded: %w", err))
	return NoRecord
}

func (g *Gate) ask(ctx context.Context, e *entry, request approval.Request) {
	if request.Tier == approval.PhoneTap && !g.HasKey(ctx, request.Approver) {
		g.refuse(ctx, e, NoKey)
		return
	}
	cause := request.Cause
	switch e.Standing {
	case VoiceAlone:
		cause = NoAuthority
	case Unattributed:
		cause = NoVoiceModel
	}
	if err := g.record(ctx, e, store.KindAsked, cause); err != nil {
		g.refuse(ctx, e, g.causeOf(err))
		return
	}
	g.post(e, e.ruling(Waiting, cause))
}

func (g *Gate) refuse(ctx context.Context, e *entry, cause approval.Cause) {
	if e.claimed.CompareAndSwap(false, true) {
		g.post(e, e.ruling(Refused, cause))
		g.recordRefusal(ctx, e, cause)
	}
}

// recordRefusal tidies up after a refusal that already stands, whether or not this works.
func (g *Gate) recordRefusal(ctx context.Context, e *entry, cause approval.Cause) {
	var cancelled error
	if r := e.request.Load(); r != nil && (r.State == approval.Waiting || r.State == approval.Approved) {
		if _, cancelled = g.Guard.Cancel(ctx, g.Loop.Now(), r.ID); errors.Is(cancelled, approval.ErrSettled) {
			cancelled = nil
		}
	}
	if err := errors.Join(cancelled, g.record(ctx, e, store.KindRefused, cause)); err != nil {
		g.Trouble(fmt.Errorf("a refusal could not be recorded: %w", err))
	}
}

func (g *Gate) record(ctx context.Context, e *entry, kind string, cause approval.Cause) error {
	line := store.Entry{
		Time: g.Loop.Now(), Kind: kind, Room: e.Room, Member: e.Member, Cause: string(cause),
		Type: e.Action.Type, Targets: e.Action.TargetIDs(), Source: e.Action.Source.String(),
	}
	if r := e.request.Load(); r != nil {
		line.Request, line.ActionHash, line.Tier, line.Rule = r.ID, r.Hash[:], r.Tier.String(), r.Rule
		if e.Agent != "" {
			line.Member = r.Approver
		}
	}
	if kind == store.KindAllowed {
		line.Proof, line.Cause = proofOf(e, cause), ""
	}
	_, err := g.Ledger.Append(ctx, line)
	return err
}

// proofOf names what an allowed action rested on.
func proofOf(e *entry, cause approval.Cause) string {
	switch {
	case cause != approval.CausePolicy:
		return string(cause)
	case e.Agent != "":
		return "owners_rule"
	case e.Standing == Authority:
		return "authority"
	default:
		return "open_comfort"
	}
}
