package conversation

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

const maxCalls = 8 // in one reply

// A round is one request to the model.
type round struct {
	*Conversation
	ctx      context.Context
	cancel   context.CancelCauseFunc
	exchange *exchange
	number   int
	request  Request
	guessed  *guess
	evidence evidence
	muted    bool // the turn is about acting, so the caller reports and the model does not
}

func (c *Conversation) beginLocked(ctx context.Context, e *exchange) *round {
	if c.supersede != nil {
		c.supersede(ErrSuperseded)
	}
	ctx, c.supersede = context.WithCancelCause(ctx)
	c.history = c.history.trimmed()
	e.requests++
	e.corrected = false
	r := &round{
		Conversation: c, ctx: ctx, cancel: c.supersede, exchange: e, number: e.requests,
		request: c.request(c.history), guessed: c.guess, evidence: e.evidence(), muted: e.askedToAct || e.changing,
	}
	c.guess = nil
	return r
}

func (r *round) run(say func(string)) (Turn, error) {
	defer r.cancel(nil)
	if r.number > maxRounds {
		return Turn{}, ErrLooping
	}
	if r.muted && len(r.tools) == 0 {
		return Turn{NothingDone: true}, nil
	}
	out := speech{evidence: r.evidence, say: func(chunk string) {
		if r.remember(chunk) {
			say(chunk)
		}
	}}
	done, err := r.stream(func(chunk string) {
		if !r.muted {
			out.write(chunk)
		}
	})
	if r.ctx.Err() != nil {
		return Turn{}, context.Cause(r.ctx)
	} else if err != nil {
		return Turn{}, err
	}
	if calls := r.check(done); len(calls) > 0 || r.muted {
		return r.propose(calls)
	}
	if len(done.Calls) > 0 {
		return Turn{NothingDone: slices.ContainsFunc(done.Calls, r.changes)}, nil
	}
	out.finish(done.CutOff)
	switch {
	case out.claimed != noClaim && len(r.evidence.results) > 0:
		out.say(r.evidence.findings(out.dropped)) // the question still gets its answer
		// A model that looks at devices and then reports a deed has taken the words for an order.
		return Turn{NothingDone: out.claimed == deedClaim && slices.ContainsFunc(r.evidence.results, func(call callRecord) bool { return call.ofDevices })}, nil
	case out.claimed != noClaim:
		return Turn{NothingDone: true}, nil
	case !out.said:
		return Turn{}, fmt.Errorf("%w: its reply was empty", ErrUnavailable)
	}
	return Turn{}, nil
}

// stream asks the model, and again with less while the request overflows its context. Only the server can count tokens.
func (r *round) stream(text func(string)) (Completion, error) {
	for {
		done, err := r.ask(text)
		if !errors.Is(err, ErrOverflow) || !r.shrink() {
			return done, err
		}
	}
}

func (r *round) shrink() (shrunk bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ctx.Err() != nil {
		return false
	}
	r.history, shrunk = r.history.halved()
	r.request.Messages = r.history.messages(r.prompt)
	return shrunk
}

func (r *round) changes(call Call) bool {
	return slices.ContainsFunc(r.tools, func(tool Tool) bool { return tool.Name == call.Name && !tool.Lookup })
}

// remember adds a clause to the history, and reports whether it is still wanted.
func (r *round) remember(chunk string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ctx.Err() != nil {
		return false
	}
	if !r.exchange.corrected {
		r.exchange.reply = append(r.exchange.reply, chunk...)
	}
	return true
}

// check returns all of a reply's calls or none: half of a plan may be worse than nothing.
func (r *round) check(done Completion) (valid []validCall) {
	if done.CutOff || len(done.Calls) > maxCalls {
		return nil
	}
	for _, call := range done.Calls {
		checked, err := validate(r.tools, call)
		if err != nil {
			return nil
		}
		valid = append(valid, checked)
	}
	return valid
}

func (r *round) propose(calls []validCall) (Turn, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ctx.Err() != nil {
		return Turn{}, context.Cause(r.ctx)
	}
	e := r.exchange
	var turn Turn
	var records []*callRecord
	for _, call := range calls {
		// A model that repeats itself must not pay twice.
		same := func(earlier *callRecord) bool { return earlier.hash == call.hash }
		if slices.ContainsFunc(records, same) || !call.tool.Lookup && slices.ContainsFunc(e.calls(), same) {
			continue
		}
		r.calls++
		call.ID = fmt.Sprintf("call%05d", r.calls) // servers' ids may be missing or repeat
		proposal := r.entered.propose(call.tool, call.action, e.askedToAct)
		proposal.CallID = call.ID
		turn.Proposals = append(turn.Proposals, proposal)
		records = append(records, &callRecord{Call: call.Call, hash: call.hash, ofDevices: call.tool.private})
		e.changing = e.changing || !call.tool.Lookup
	}
	for _, call := range calls {
		r.entered.foresee(call)
	}
	if len(records) > 0 {
		e.rounds = append(e.rounds, records)
	}
	turn.NothingDone = len(records) == 0 && !e.changing
	return turn, nil
}
