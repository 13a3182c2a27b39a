package desk_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/store"
)

func rm() agents.Call { return command("one", "rm zebra.txt") }

func TestAnAllowIsRecordedFirstAndHoldsNoText(t *testing.T) {
	s := newStage(t)
	answer := s.hook(rm())
	r := must(s.Widen(t.Context(), s.awaitHeld(), desk.Once))
	must(0, s.gate.Tap(t.Context(), r.ID, must(approval.Sign(s.key, r.Message()))))
	s.want(answer, yes)
	entries := s.ledger()
	if !slices.ContainsFunc(entries, func(e store.Entry) bool { return e.Kind == store.KindAllowed && e.Proof == "tap" && e.Member == "ada" }) {
		t.Errorf("no allow in %+v", entries)
	}
	if text := fmt.Sprintf("%+v", entries); strings.Contains(text, "zebra") || strings.Contains(text, "shop") {
		t.Errorf("the ledger holds the agent's text: %s", text)
	}
	if !s.WasAllowed(0, rm()) || s.WasAllowed(0, rm()) {
		t.Error("the host's own prompt must be answered once")
	}
	s.wantAsked(rm())
}

func TestAnAllowThatCannotBeRecordedIsADenial(t *testing.T) {
	s := newStage(t)
	answer, id := s.hook(rm()), s.awaitHeld()
	must(s.Widen(t.Context(), id, desk.Always))
	s.disk.full.Store(true)
	s.allow(id, desk.Always)
	s.want(answer, "could not be recorded")
	if len(s.Allowed(t.Context())) > 0 {
		t.Error("it stands all the same")
	}
}

func TestALateAllowIsSpentByOneRetryAndRunsOut(t *testing.T) {
	s := newStage(t)
	id := s.hold(rm())
	if s.hold(rm()) != id || len(s.Held()) != 1 {
		t.Fatal("a retry did not join")
	}
	s.allow(id, desk.Once)
	s.wantAsked(command("two", "rm zebra.txt"))
	s.want(s.hook(rm()), yes)
	s.allow(s.hold(rm()), desk.Once)
	s.pass(6 * time.Minute)
	s.wantAsked(rm())
}

func TestOneSignatureLetsOneOfManyWaitersThrough(t *testing.T) {
	s := newStage(t)
	var answers []<-chan agents.Answer
	for range 8 {
		answers = append(answers, s.hook(rm()))
	}
	s.allow(s.awaitHeld(), desk.Once)
	time.Sleep(100 * time.Millisecond)
	s.clock.Settle()
	s.pass(3 * time.Minute) // for any that came late, and asked anew
	allowed := 0
	for _, answer := range answers {
		if (<-answer).Proceed {
			allowed++
		}
	}
	if allowed != 1 {
		t.Errorf("%d went ahead", allowed)
	}
}

func TestASignatureIsForOneScope(t *testing.T) {
	s := newStage(t)
	id := s.hold(rm())
	once, always := must(s.Widen(t.Context(), id, desk.Once)), must(s.Widen(t.Context(), id, desk.Always))
	if err := s.gate.Tap(t.Context(), always.ID, must(approval.Sign(s.key, once.Message()))); !errors.Is(err, approval.ErrBadSignature) {
		t.Errorf("a once was taken for an always: %v", err)
	}
	s.allow(id, desk.Once)
	if s.gate.Tap(t.Context(), always.ID, must(approval.Sign(s.key, always.Message()))) == nil || len(s.Allowed(t.Context())) > 0 {
		t.Error("the wider form outlived the answer")
	}
}

func TestAlwaysCoversTheSameCallInTheSameFolder(t *testing.T) {
	s := newStage(t)
	s.allow(s.hold(rm()), desk.Always)
	s.want(s.hook(rm()), yes)
	s.restart()
	s.ledger()
	s.want(s.hook(command("two", "rm zebra.txt")), yes)
	if e := s.ledger()[0]; e.Kind != store.KindAllowed || e.Proof != "signed_before" || s.Allowed(t.Context())[0].Uses != 2 {
		t.Errorf("the use is recorded as %+v, in %+v", e, s.Allowed(t.Context()))
	}
	elsewhere, tainted := rm(), rm()
	elsewhere.Folder, tainted.Origin = "/src/shop/db", "a web page"
	for _, other := range []agents.Call{elsewhere, tainted, command("one", "rm zebra.txt ~")} {
		s.wantAsked(other)
	}
	s.setRule("{id: never, when: {type: coding.delete}, tier: deny}")
	s.want(s.hook(rm()), "policy denies")
}

func TestAlwaysEndsWithRevocationOrItsKey(t *testing.T) {
	s := newStage(t)
	s.allow(s.hold(rm()), desk.Always)
	must(0, s.Revoke(t.Context(), s.Allowed(t.Context())[0].ID))
	s.wantAsked(rm()) // not even the allow that was waiting for its retry
	s.allow(s.hold(rm()), desk.Always)
	s.want(s.hook(rm()), yes)
	must(s.guard.RegisterKey(t.Context(), "ada", &newStage(t).key.PublicKey))
	must(0, s.guard.RevokeKey(t.Context(), approval.KeyID(&s.key.PublicKey)))
	s.wantAsked(rm())
	if list := s.Allowed(t.Context()); len(list) > 0 {
		t.Errorf("still listed: %+v", list)
	}
}

