package desk_test

import (
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/privacy"
)

func TestTheStrictestRuleDecidesForACallThatDoesSeveralThings(t *testing.T) {
	s := newStage(t)
	ask := func() <-chan agents.Answer {
		answer, both := make(chan agents.Answer, 1), deletes.With(agents.Verdict{Concern: "history"})
		go func() { answer <- s.Ask(t.Context(), 0, command("one", "rm zebra.txt; git push -f"), both) }()
		return answer
	}
	s.setRule("{id: easy, when: {type: coding.delete}, tier: none}")
	answer := ask()
	s.allow(s.awaitHeld(), desk.Always)
	s.want(answer, yes)
	s.setRule("{id: never, when: {type: coding.history}, tier: deny}")
	s.want(ask(), "policy denies")
	s.setRule("{id: easy, when: {type: coding.*}, tier: none}")
	s.want(ask(), yes)
}

func TestALateAllowEndsWithItsKey(t *testing.T) {
	for _, scope := range []desk.Scope{desk.Once, desk.ThisRun, desk.Always} {
		s := newStage(t)
		s.allow(s.hold(rm()), scope)
		must(0, s.guard.RevokeKey(t.Context(), approval.KeyID(&s.key.PublicKey)))
		s.want(s.hook(rm()), "revoked")
		if s.WasAllowed(0, rm()) {
			t.Errorf("%s: the host's prompt is answered all the same", scope)
		}
	}
}

func TestAWithdrawalVoidsOnlyItsOwnCallAndIsNoDenial(t *testing.T) {
	s := newStage(t)
	other := s.hold(command("two", "rm zebra.txt"))
	for range 5 {
		s.allow(s.hold(rm()), desk.Once)
		s.Withdraw(0, rm())
		s.wantAsked(rm())
		s.Withdraw(0, rm())
	}
	if held := s.Held(); len(held) != 1 || held[0].Request.ID != other {
		t.Errorf("held: %+v", held)
	}
}

func TestTheGatesQueueIsBoundedForAgentsAlone(t *testing.T) {
	s := newStage(t)
	busy := map[string]int{}
	s.clock.Call(func() { // nothing leaves the queue while the loop is held
		for i := range 1004 {
			p := gate.Proposal{Ticket: gate.Ticket{Serial: i}, Agent: "codex", Action: approval.Action{Type: "nothing"}}
			if i == 1003 {
				p.Agent = ""
			}
			s.gate.Propose(p, privacy.Audience{}, func(r gate.Ruling) {
				if r.Cause == gate.Busy {
					busy[p.Agent]++
				}
			})
		}
		s.disk.full.Store(true) // spares a thousand writes
	})
	s.clock.Settle()
	if busy["codex"] != 3 || busy[""] != 0 {
		t.Errorf("refused as too many: %v", busy)
	}
}
