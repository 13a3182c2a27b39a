// Package desk is the daemon's side of guarding coding agents: their runs, the calls that are held,
// what their owner has allowed for longer, and who is paused. It allows nothing itself: every yes is the gate's.
package desk

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/loop"
)

// The limits.
const (
	maxRuns         = 256
	maxHeld         = 80 // of the guard's 100, so that there is room to widen one
	maxHeldPerRun   = 10
	maxLate         = 200 // answers kept for a retry
	maxStanding     = 500
	maxDenials      = 100 // the different calls remembered for a run
	maxCallBytes    = 1 << 20
	maxNameBytes    = 4096
	maxTextRunes    = 2000
	maxConcernBytes = 512
	maxRepeats      = 3
	lateLife        = 5 * time.Minute // of an answer that no hook was there to hear
	promptLife      = time.Minute     // from a signed allow to the host's own prompt
	goneLife        = time.Hour
	sweepTime       = 2 * time.Second
)

// Errors that a caller may be told.
var (
	ErrNotFound = errors.New("there is no such agent or standing allow")
	ErrBadScope = errors.New("a scope is once, run or project")
	ErrFull     = errors.New("too much is allowed or waiting already")
)

// A Desk lives as long as the daemon. A method that takes a context may wait, and must be called off the loop.
// The others may be called from anywhere.
type Desk struct {
	loop      loop.Loop
	records   *loop.Lane
	listeners sync.Map   // of *func(Notice)
	saving    sync.Mutex // taken before mu

	mu       sync.Mutex
	gate     *gate.Gate // the latest
	open     bool       // false while the rooms are rebuilt
	settings Settings
	owner    string
	serial   int
	runs     map[string]*run
	calls    map[callKey]*heldCall
	standing []*standing
	unsaved  bool
	failing  bool // the last save did
	swept    time.Time
}

// New returns a desk that denies every held call until it is attached.
func New(l loop.Loop) *Desk {
	return &Desk{loop: l, records: loop.NewLane(l), runs: map[string]*run{}, calls: map[callKey]*heldCall{}}
}

// Attach puts calls to a new gate from now on. The first time, it reads what was kept.
func (d *Desk) Attach(ctx context.Context, g *gate.Gate, settings Settings) error {
	if err := d.load(ctx, settings); err != nil {
		return err
	}
	owner := g.OwnerWithKey(ctx)
	d.mu.Lock()
	d.gate, d.owner, d.open = g, owner, true
	d.mu.Unlock()
	d.dropRevoked(ctx)
	return nil
}

// Detach denies what waits, and voids the allows not yet collected: the rules that they were given under may be changing.
func (d *Desk) Detach() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.open = false
	for _, h := range d.calls {
		d.drop(h, gate.Restarted, toldRestarting)
	}
	d.saveSoon()
}

// IsOwner reports whether a member may resume a run and read its calls.
func (d *Desk) IsOwner(member string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.gate.Roles[member] == approval.RoleOwner
}

// Tick lets time pass.
func (d *Desk) Tick() {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := d.loop.Now()
	if now.Sub(d.swept).Abs() < sweepTime {
		return
	}
	d.swept = now
	for _, h := range d.calls {
		if h.stale(now) {
			delete(d.calls, h.key)
		}
	}
	for id, r := range d.runs {
		if r.activity != Gone && r.process.gone() {
			d.end(r)
		}
		if r.activity == Gone && !r.paused && now.Sub(r.seen) > goneLife {
			delete(d.runs, id)
		}
	}
	d.saveSoon()
}

// A NoticeKind is what has happened.
type NoticeKind string

// The kinds of notice.
const (
	NoticeHeld     NoticeKind = "held"     // Text completes "it wants to"
	NoticeSettled  NoticeKind = "settled"  // Text is "allowed", "denied" or "expired"
	NoticeFinished NoticeKind = "finished" // Text is the agent's own
	NoticeWaiting  NoticeKind = "waiting"  // likewise
	NoticePaused   NoticeKind = "paused"   // Text says why, if the desk did it
	NoticeChanged  NoticeKind = "changed"  // a list is different, and there is nothing to say
)

// A Notice is news for rooms and screens. Its Text and its run's name are outside text.
type Notice struct {
	Kind    NoticeKind
	Run     Run
	Text    string
	Request string
}

// Subscribe has a listener called on the loop with each notice.
func (d *Desk) Subscribe(listener func(Notice)) (cancel func()) {
	d.listeners.Store(&listener, nil)
	return func() { d.listeners.Delete(&listener) }
}

func (d *Desk) notify(kind NoticeKind, r *run, text, request string) {
	notice := Notice{Kind: kind, Text: text, Request: request}
	if r != nil {
		notice.Run = d.view(r)
	}
	d.loop.Post(func() {
		d.listeners.Range(func(listener, _ any) bool {
			(*listener.(*func(Notice)))(notice)
			return true
		})
	})
}
