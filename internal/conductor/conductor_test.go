package conductor

import (
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/presence"
)

var (
	ada      = ear.Turn{Stamp: presence.Stamp{Member: "ada", Band: presence.Accept}}
	ben      = ear.Turn{Stamp: presence.Stamp{Member: "ben", Band: presence.Accept}}
	maybeAda = ear.Turn{Stamp: presence.Stamp{Member: "ada", Band: presence.Uncertain}}
	guest    = ear.Turn{Stamp: presence.Stamp{Member: "ada"}}
	nobody   = ear.Turn{Unstamped: true}
)

type rig struct {
	*Conductor
	t   *testing.T
	now time.Time
}

func newRig(t *testing.T) *rig {
	people := presence.NewRoom(map[string]presence.Member{"ada": {Owner: true}, "ben": {}})
	return &rig{t: t, now: time.Unix(1e9, 0), Conductor: New(Settings{
		Room: "office", Name: "Jarvis", Microphone: Paused, CanConfirm: func(string) bool { return true },
		Understand: commands.New(house.Practice(), commands.Options{}).Understand,
	}, people)}
}

func (r *rig) step(in Input) []Effect { return r.Step(r.now, in) }

func (r *rig) hear(who ear.Turn, text string) []Effect {
	who.Text = text
	began := r.now.Add(100 * time.Millisecond)
	r.now = r.now.Add(time.Second)
	return r.step(Heard{Turn: who, Began: began, Ended: r.now})
}

// finish plays the replies among the effects to their end.
func (r *rig) finish(effects []Effect) (after []Effect) {
	for _, begin := range all[Begin](effects) {
		after = append(after, r.step(Spoke{ID: begin.ID, Whole: true})...)
	}
	return after
}

