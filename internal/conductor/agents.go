package conductor

import (
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/gate"
)

// The actions on coding agents. Their targets are runs.
const (
	DictateAction = "agent.dictate"
	ListAction    = "agent.list"
	ResumeAction  = "agent.resume"
)

// A bare no is about a held call for this long after its announcement.
const denialTime = 30 * time.Second

// Agents is how the house's coding agents stand.
type Agents interface {
	// Running lists the runs that have not ended, the one last heard from first.
	Running() []commands.Agent
	// Held lists the requests of the calls that wait for a signature.
	Held() []string
}

// announced is the held calls that this room was last told of.
type announced struct {
	requests []string
	ended    time.Time
	replaced bool // something else has been said since, which a bare no would be about
}

func (c *Conductor) aboutAgents(text string) commands.AgentOrder {
	if c.Agents == nil {
		return commands.AgentOrder{}
	}
	return commands.AboutAgents(text, c.Agents.Running())
}

// directAgents handles an order about agents. Pausing is free; the rest is for owners, through the gate.
func (c *Conductor) directAgents(x *exchange, order commands.AgentOrder) {
	switch {
	case order.Verb == commands.Dictate && x.speaker.member != "":
		c.dictate(x, order)
	case order.Verb != commands.PauseAgents && !c.mayDirect(x):
	case order.Verb == commands.ListAgents && c.standing(x.speaker) != gate.Authority:
		c.say(x, reply{}, lineNeedAuthority)
	case len(order.Fitting) == 0:
		c.say(x, reply{}, lineNoAgent)
	case order.Verb == commands.PauseAgents:
		c.do(PauseAgents{order.Fitting})
		c.say(x, reply{final: true}, lineAgentsPaused)
	case order.Verb == commands.ResumeAgents:
		c.proposeOne(x, conversation.Proposal{Action: agentAction(ResumeAction, order.Fitting), AtLeast: approval.PhoneTap})
	default:
		c.proposeOne(x, conversation.Proposal{Action: agentAction(ListAction, order.Fitting)})
	}
}

// mayDirect answers anyone but an owner, before they can learn which agents there are.
func (c *Conductor) mayDirect(x *exchange) bool {
	switch who := x.speaker; {
	case c.IsOwner(who.member):
		return true
	case who.uncertain():
		c.say(x, reply{}, lineSayMore)
	case c.standing(who) == gate.Unattributed:
		c.say(x, reply{}, lineUnattributedUnknown)
	case who.member == "":
		c.refuse(x, gate.NotAMember, lineGuest)
	default:
		c.refuse(x, approval.CauseDenied, lineOwnersOnly)
	}
	return false
}

func agentAction(actionType string, agents []commands.Agent) approval.Action {
	action := approval.Action{Type: actionType, Source: approval.UserVoice}
	for _, a := range agents {
		action.Targets = append(action.Targets, approval.Target{ID: a.ID, Name: a.Name})
	}
	return action
}

// announce notes the held calls that are about to be told of.
func (c *Conductor) announce(requests []string) {
	if c.InvitesDenial() {
		requests = slices.Concat(c.announced.requests, requests)
	}
	c.announced = announced{requests: requests}
}

func (c *Conductor) stillHeld() []string {
	if len(c.announced.requests) == 0 {
		return nil
	}
	return slices.DeleteFunc(c.Agents.Held(), func(id string) bool { return !slices.Contains(c.announced.requests, id) })
}

// InvitesDenial reports that a bare no would deny a held call.
func (c *Conductor) InvitesDenial() bool { return c.invitedDenial(c.now) }

func (c *Conductor) invitedDenial(at time.Time) bool {
	a := c.announced
	return !a.replaced && (a.ended.IsZero() || at.Sub(a.ended) < denialTime) && len(c.stillHeld()) > 0
}

// answersHeld takes words that answer the announcement of a held call, and reports whether they did.
func (c *Conductor) answersHeld(who speaker, text string, called bool, began, ended time.Time) bool {
	if c.Agents == nil {
		return false
	}
	denial, denies := commands.Denies(text)
	allows, requests := commands.Allows(text), c.stillHeld()
	switch {
	case denial.Outright || allows:
		if len(requests) == 0 && called {
			requests = c.Agents.Held()
		}
	case !c.invitedDenial(began), !denies && approval.ClassifyAnswer(text) != approval.Yes:
		return false
	case commands.Control(text) == commands.Stop:
		// A ring may have been silenced already, by the first part of this very turn.
		if c.ringing() || !c.silenced.Before(began) {
			return false
		}
	case c.silences(text), called && c.isRequest(text):
		return false
	}
	if len(requests) == 0 || !denies && c.awaited != nil {
		return false
	}
	c.do(Transcribe{Member: who.member, Text: text})
	x := &exchange{id: c.nextID(), speaker: who, since: ended}
	if !denies {
		c.interrupt("interrupted")
		c.say(x, reply{final: true, aboutHeld: true}, lineVoiceCannotAllow)
		return true
	}
	c.stop(gate.SaidNo)
	// The agent will act on a reason, so only its owner may give one.
	line := lineDenied
	switch {
	case denial.Reason == "":
	case c.IsOwner(who.member) && c.standing(who) == gate.Authority && !who.turn.SecondVoice:
		line = lineDeniedWithReason
	default:
		denial.Reason, line = "", lineDeniedWithoutReason
	}
	c.do(DenyHeld{Requests: requests, Reason: denial.Reason})
	c.say(x, reply{final: true}, line)
	return true
}
