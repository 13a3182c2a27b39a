package conductor

import (
	"strings"
	"time"

	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/house/report"
	"github.com/sotto/sotto/internal/prose"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/presence"
)

// "And the kitchen too" refers back this far at most.
const contextTime = 30 * time.Second

// A speaker is whoever made a request.
type speaker struct {
	member string // accepted in this turn; empty for a guest
	typed  bool
	turn   Turn
}

func (s speaker) uncertain() bool { return s.turn.Stamp.Band == presence.Uncertain }

// likely is the member whom the voice is, or may be.
func (s speaker) likely() string {
	if s.uncertain() {
		return s.turn.Stamp.Member
	}
	return s.member
}

// An exchange is one request and all that comes of it.
type exchange struct {
	id      int
	speaker speaker
	asked   string
	since   time.Time // when the request ended
	chat    *Chat     // set when the language model has it
	isOrder bool      // its words ask for something to be done

	queue    []conversation.Proposal // not yet put to the gate, which gets one at a time
	outcomes []conversation.Outcome
	lookups  []tools.Result // not yet reported
	reported bool           // the assistant has told a result itself, so the model may not
	drafting int            // the reply that the model is writing
}

// understood is the last known command, which the next words of the same person may continue.
type understood struct {
	commands.Understanding
	member string
	at     time.Time
}

// standing is judged afresh for each proposal, since authority can end in the middle of an exchange.
func (c *Conductor) standing(s speaker) gate.Standing {
	switch {
	case s.typed || c.people.Holds(c.now, s.member):
		return gate.Authority
	case s.member != "":
		return gate.VoiceAlone
	case s.turn.Unstamped:
		return gate.Unattributed
	default:
		return gate.Guest
	}
}

// request handles words that are meant for the assistant.
func (c *Conductor) request(who speaker, text string, ended time.Time) {
	c.abandon()
	c.followUp = followUp{}
	x := &exchange{id: c.nextID(), speaker: who, asked: text, since: ended}
	if len(prose.Words(text)) == 0 {
		c.followUp = followUp{speaker: who, opened: ended, anyone: true}
		c.say(x, reply{beckons: true}, LineYes)
		return
	}
	if c.chooses(x, text) {
		return
	}
	if order := c.aboutAgents(text); order.Verb != commands.NoAgentVerb {
		c.directAgents(x, order)
		return
	}
	forgets := c.forgets(who, text)
	if c.recalled = (recalled{}); forgets {
		c.forget(x)
		return
	}
	if control := commands.Control(text); control != commands.NoControl && !c.takesBack(who, text) {
		c.control(x, control)
		return
	}
	if c.snoozes(text) {
		text = asSnooze(text)
	}
	understanding := c.understand(who, text)
	known := len(understanding.Actions) > 0 || understanding.Question != ""
	standing := c.standing(who)
	x.isOrder = known || commands.AsksToAct(text)
	switch {
	case standing != gate.Authority && c.timeOfDay(understanding) != "":
		c.say(x, reply{}, c.timeOfDay(understanding))
	case standing != gate.Authority && c.freeSnooze(text) > 0:
		c.snooze(x, c.freeSnooze(text))
	case len(understanding.Actions) > 0:
		for _, action := range understanding.Actions {
			x.queue = append(x.queue, conversation.Proposal{Action: action})
		}
		c.proposeNext(x)
	case !known && (standing == gate.Authority || !x.isOrder):
		c.converse(x, text)
	case who.uncertain():
		c.say(x, reply{}, lineSayMore)
	case standing == gate.Guest:
		c.refuse(x, gate.NotAMember, lineGuest)
	case standing == gate.Unattributed:
		c.say(x, reply{}, lineUnattributedUnknown)
	case !known:
		c.say(x, reply{}, lineNeedAuthority)
	case understanding.Impossible:
		c.refuse(x, gate.CannotDo, understanding.Question)
	default:
		c.say(x, reply{}, understanding.Question)
	}
}

// timeOfDay answers a question about the time or the date, which is small talk and needs no tool.
func (c *Conductor) timeOfDay(u commands.Understanding) string {
	if len(u.Actions) != 1 {
		return ""
	}
	return report.Clock(u.Actions[0].Type, c.now)
}

func (c *Conductor) understand(who speaker, text string) commands.Understanding {
	u := c.understandInContext(who, text)
	if who.member != "" {
		c.previous = understood{u, who.member, c.now}
	}
	return u
}

func (c *Conductor) understandInContext(who speaker, text string) commands.Understanding {
	context := commands.Context{Room: c.Room}
	if p := c.previous; who.member != "" && p.member == who.member && c.now.Sub(p.at).Abs() < contextTime {
		context.Previous = &p.Understanding
	}
	return c.Understand(text, context)
}

// control handles what is said about the assistant itself.
func (c *Conductor) control(x *exchange, control commands.ControlKind) {
	authority := c.standing(x.speaker) == gate.Authority
	switch {
	case control == commands.Stop:
		cutIn := !x.speaker.typed && x.speaker.turn.Began.Before(c.lastSpoke)
		if !cutIn && strings.Contains(strings.Join(prose.Words(x.asked), ""), "nevermind") {
			c.say(x, reply{final: true}, lineOkay)
		}
	case control == commands.MicOff:
		c.press(MicOff)
		c.say(x, reply{}, lineMicOff)
	case control == commands.SecureOff:
		c.press(SecureOff)
		c.say(x, reply{}, lineSecureOff)
	case x.speaker.uncertain():
		c.say(x, reply{}, lineSayMore)
	case !authority:
		c.say(x, reply{}, lineCannotBeSure)
	case control == commands.Alone && c.Discreet:
		c.say(x, reply{}, lineDiscreet(c.pointer(x.speaker.member)))
	case control == commands.Alone:
		c.people.ClaimAlone(c.now, x.speaker.member)
		c.say(x, reply{}, lineAlone(c.people.Audience(c.now, x.speaker.member).Room))
	case control == commands.WhoAmI:
		c.say(x, reply{}, lineYouAre(x.speaker.member))
	}
}
