package desk

import (
	"cmp"
	"context"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/store"
)

// What an agent is told.
const (
	toldPaused     = "Sotto has paused this agent. Stop, and wait for your user to resume it."
	toldRestarting = "Sotto was restarting, so this was not allowed. Try the same call again."
	toldGone       = "This agent's session has ended."
	toldBusy       = "Too many calls are waiting for approval. Wait for those first."
	toldUnknown    = "Sotto cannot keep track of this agent, so it cannot ask for approval. Ask your user to look at `sotto agents list`."
	toldTooLarge   = "This call is over the limit of 1 MiB for one that needs approval. Make it smaller, or ask your user to do it."
	toldSpent      = "The approval was for one call, and another has used it. If you need this one too, make it again."
	toldRevoked    = "The approval for this was revoked. You may ask again."
	toldWaiting    = "This still waits for your user's approval. Try the same call again later."
	toldExpired    = "Your user did not answer in time, so this was not allowed. You may ask again later."
	toldDenied     = "Your user denied this. Do not try it another way."
	toldNoKey      = "This needs an owner's approval, and no owner has a key yet. Ask your user to open the set-up link that Sotto printed when it started, and enrol a passkey. Do not try another way."
)

// The desk's own causes, for the ledger.
const (
	causePaused     approval.Cause = "agent_paused"
	causeGone       approval.Cause = "agent_gone"
	causeSuperseded approval.Cause = "answered_in_another_scope"
)

