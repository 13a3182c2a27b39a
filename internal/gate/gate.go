// Package gate is the one door. A proposal is rated by policy, waits for its proof, gets a
// permit, is written to the ledger and only then runs. Nothing else runs a tool.
package gate

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/privacy"
)

// Client is the assistant's name as a caller of the guard.
const Client = "assistant"

// The gate's bounds. Past them it refuses. A refusal's record is queued regardless, but only once for each open proposal.
const (
	maxBacklog = 1000           // queued decisions, before a new proposal is refused
	maxSteps   = 2 * maxBacklog // and before one that is under way is
	maxRunning = 256            // tools at work
)

// A Ledger keeps entries durably.
type Ledger interface {
	Append(context.Context, store.Entry) (int64, error)
}

// Parts are what a Gate works with.
type Parts struct {
	Loop     loop.Loop
	Guard    *approval.Guard
	Ledger   Ledger
	Tools    []tools.Tool
	Roles    map[string]string // by member
	Comforts map[string]string // by room: to whom the owner has opened them
	Trouble  func(error)       // told of faults, which hold no private text
}

// A Gate serves the whole house. Call it on the loop, except where a method says otherwise.
type Gate struct {
	Parts
	lane      *loop.Lane // every decision, in the order in which it was asked for
	agentLane *loop.Lane
	open      map[Ticket]*entry
	running   atomic.Int32
}

// An entry is a proposal that has neither finished nor been refused. Only open entries can
// run, and they are kept nowhere else, so a no needs no disk and a restart voids them all.
type entry struct {
	Proposal
	report   func(Ruling)
	proposed time.Time
	// claimed is taken once, by whichever comes first: the run or the refusal.
	claimed atomic.Bool
	// request is the latest that the guard has said of it.
	request atomic.Pointer[approval.Request]
	polling bool
}

// New returns a gate with nothing waiting.
func New(p Parts) *Gate {
	return &Gate{Parts: p, lane: loop.NewLane(p.Loop), agentLane: loop.NewLane(p.Loop), open: map[Ticket]*entry{}}
}

// Propose puts an action to the gate. Each ruling on it is reported on the loop.
func (g *Gate) Propose(p Proposal, audience privacy.Audience, report func(Ruling)) {
	e := &entry{Proposal: p, report: report, proposed: g.Loop.Now()}
	g.open[p.Ticket] = e
	if g.laneOf(e).Backlog() >= maxBacklog { // recording the refusal would only add to it
		e.claimed.Store(true)
		g.post(e, e.ruling(Refused, Busy))
		return
	}
	g.decide(e, func(ctx context.Context) (approval.Request, error) {
		ask, err := g.admit(ctx, p)
		if err != nil {
			return approval.Request{}, err
		}
		ask.Audience, ask.Sources = audience, p.Sources
		return g.Guard.Start(ctx, g.Loop.Now(), ask)
	})
}

// ReadBackEnded starts the time in which the answer must come.
func (g *Gate) ReadBackEnded(t Ticket, at time.Time) {
	g.update(t, func(ctx context.Context, id string) (approval.Request, error) {
		return g.Guard.ReadBackEnded(ctx, at, id)
	})
}

// Answer judges what was said after a read-back.
func (g *Gate) Answer(t Ticket, spoken approval.Spoken) {
	g.update(t, func(ctx context.Context, id string) (approval.Request, error) {
		return g.Guard.Answer(ctx, g.Loop.Now(), id, spoken)
	})
}

// StepUp moves a spoken approval to the phone.
func (g *Gate) StepUp(t Ticket) {
	g.update(t, func(ctx context.Context, id string) (approval.Request, error) {
		return g.Guard.StepUp(ctx, g.Loop.Now(), id, approval.CauseCannotSpeak)
	})
}

// Tap allows a waiting request by a key's signature. Call it off the loop.
func (g *Gate) Tap(ctx context.Context, id string, signature approval.Signature) error {
	var e *entry
	if g.Loop.Call(func() { e = g.find(id) }); e == nil || e.claimed.Load() {
		return approval.ErrNotFound
	}
	request, err := g.Guard.Tap(ctx, g.Loop.Now(), id, signature)
	if err != nil {
		return err
	}
	g.Loop.Post(func() {
		g.decide(e, func(context.Context) (approval.Request, error) { return request, nil })
	})
	return nil
}

// Withdraw stops a proposal that has not begun to run. It takes effect at once, whatever the state of the disk.
func (g *Gate) Withdraw(t Ticket, cause approval.Cause) {
	e := g.open[t]
	if e == nil || !e.claimed.CompareAndSwap(false, true) {
		return
	}
	g.post(e, e.ruling(Refused, cause))
	g.laneOf(e).Do(func() { g.recordRefusal(context.Background(), e, cause) })
}

// Deny withdraws a proposal by the id of its request.
func (g *Gate) Deny(id string) error {
	e := g.find(id)
	if e == nil || e.claimed.Load() {
		return approval.ErrNotFound
	}
	g.Withdraw(e.Ticket, SaidNo)
	return nil
}

// Waiting lists the requests that wait for proof, oldest first.
func (g *Gate) Waiting() (waiting []approval.Request) {
	for _, e := range g.open {
		if r := e.request.Load(); r != nil && r.State == approval.Waiting && !e.claimed.Load() && !e.Unlisted {
			waiting = append(waiting, *r)
		}
	}
	slices.SortFunc(waiting, func(a, b approval.Request) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return waiting
}

// Tick refuses what has waited too long.
func (g *Gate) Tick() {
	now := g.Loop.Now()
	var due []*entry
	for _, e := range g.open {
		if r := e.request.Load(); r != nil && r.State == approval.Waiting && !now.Before(r.Expires) && !e.polling {
			due = append(due, e)
		}
	}
	slices.SortFunc(due, func(a, b *entry) int { return cmp.Or(cmp.Compare(a.Room, b.Room), cmp.Compare(a.Serial, b.Serial)) })
	for _, e := range due {
		e.polling = true
		g.update(e.Ticket, func(ctx context.Context, id string) (approval.Request, error) {
			defer g.Loop.Post(func() { e.polling = false })
			return g.Guard.Get(ctx, g.Loop.Now(), id)
		})
	}
}

func (g *Gate) find(id string) *entry {
	for _, e := range g.open {
		if r := e.request.Load(); r != nil && r.ID == id {
			return e
		}
	}
	return nil
}

// post reports a ruling, and forgets the entry if it is the last.
func (g *Gate) post(e *entry, r Ruling) {
	g.Loop.Post(func() {
		if g.open[e.Ticket] != e {
			return
		}
		if r.Outcome != Waiting {
			delete(g.open, e.Ticket)
		}
		e.report(r)
	})
}
