package conductor

import (
	"maps"
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/gate"
)

// A ticket is a proposal that the gate has not finished with.
type ticket struct {
	id        gate.Ticket
	exchange  *exchange
	callID    string
	standing  gate.Standing
	challenge string
	unasked   bool // the model would change something, and the person only talked
	onPhone   bool // the exchange has gone on without it
}

// proposeNext puts the exchange's next proposal to the gate, or finishes the exchange.
func (c *Conductor) proposeNext(x *exchange) {
	if len(x.queue) == 0 {
		c.conclude(x)
		return
	}
	p, who := x.queue[0], x.speaker
	x.queue = x.queue[1:]
	t := &ticket{id: gate.Ticket{Room: c.Room, Serial: c.nextID()}, exchange: x, callID: p.CallID, standing: c.standing(who)}
	t.unasked = !x.isOrder && !p.Lookup
	c.tickets[t.id] = t
	c.do(Propose{
		Ticket: t.id, Action: p.Action, AtLeast: p.AtLeast, Sources: p.Sources, Origins: p.Origins,
		Member: who.member, Standing: t.standing, Voice: who.turn.Stamp,
		CannotSpeak: c.Microphone == Off || !c.CanConfirm(who.member),
	})
}

func (c *Conductor) proposeOne(x *exchange, p conversation.Proposal) {
	x.isOrder, x.queue = true, []conversation.Proposal{p}
	c.proposeNext(x)
}

// ruled tells the room what the gate decided or did.
func (c *Conductor) ruled(r gate.Ruling) {
	t := c.tickets[r.Ticket]
	if t == nil {
		return
	}
	if c.awaited == t {
		c.awaited = nil
	}
	x, detached := t.exchange, t.onPhone
	if detached {
		x.since = c.now
	}
	e := event.Event{
		Member: r.Member, Approver: r.Approver, Action: r.Action, Tier: r.Tier, Request: r.Request,
		Reason: string(r.Cause), Detail: r.Reason, Challenge: r.Challenge,
	}
	outcome := conversation.Outcome{CallID: t.callID}
	if r.Outcome != gate.Waiting {
		delete(c.tickets, r.Ticket)
	}
	switch r.Outcome {
	case gate.Waiting:
		e.Kind = event.Asked
		c.report(e)
		if r.Tier != approval.PhoneTap {
			c.await(t, r)
			return
		}
		t.onPhone, x.reported, outcome.Content = true, true, noteOnPhone
		c.say(x, reply{}, lineOnPhone(t.standing, r, c.pointer(r.Approver)))
	case gate.Done:
		e.Kind = event.Acted
		c.report(e)
		outcome.Content, outcome.Sources, outcome.Origin = r.Result.Content, r.Result.Sources, r.Result.Origin
		if r.Action.Type == "memory.add" || r.Action.Type == "memory.get" {
			c.recalled = recalled{r.Member, c.now}
		}
		outcome.Private = r.Result.Private
		if outcome.Content == "" {
			outcome.Content = r.Result.Say
		}
		if r.Result.Lookup && x.chat != nil && !detached {
			x.lookups = append(x.lookups, r.Result)
		} else {
			c.tell(t, r)
		}
	case gate.Failed:
		if e.Kind, outcome.Content = event.Failed, noteFailed; r.Cause == gate.Unknown {
			outcome.Content = noteUnknown
		}
		c.report(e)
		c.tell(t, r)
	default:
		x.queue, x.reported, outcome.Content = nil, true, noteRefused
		c.refused(t, r, e)
	}
	if !detached {
		x.outcomes = append(x.outcomes, outcome)
		c.proposeNext(x)
	} else if x.chat != nil && r.Outcome != gate.Waiting {
		c.do(Tell{Chat: *x.chat, Results: []conversation.Outcome{outcome}})
	}
}

// tell reports a result in the tool's own words. Nobody knows who made an unattributed
// request, so its result goes to the owner who allowed it.
func (c *Conductor) tell(t *ticket, r gate.Ruling) {
	t.exchange.reported = true
	if t.standing == gate.Unattributed && r.Tier != approval.None {
		c.do(Deliver{Member: r.Approver, Text: r.Result.Say})
		return
	}
	c.say(t.exchange, reply{sources: r.Result.Sources}, r.Result.Say)
}

func (c *Conductor) refused(t *ticket, r gate.Ruling, e event.Event) {
	x := t.exchange
	if r.Cause == gate.Uncertain {
		c.say(x, reply{}, lineSayMore)
		return
	}
	e.Kind = event.Refused
	c.report(e)
	if r.Cause != gate.Restarted {
		c.say(x, reply{final: r.Forbidden || r.Cause == gate.SaidNo}, lineRefused(r))
	}
	if r.Forbidden && !t.unasked {
		c.countRefusal(x, r.Cause)
	}
}

// await reads an action back and listens for the answer. A room awaits one answer at a time.
func (c *Conductor) await(t *ticket, r gate.Ruling) {
	c.stepUp()
	c.awaited, t.challenge = t, r.Challenge
	if c.Microphone == Off {
		c.stepUp()
		return
	}
	c.say(t.exchange, reply{readsBack: t}, r.Say)
}

// answer passes on whatever follows a read-back; the gate judges the words and the voice.
func (c *Conductor) answer(text string, turn Turn) {
	t := c.awaited
	if t == nil {
		return
	}
	t.exchange.since = turn.Ended
	if c.standing(t.exchange.speaker) != gate.Authority {
		c.stepUp()
		return
	}
	c.awaited = nil
	c.do(Answer{t.id, approval.Spoken{Text: text, Voice: turn.Stamp, Began: turn.Began, SecondVoice: turn.SecondVoice}})
}

// stepUp moves the awaited answer, if there is one, to the phone.
func (c *Conductor) stepUp() {
	if c.awaited != nil {
		c.do(StepUp{c.awaited.id})
		c.awaited = nil
	}
}

// stop is a no: speech ends, and nothing that this room has asked for and that has not yet run will run.
func (c *Conductor) stop(cause approval.Cause) {
	c.awaited, c.claimed, c.followUp = nil, nil, followUp{}
	for _, id := range slices.SortedFunc(maps.Keys(c.tickets), func(a, b gate.Ticket) int { return a.Serial - b.Serial }) {
		x := c.tickets[id].exchange
		x.queue, x.since, x.reported = nil, c.now, true
		c.do(Withdraw{id, cause})
	}
	if cause != gate.Restarted && c.ringing() {
		c.silenced = c.now
		c.do(Silence{})
	}
	c.interrupt("told_to_stop")
	if cause == gate.Restarted {
		c.dictation = nil
	}
	c.dropDictation(lineNothingSent)
}
