package desk

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/privacy"
)

// A Held call waits for its owner. Signing Request allows it once.
type Held struct {
	Request approval.Request
	Run     Run
	Call    agents.Call
	Verdict agents.Verdict
}

type callKey struct{ run, coverage string }

// A heldCall is kept until its answer is collected or stale.
type heldCall struct {
	question
	key     callKey
	run     *run
	gate    *gate.Gate
	covered *standing // what it was proposed under, if anything
	forms   map[Scope]*form
	done    chan struct{}
	settled time.Time
	answer  agents.Answer
	signer  signer // of an allow; it does not change once done is closed
}

// A form is a held call as one request of the gate. Each scope has its own, so a signature for one is none for another.
type form struct {
	ticket  gate.Ticket
	request approval.Request // set once it waits
	ruled   chan struct{}    // closed at its first ruling
}

func (h *heldCall) waits() bool { return h.settled.IsZero() && h.forms[Once].request.ID != "" }

func (h *heldCall) stale(now time.Time) bool {
	return !h.settled.IsZero() && now.Sub(h.settled).Abs() > lateLife
}

func (d *Desk) propose(h *heldCall, scope Scope) {
	d.serial++
	f := &form{ticket: gate.Ticket{Serial: d.serial}, ruled: make(chan struct{})}
	h.forms[scope] = f
	p := gate.Proposal{Ticket: f.ticket, Action: actionOf(h.run, h.call, h.verdict, scope), Agent: string(h.run.host), Unlisted: scope != Once}
	for concern := range strings.FieldsSeq(h.verdict.Also) {
		p.AlsoTypes = append(p.AlsoTypes, typeOf(concern))
	}
	if scope != Once {
		p.Member, p.AtLeast = h.forms[Once].request.Approver, approval.PhoneTap
	} else if h.covered != nil {
		p.Member, p.SignedBefore = h.covered.Owner, h.covered.KeyID
	}
	d.loop.Post(func() { h.gate.Propose(p, privacy.Audience{}, func(r gate.Ruling) { d.hear(h, scope, f, r) }) })
}

// hear takes the gate's ruling on one form of a call.
func (d *Desk) hear(h *heldCall, scope Scope, f *form, ruling gate.Ruling) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if f.request.ID == "" && !isClosed(f.ruled) {
		defer close(f.ruled)
	}
	switch {
	case !h.settled.IsZero():
	case ruling.Outcome == gate.Waiting:
		if f.request = h.gate.Request(f.ticket); scope == Once {
			h.covered, d.owner = nil, ruling.Approver
			d.notify(NoticeHeld, h.run, h.verdict.Reason, f.request.ID)
		}
	case ruling.Outcome == gate.Done:
		delete(h.run.denials, h.same)
		h.signer = signer{ruling.Approver, ruling.KeyID}
		if scope != Once {
			d.stand(h, scope, ruling)
		} else if ruling.Cause == approval.CauseSignedBefore {
			d.use(h.covered)
		}
		d.settle(h, causeSuperseded, agents.Answer{Proceed: true, Signed: ruling.KeyID != ""})
	case ruling.Cause == gate.SaidNo:
		d.deny(h, "")
	case scope != Once && ruling.KeyID == "": // unsigned, so the call waits on as before
		delete(h.forms, scope)
	default:
		if ruling.Cause == approval.CauseDenied {
			h.run.countDenial(h.same)
		}
		d.drop(h, ruling.Cause, toldOf(ruling))
	}
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// settle fixes the answer, and withdraws the forms that are still open.
func (d *Desk) settle(h *heldCall, cause approval.Cause, answer agents.Answer) {
	h.answer = answer
	if !h.settled.IsZero() {
		return
	}
	announced := h.waits()
	h.settled = d.loop.Now()
	close(h.done)
	for _, f := range h.forms {
		d.loop.Post(func() { h.gate.Withdraw(f.ticket, cause) })
	}
	if announced {
		outcome := "denied"
		if answer.Proceed {
			outcome = "allowed"
		} else if cause == approval.CauseNoTap {
			outcome = "expired"
		}
		d.notify(NoticeSettled, h.run, outcome, h.forms[Once].request.ID)
	}
	h.question, h.forms = question{same: h.same}, nil // only the answer is wanted now
}

// drop denies whoever waits, even for an allow not yet collected, and keeps nothing for a retry.
func (d *Desk) drop(h *heldCall, cause approval.Cause, told string) {
	d.settle(h, cause, agents.Answer{Reason: told})
	delete(d.calls, h.key)
}

func (d *Desk) deny(h *heldCall, reason string) {
	told := toldDenied
	if reason = strings.TrimSpace(reason); reason != "" {
		told += fmt.Sprintf(" The reason given: %.*s", maxTextRunes, reason)
	}
	h.run.countDenial(h.same)
	d.settle(h, gate.SaidNo, agents.Answer{Reason: told})
}

// find returns the waiting call that has a request with this id.
func (d *Desk) find(id string) *heldCall {
	for _, h := range d.calls {
		for _, f := range h.forms {
			if id != "" && f.request.ID == id {
				return h
			}
		}
	}
	return nil
}

// Deny refuses a held call by the id of its request. Anyone may. The reason, if any, goes to the agent.
func (d *Desk) Deny(id, reason string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	h := d.find(id)
	if h == nil {
		return approval.ErrNotFound
	}
	d.deny(h, reason)
	return nil
}

// Held lists the calls that wait, oldest first.
func (d *Desk) Held() (list []Held) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, h := range d.calls {
		if h.waits() {
			list = append(list, Held{h.forms[Once].request, d.view(h.run), h.call, h.verdict})
		}
	}
	slices.SortFunc(list, func(a, b Held) int { return a.Request.Created.Compare(b.Request.Created) })
	return list
}

// Widen returns the request to sign to allow a held call in a scope, and the same one if asked again.
// It is allowed by its own id, like any other, but is in no list. Until then the call waits as before.
func (d *Desk) Widen(ctx context.Context, id string, scope Scope) (approval.Request, error) {
	f, err := d.formOf(id, scope)
	if err != nil {
		return approval.Request{}, err
	}
	select {
	case <-f.ruled:
	case <-ctx.Done():
		return approval.Request{}, ctx.Err()
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if f.request.ID == "" {
		return approval.Request{}, approval.ErrSettled
	}
	return f.request, nil
}

func (d *Desk) formOf(id string, scope Scope) (*form, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	h := d.find(id)
	switch {
	case scope != Once && scope != ThisRun && scope != Always:
		return nil, ErrBadScope
	case h == nil:
		return nil, approval.ErrNotFound
	case scope != Once && len(d.standing) >= maxStanding:
		return nil, ErrFull
	case h.forms[scope] == nil:
		d.propose(h, scope)
	}
	return h.forms[scope], nil
}