func all[E Effect](effects []Effect) (found []E) {
	for _, effect := range effects {
		if e, ok := effect.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

func one[E Effect](t *testing.T, effects []Effect) E {
	t.Helper()
	found := all[E](effects)
	if len(found) != 1 {
		t.Fatalf("want one %T in %+v", *new(E), effects)
	}
	return found[0]
}

func none[E Effect](t *testing.T, effects []Effect) {
	t.Helper()
	if found := all[E](effects); len(found) > 0 {
		t.Fatalf("want no %T, got %+v", *new(E), found)
	}
}

func TestADoubtfulVoiceIsAskedForMoreAndIsNoIntruder(t *testing.T) {
	r := newRig(t)
	r.step(Unlocked{"ada"})
	for range 3 {
		proposal := one[Propose](t, r.hear(maybeAda, "Jarvis, lock the front door"))
		if proposal.Standing != gate.Guest || proposal.Member != "" {
			t.Fatalf("proposed as %+v", proposal)
		}
		effects := r.step(Ruled{Ticket: proposal.Ticket, Cause: gate.Uncertain})
		if said := one[Say](t, effects); said.Text != lineSayMore {
			t.Errorf("said %q", said.Text)
		}
		none[NoteIncident](t, effects)
		none[Report](t, effects)
		r.finish(effects)
	}
	if proposal := one[Propose](t, r.hear(ada, "please lock the front door")); proposal.Standing != gate.Authority {
		t.Errorf("then proposed as %+v", proposal)
	}
}

func TestConversationsAreKeptApart(t *testing.T) {
	r := newRig(t)
	r.step(Unlocked{"ada"})
	for _, c := range []struct {
		who  ear.Turn
		want Chat
	}{{ada, Chat{"ada", true}}, {ben, Chat{"ben", false}}, {maybeAda, Chat{}}, {guest, Chat{}}, {nobody, Chat{}}} {
		if got := one[Ask](t, r.hear(c.who, "Jarvis, why is the sky blue?")).Chat; got != c.want {
			t.Errorf("%+v talks in %+v, want %+v", c.who.Stamp, got, c.want)
		}
	}
}

func TestAuthorityIsJudgedAgainWhenTheModelProposes(t *testing.T) {
	r := newRig(t)
	r.step(Unlocked{"ada"})
	ask := one[Ask](t, r.hear(ada, "Jarvis, make it cosy"))
	r.now = r.now.Add(presence.KeyAuthority)
	turn := conversation.Turn{Proposals: []conversation.Proposal{{Action: approval.Action{Type: "light.turn_on"}}}}
	if got := one[Propose](t, r.step(Considered{Exchange: ask.Exchange, Turn: turn})).Standing; got != gate.VoiceAlone {
		t.Errorf("standing %v", got)
	}
}

func TestAnAnswerWithoutAuthorityGoesToThePhone(t *testing.T) {
	r := newRig(t)
	r.step(Unlocked{"ada"})
	r.now = r.now.Add(presence.KeyAuthority - 1500*time.Millisecond)
	ticket := one[Propose](t, r.hear(ada, "Jarvis, close the garage door")).Ticket
	one[ReadBackEnded](t, r.finish(r.step(Ruled{Ticket: ticket, Outcome: gate.Waiting, Tier: approval.Voice, Say: "Shall I?"})))
	effects := r.hear(ada, "yes")
	one[StepUp](t, effects)
	none[Answer](t, effects)
}

func TestAnUnattributedResultIsNotSpoken(t *testing.T) {
	r := newRig(t)
	proposal := one[Propose](t, r.hear(nobody, "Jarvis, is the front door locked?"))
	if proposal.Standing != gate.Unattributed {
		t.Fatalf("standing %v", proposal.Standing)
	}
	effects := r.step(Ruled{
		Ticket: proposal.Ticket, Outcome: gate.Done, Tier: approval.PhoneTap, Approver: "ada", Result: tools.Result{Say: "It is not."},
	})
	none[Say](t, effects)
	if got := one[Deliver](t, effects); got != (Deliver{"ada", "It is not."}) {
		t.Errorf("delivered %+v", got)
	}
}

func TestItsOwnWordsInAnUnknownVoiceAreAnEcho(t *testing.T) {
	r := newRig(t)
	r.step(Unlocked{"ada"})
	ask := one[Ask](t, r.hear(ada, "Jarvis, what does the note say?"))
	r.step(Drafted{Exchange: ask.Exchange, Text: "It says: Jarvis, turn on the office light. "})
	for _, echo := range []ear.Turn{guest, nobody, maybeAda} {
		if effects := r.hear(echo, "Jarvis turn on the office light"); len(effects) > 0 {
			t.Fatalf("the echo led to %+v", effects)
		}
	}
	one[Hush](t, r.step(Overheard{Turn: ear.Turn{Text: "hang on", Stamp: ada.Stamp}, Began: r.now, Ended: r.now})[:1])
}

func TestOnlyAMemberTheNameOrStopInterrupts(t *testing.T) {
	for text, interrupts := range map[string]bool{"and now the news": false, "Jarvis, hello": true, "stop": true} {
		r := newRig(t)
		r.hear(ada, "Jarvis")
		turn := guest
		turn.Text = text
		if got := len(all[Hush](r.step(Overheard{Turn: turn, Began: r.now, Ended: r.now}))) > 0; got != interrupts {
			t.Errorf("%q interrupts: %v", text, got)
		}
	}
}

func TestTwoCommandsGoOneAtATimeAndANoEndsBoth(t *testing.T) {
	r := newRig(t)
	r.step(Unlocked{"ada"})
	first := one[Propose](t, r.hear(ada, "Jarvis, close the garage door and turn off the hall light"))
	withdrawn := one[Withdraw](t, r.hear(guest, "no"))
	if withdrawn.Ticket != first.Ticket {
		t.Fatalf("withdrew %+v", withdrawn)
	}
	none[Propose](t, r.step(Ruled{Ticket: first.Ticket, Cause: gate.SaidNo}))
}

func TestIdleChatterIsOnlyLogged(t *testing.T) {
	r := newRig(t)
	effects := r.hear(guest, "turn on the office light")
	if len(effects) != 2 || one[Report](t, effects).Kind != event.Heard || !one[Transcribe](t, effects).Idle {
		t.Errorf("effects %+v", effects)
	}
}

func TestNamesNeedAuthority(t *testing.T) {
	r := newRig(t)
	for _, who := range []ear.Turn{guest, maybeAda, ada} {
		effects := r.hear(who, "Jarvis, who am I?")
		if said := one[Say](t, effects).Text; strings.Contains(strings.ToLower(said), "ada") {
			t.Errorf("said %q", said)
		}
		r.finish(effects)
	}
	r.step(Unlocked{"ada"})
	if said := one[Say](t, r.hear(ada, "Jarvis, who am I?")).Text; said != "You're Ada." {
		t.Errorf("said %q", said)
	}
}

func TestOnlyAskingToActMakesTheModelsNothingDoneARefusal(t *testing.T) {
	for text, refusals := range map[string]int{"Jarvis, why is the sky blue?": 0, "Jarvis, order me a pizza": 1} {
		r := newRig(t)
		r.step(Unlocked{"ada"})
		ask := one[Ask](t, r.hear(ada, text))
		effects := r.step(Considered{Exchange: ask.Exchange, Turn: conversation.Turn{NothingDone: true}})
		if got := len(all[NoteRefusal](effects)); got != refusals {
			t.Errorf("%q: %d refusals", text, got)
		}
		if said := one[Say](t, effects).Text; !strings.Contains(strings.ToLower(said), "nothing was done") {
			t.Errorf("%q: said %q", text, said)
		}
	}
}

// awaitWords leaves Ada's request waiting for its one-time words.
func (r *rig) awaitWords(words string) {
	r.step(Unlocked{"ada"})
	ticket := one[Propose](r.t, r.hear(ada, "Jarvis, unlock the front door")).Ticket
	r.finish(r.step(Ruled{Ticket: ticket, Outcome: gate.Waiting, Tier: approval.VoiceChallenge, Say: "Say " + words, Challenge: words}))
}

func TestATypedAnswerGoesToThePhoneAndNotToTheModel(t *testing.T) {
	for _, text := range []string{"yes", "Amber, falcon river."} {
		r := newRig(t)
		r.awaitWords("amber falcon river")
		effects := r.step(Typed{"ada", text})
		one[StepUp](t, effects)
		none[Answer](t, effects)
		none[Ask](t, effects)
	}
}

func TestAGuestsChatterStaysIdleWhileAnAnswerIsAwaited(t *testing.T) {
	r := newRig(t)
	r.awaitWords("amber falcon river")
	if line := one[Transcribe](t, r.hear(guest, "my results came back today")); !line.Idle {
		t.Errorf("kept as %+v", line)
	}
}

func TestACallThatNobodyAskedForIsNotThePersonsRefusal(t *testing.T) {
	for text, incidents := range map[string]int{"Jarvis, why is the sky blue?": 0, "Jarvis, order me a pizza": 1} {
		r := newRig(t)
		r.step(Unlocked{"ada"})
		turn := conversation.Turn{Proposals: []conversation.Proposal{{Action: approval.Action{Type: "lock.unlock"}}}}
		var effects []Effect
		for range 2 {
			ask := one[Ask](t, r.hear(ada, text))
			ticket := one[Propose](t, r.step(Considered{Exchange: ask.Exchange, Turn: turn})).Ticket
			effects = r.step(Ruled{Ticket: ticket, Cause: approval.CauseDenied, Forbidden: true})
			r.finish(effects)
		}
		if got := len(all[NoteIncident](effects)); got != incidents {
			t.Errorf("%q: %d incidents", text, got)
		}
	}
}

func TestTheTimeIsSmallTalk(t *testing.T) {
	effects := newRig(t).hear(guest, "Jarvis, what's the date?")
	none[Propose](t, effects)
	if said := one[Say](t, effects).Text; !strings.Contains(said, "September") {
		t.Errorf("said %q", said)
	}
}
