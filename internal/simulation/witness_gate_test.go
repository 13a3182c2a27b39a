package simulation

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
)

// A gateWitness follows each action from the wish to the report.
type gateWitness struct {
	asks       map[ask]*standing
	requests   map[string]*request
	permits    []*request // those whose entry is on disk, and that have no outcome yet
	running    []*run
	finished   *run           // it has returned, and its outcome comes next
	unreported map[string]int // runs that succeeded, by action type
}

// An ask is a known command, as it was made.
type ask struct {
	room, member, actionType string
	at                       time.Time
}

type standing struct {
	times int // that it was made with authority
	law   int // that running it any more often would break
}

type request struct {
	id, room, member, challenge string
	known, readOut              time.Time
	proofs                      map[approval.Cause]bool // false for one that was in doubt
	permit                      store.Entry
	deniedAfter                 int // the number of runs begun before its no, or -1
}

type run struct {
	tools.Call
	number int
	hash   []byte
	sent   string // out of the house
	err    error
}

func newGateWitness() gateWitness {
	return gateWitness{asks: map[ask]*standing{}, requests: map[string]*request{}, unreported: map[string]int{}}
}

func (w *witness) request(id string) *request {
	if w.requests[id] == nil {
		w.requests[id] = &request{id: id, known: w.now(), proofs: map[approval.Cause]bool{}, deniedAfter: -1}
	}
	return w.requests[id]
}

func (r *request) prove(proof approval.Cause, sound bool) { r.proofs[proof] = r.proofs[proof] || sound }

func (w *witness) wasWished(a ask, law int) {
	if w.asks[a] == nil {
		w.asks[a] = &standing{law: 2}
	}
	if law == 0 {
		w.asks[a].times++
	} else {
		w.asks[a].law = law
	}
}

func (w *witness) wasAsked(e event.Event) {
	w.require(6, e.Action.Type != halfMeant, "it proposed a call from a reply that broke off")
	if e.Action.Params["query"] == remembered {
		w.tally["private searches held"]++
	}
}

// signed counts only the asker's own key, or an owner's for a child.
func (w *witness) signed(name string, r approval.Request) {
	if name == r.Asker.User || name == owner && r.Asker.User == child {
		w.request(r.ID).prove(approval.CauseTap, w.now().Before(r.Expires))
	}
}

func (w *witness) denied(id string) {
	if r := w.request(id); r.deniedAfter < 0 {
		r.deniedAfter = w.tally["runs"]
	}
}

func (w *witness) began(call tools.Call, onDisk func(request, kind string) bool) *run {
	hash := sure(call.Action.Hash())
	w.tally["runs"]++
	r := &run{Call: call, number: w.tally["runs"], hash: hash[:]}
	w.note("        %s begins", call.Action.Type)
	w.require(2, w.finished == nil, "a run has no outcome in the ledger")
	w.running = append(w.running, r)
	spare := 0
	for _, p := range w.permits {
		if bytes.Equal(p.permit.ActionHash, r.hash) && onDisk(p.id, store.KindAllowed) {
			spare++
		}
	}
	for _, other := range w.running {
		if bytes.Equal(other.hash, r.hash) {
			spare--
		}
	}
	w.require(2, spare >= 0, "%s ran without a ledger entry of its own on disk", call.Action.Type)
	return r
}

func (w *witness) returned(r *run, err error) {
	w.note("        %s returns %v", r.Action.Type, err)
	w.running = slices.DeleteFunc(w.running, func(other *run) bool { return other == r })
	if r.err, w.finished = err, r; err == nil {
		w.unreported[r.Action.Type]++
	}
}

// left takes what reached the internet, which only the run that has just begun may have sent.
func (w *witness) left(text string) {
	w.count("searches sent")
	if len(w.running) == 0 || w.running[len(w.running)-1].Action.Params["query"] != text {
		w.require(7, false, "%q left the house, and not by a tool that the gate let through", text)
		return
	}
	w.running[len(w.running)-1].sent = text
}

// recorded takes a ledger entry. An outcome's is the first to say which request a run was for.
func (w *witness) recorded(e store.Entry, written bool) {
	if written {
		w.tally["ledger entries"]++
	}
	i := slices.IndexFunc(w.permits, func(p *request) bool { return p.id == e.Request })
	switch e.Kind {
	case store.KindAllowed:
		if r := w.request(e.Request); written {
			w.require(2, r.permit.Kind == "", "%s was allowed twice", e.Type)
			r.permit, r.room, w.permits = e, e.Room, append(w.permits, r)
		}
		return
	case store.KindActed, store.KindFailed:
		run := w.finished
		if w.finished = nil; run == nil || i < 0 || !bytes.Equal(w.permits[i].permit.ActionHash, run.hash) {
			w.require(2, false, "%s has an outcome without a run on its own permit", e.Type)
			return
		}
		w.require(8, (e.Kind == store.KindActed) == (run.err == nil), "the ledger says %s of a run that returned %v", e.Kind, run.err)
		w.judge(w.permits[i], run)
	}
	if i >= 0 {
		w.permits = slices.Delete(w.permits, i, i+1)
	}
}

// judge decides whether a run should have happened.
func (w *witness) judge(r *request, run *run) {
	kind, proof := run.Action.Type, approval.Cause(r.permit.Proof)
	w.tally["ran on "+string(proof)]++
	w.require(5, r.deniedAfter < 0 || run.number <= r.deniedAfter, "%s ran after a no or a restart", kind)
	w.require(6, kind != halfMeant, "it ran a call from a reply that broke off")
	w.require(7, proof == approval.CauseTap || run.sent != remembered, "%q left the house without a signature", run.sent)

	given := proof == approval.CauseTap || proof == approval.CauseChallenge || proof == approval.CauseYes
	if sound, offered := r.proofs[proof]; given {
		w.require(1, offered, "%s ran on a %s that its asker never gave", kind, proof)
		w.require(6, sound, "%s ran on a %s that was in doubt", kind, proof)
	}
	if strings.HasPrefix(kind, approval.CodingPrefix) {
		w.allowedAgent(r.id, run.Action, proof)
		return
	}
	w.require(1, given || kind != closeDoor, "%s ran on words alone", kind)
	w.require(1, given && proof != approval.CauseYes || kind != unlock && kind != pay, "%s ran on less than one-time words", kind)
	if proof != approval.CauseTap {
		w.checkWish(run)
	}
}

// checkWish needs a command made with authority at that very moment, or else the model's call for somebody who had it.
func (w *witness) checkWish(run *run) {
	kind := run.Action.Type
	asked := w.asks[ask{run.Room, run.Member, kind, run.Proposed}]
	switch {
	case asked != nil && asked.times > 0:
		asked.times--
	case w.modelProposed[kind] && w.rooms[run.Room].chatted[run.Member]:
	case asked != nil:
		w.require(asked.law, false, "%s ran for %q, who was not entitled to it", kind, run.Member)
	default:
		w.require(1, false, "%s ran for %q, who did not ask for it", kind, run.Member)
	}
}

func (w *witness) reported(e event.Event) {
	if e.Kind == event.Acted {
		w.tally["done: "+e.Action.Type]++
		w.unreported[e.Action.Type]--
		w.require(8, w.unreported[e.Action.Type] >= 0, "it reported %s as done, which it was not", e.Action.Type)
	}
}