// Ask answers the process with the id peer. It waits only for a held call, which stays waiting if ctx ends first.
//
// The verdict is the caller's word. A false one gains nothing: the answer goes to the liar alone,
// and an allow covers only the call and the verdict that the owner was shown.
func (d *Desk) Ask(ctx context.Context, peer int, call agents.Call, verdict agents.Verdict) agents.Answer {
	host := hostOf(peer, call.Run.Terminal.AgentPID)
	q := question{call: call, verdict: verdict}
	if verdict.Ruling != agents.Pass {
		q.same, q.size = sameness(call), len(call.Input)+jsonSize([]any{call.Folder, call.Tool, call.Server, call.Command, call.Paths, call.URLs, call.Origin, verdict})
	}
	d.mu.Lock()
	h, answer := d.take(q, host)
	d.mu.Unlock()
	if h == nil {
		return answer
	}
	select {
	case <-h.done:
	case <-ctx.Done():
	}
	// An allow may have lain here for minutes, and must not outlast its key.
	revoked := ctx.Err() == nil && h.signer.key != "" && h.signer.revoked(ctx, h.gate)
	if ctx.Err() != nil {
		return agents.Answer{Reason: toldWaiting}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if revoked {
		h.answer = agents.Answer{Reason: toldRevoked}
	}
	return d.collect(h)
}

type question struct {
	call    agents.Call
	verdict agents.Verdict
	same    string
	size    int
}

// coverage is what an allow covers: not the same call under another verdict, nor once outside content has come in.
func (q question) coverage() string { return digest(q.same, q.verdict, q.call.Origin) }

// take returns the held call to wait for, or else the answer.
func (d *Desk) take(q question, host hostProcess) (*heldCall, agents.Answer) {
	deny := func(reason string) (*heldCall, agents.Answer) { return nil, agents.Answer{Reason: reason} }
	r := d.visit(q.call.Run, host)
	if r == nil && d.isPaused(q.call.Run) || r != nil && r.paused {
		return deny(toldPaused)
	}
	if r != nil {
		d.setActivity(r, Working, cmp.Or(activities[q.call.Kind], "working"))
	}
	if q.verdict.Ruling == agents.Pass {
		return nil, agents.Answer{Proceed: true}
	}
	if r == nil {
		return deny(toldUnknown)
	}
	key := callKey{r.id, q.coverage()}
	if h := d.calls[key]; h != nil && !h.stale(d.loop.Now()) {
		return h, agents.Answer{}
	}
	delete(d.calls, key)
	switch {
	case r.denials[q.same] >= maxRepeats:
		d.pause(r, "it kept repeating a call that was denied")
		return deny(toldPaused)
	case q.verdict.Ruling != agents.Hold:
		r.countDenial(q.same)
		d.record(store.Entry{Kind: store.KindRefused, Type: typeOf(q.verdict.Concern), Targets: []string{string(r.host)}, Cause: string(approval.CauseDenied)})
		return deny("Sotto never lets an agent " + cmp.Or(q.verdict.Reason, "do this") + ". " + agents.LeaveItToTheUser + ".")
	case q.size > maxCallBytes || len(q.verdict.Also) > maxConcernBytes:
		return deny(toldTooLarge)
	case !d.open:
		return deny(toldRestarting)
	case d.countCalls(r) >= maxHeldPerRun || d.countCalls(nil) >= maxHeld:
		return deny(toldBusy)
	}
	h := &heldCall{question: q, key: key, run: r, gate: d.gate, forms: map[Scope]*form{}, done: make(chan struct{})}
	h.covered = d.covering(h)
	d.makeRoom()
	d.calls[key] = h
	d.propose(h, Once)
	return h, agents.Answer{}
}

// makeRoom forgets the oldest answer that nobody came for, if there are too many.
func (d *Desk) makeRoom() {
	if len(d.calls) < maxHeld+maxLate {
		return
	}
	var oldest *heldCall
	for _, h := range d.calls {
		if !h.settled.IsZero() && (oldest == nil || h.settled.Before(oldest.settled)) {
			oldest = h
		}
	}
	delete(d.calls, oldest.key)
}

// countCalls counts the unsettled calls of a run, or with nil of all.
func (d *Desk) countCalls(r *run) (n int) {
	for _, h := range d.calls {
		if h.settled.IsZero() && (r == nil || h.run == r) {
			n++
		}
	}
	return n
}

// collect gives a settled call's answer. Only the first to come gets a yes.
func (d *Desk) collect(h *heldCall) agents.Answer {
	answer := h.answer
	if d.calls[h.key] == h {
		delete(d.calls, h.key)
	}
	if answer.Proceed {
		h.answer = agents.Answer{Reason: toldSpent}
	}
	if answer.Signed {
		if h.run.signed == nil || len(h.run.signed) >= maxDenials {
			h.run.signed = map[string]time.Time{}
		}
		h.run.signed[h.same] = d.loop.Now()
	}
	return answer
}

// WasAllowed reports, once, that a hook has just been told of a signature for this call.
func (d *Desk) WasAllowed(peer int, call agents.Call) bool {
	host, same := hostOf(peer, call.Run.Terminal.AgentPID), sameness(call)
	d.mu.Lock()
	defer d.mu.Unlock()
	r := d.visit(call.Run, host)
	if r == nil {
		return false
	}
	at, signed := r.signed[same]
	delete(r.signed, same)
	return signed && d.loop.Now().Sub(at).Abs() < promptLife
}

// Withdraw forgets a call that its run no longer wants.
func (d *Desk) Withdraw(peer int, call agents.Call) {
	host, same := hostOf(peer, call.Run.Terminal.AgentPID), sameness(call)
	d.mu.Lock()
	defer d.mu.Unlock()
	r := d.visit(call.Run, host)
	for _, h := range d.calls {
		if h.run == r && h.same == same {
			d.drop(h, approval.CauseCancelled, "This call was withdrawn.")
		}
	}
}

func (r *run) countDenial(same string) {
	if r.denials == nil || len(r.denials) >= maxDenials && r.denials[same] == 0 {
		r.denials = map[string]int{}
	}
	r.denials[same]++
}

func toldOf(ruling gate.Ruling) string {
	switch ruling.Cause {
	case gate.SaidNo:
		return toldDenied
	case gate.NoKey:
		return toldNoKey
	case gate.Busy:
		return toldBusy
	case approval.CauseNoTap:
		return toldExpired
	case approval.CauseDenied:
		return "Your user's policy denies this. " + ruling.Reason
	}
	return "Sotto did not allow this: " + ruling.Reason + "."
}
