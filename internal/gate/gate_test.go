package gate

import (
	"context"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/privacy"
)

// A stuckTool hangs until it is closed.
type stuckTool chan struct{}

func (stuckTool) Handles(string) bool { return true }

func (s stuckTool) Run(context.Context, tools.Call) (tools.Result, error) {
	<-s
	return tools.Result{}, nil
}

type noLedger struct{}

func (noLedger) Append(context.Context, store.Entry) (int64, error) { return 0, nil }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newGate(t *testing.T, l loop.Loop, tool tools.Tool) (g *Gate, propose func(serial int, report func(Ruling))) {
	s := must(store.Open(t.Context(), home.At(t.TempDir())))
	t.Cleanup(func() { _ = s.Close() })
	guard := must(approval.New(approval.Config{
		Store: must(s.Approvals(t.Context())), Signer: must(approval.NewHMACSigner(s.Secret("permits"))),
		Policy: must(approval.ParsePolicy([]byte("overrides: [{id: free, when: {type: lamp.flash}, tier: none}]"))),
	}))
	g = New(Parts{Loop: l, Guard: guard, Ledger: noLedger{}, Tools: []tools.Tool{tool}, Roles: map[string]string{"ada": approval.RoleOwner}, Trouble: func(err error) { t.Error(err) }})
	return g, func(serial int, report func(Ruling)) {
		action := approval.Action{Type: "lamp.flash", Source: approval.UserVoice}
		g.Propose(Proposal{Ticket: Ticket{Serial: serial}, Action: action, Member: "ada", Standing: Authority}, privacy.Audience{}, report)
	}
}

func TestStepsCannotGrowTheQueue(t *testing.T) {
	clock := loop.NewSimulated(time.Now())
	g, propose := newGate(t, clock, stuckTool(nil))
	var rulings []Ruling
	clock.Call(func() { // nothing leaves the queue while the loop is held
		propose(0, func(r Ruling) { rulings = append(rulings, r) })
		for range 10 * maxSteps {
			g.StepUp(Ticket{})
		}
		if n := g.lane.Backlog(); n > maxSteps+1 {
			t.Errorf("%d jobs are queued", n)
		}
	})
	if clock.Settle(); len(rulings) != 1 || rulings[0].Cause != Busy {
		t.Errorf("ruled %+v", rulings)
	}
}

func TestHungToolsCannotPileUp(t *testing.T) {
	clock, tool, rulings := loop.NewReal(), make(stuckTool), make(chan Ruling, maxRunning+1)
	_, propose := newGate(t, clock, tool)
	defer clock.Settle()
	defer close(tool)
	for serial := range maxRunning + 1 {
		clock.Call(func() { propose(serial, func(r Ruling) { rulings <- r }) })
	}
	select {
	case r := <-rulings:
		if r.Cause != Busy || r.Ticket.Serial != maxRunning {
			t.Errorf("ruled %+v", r)
		}
	case <-time.After(time.Minute):
		t.Error("nothing was refused")
	}
}