func TestARunsAllowStaysWithItsProcess(t *testing.T) {
	s := newStage(t)
	start := func() *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "sleep", "60")
		must(0, cmd.Start())
		t.Cleanup(func() { _ = cmd.Wait() })
		return cmd
	}
	host, other := start(), start()
	call := rm()
	s.peer, call.Run.Terminal.AgentPID = host.Process.Pid, host.Process.Pid
	s.allow(s.hold(call), desk.ThisRun)
	s.want(s.hook(call), yes)
	s.want(s.hook(call), yes)
	for _, s.peer = range []int{other.Process.Pid, os.Getpid(), 0} {
		s.wantAsked(call)
		must(0, s.Deny(s.Held()[0].Request.ID, ""))
		s.want(s.hook(call), "denied")
	}
	_, _ = host.Process.Kill(), host.Wait()
	s.pass(time.Minute)
	if len(s.Allowed(t.Context())) > 0 {
		t.Error("the allow outlived its run")
	}
}

func TestRepeatingADeniedCallPausesButExpiryDoesNot(t *testing.T) {
	s := newStage(t)
	for range 5 {
		answer := s.hook(rm())
		s.awaitHeld()
		s.pass(3 * time.Minute)
		s.want(answer, "did not answer in time")
	}
	for range 3 {
		must(0, s.Deny(s.hold(rm()), "keep the fixtures"))
		s.want(s.hook(rm()), "keep the fixtures")
	}
	if !s.passes("one") {
		t.Fatal("paused too soon")
	}
	s.want(s.hook(rm()), "paused")
	for range 4 {
		s.Ask(t.Context(), 0, command("two", "rm -r ~/.config/sotto"), agents.Verdict{Ruling: agents.Deny})
	}
	if s.passes("one") || s.passes("two") || !s.passes("three") {
		t.Errorf("the wrong runs are paused: %+v", s.Runs())
	}
}

func TestAPauseNeedsNoDiskAndLasts(t *testing.T) {
	s := newStage(t)
	late := command("one", "rm late.txt")
	s.allow(s.hold(late), desk.Once)
	answer := s.hook(rm())
	s.awaitHeld()
	id := s.Runs()[0].ID
	s.disk.full.Store(true)
	must(0, s.Pause(id))
	s.want(answer, "paused")
	s.rebuild()
	if s.Resume(t.Context(), id) == nil || s.passes("one") {
		t.Fatal("resumed without a record")
	}
	s.disk.full.Store(false)
	s.pass(time.Minute)
	s.restart()
	s.peer = os.Getpid() // the session is taken up by another process
	if s.passes("one") {
		t.Fatal("the pause was lost")
	}
	must(0, s.Resume(t.Context(), id))
	s.peer = 0
	s.wantAsked(late)
}

func TestARebuildDeniesWhatWaits(t *testing.T) {
	s := newStage(t)
	late := command("one", "rm late.txt")
	s.allow(s.hold(late), desk.Once)
	answer := s.hook(rm())
	r, before := must(s.Widen(t.Context(), s.awaitHeld(), desk.Always)), s.gate
	s.rebuild()
	s.want(answer, "Try the same call again")
	if before.Tap(t.Context(), r.ID, must(approval.Sign(s.key, r.Message()))) == nil {
		t.Error("the old gate took a signature")
	}
	s.wantAsked(rm())
	s.wantAsked(late)
}

func TestTheOwnersRules(t *testing.T) {
	s := newStage(t)
	s.setRule("{id: easy, when: {type: coding.delete, agent: claude-code}, tier: none}")
	if a := <-s.hook(rm()); !a.Proceed || a.Signed {
		t.Errorf("an eased call got %+v", a)
	}
	codex, tainted := rm(), rm()
	codex.Run.Host, tainted.Origin = agents.Codex, "a web page"
	s.wantAsked(codex)
	s.wantAsked(tainted)
	s.setRule("{id: spoken, when: {type: coding.*}, tier: voice}")
	s.wantAsked(rm())
	for _, h := range s.Held() {
		if h.Request.Tier != approval.PhoneTap {
			t.Errorf("it waits for %v", h.Request.Tier)
		}
	}
}

func TestWithoutAKeyItSaysHowToSetUp(t *testing.T) {
	s := newStage(t)
	must(0, s.guard.RevokeKey(t.Context(), approval.KeyID(&s.key.PublicKey)))
	s.want(s.hook(rm()), "set-up link")
}

func TestFloodsAreBounded(t *testing.T) {
	s := newStage(t)
	for i := range 30 {
		s.hold(command("flood", fmt.Sprint("rm ", i)))
	}
	if len(s.Held()) != 10 {
		t.Errorf("one run holds %d", len(s.Held()))
	}
	s.wantAsked(rm())
	for i := range 300 {
		s.hold(command(fmt.Sprint(i), "rm x"))
	}
	if len(s.Held()) != 80 || len(s.Runs()) != 256 {
		t.Errorf("%d held, in %d runs", len(s.Held()), len(s.Runs()))
	}
	s.want(s.hook(command("one", strings.Repeat("x", 1<<20))), "over the limit")
	house := must(s.guard.Start(t.Context(), time.Now(), approval.Ask{
		Action: approval.Action{Type: "lock.unlock"}, Asker: approval.Asker{User: "ada", Role: approval.RoleOwner, Client: "assistant"},
	}))
	if house.State != approval.Waiting {
		t.Errorf("the house's request is %v", house.State)
	}
}
