package conductor

import (
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/prose"
	"github.com/sotto/sotto/presence"
)

const followUpTime = 8 * time.Second

// followUp lets one speaker go on without the name.
type followUp struct {
	speaker speaker
	opened  time.Time
	anyone  bool // a guest called the name alone, so their request is whatever comes next
}

func (f followUp) covers(t Turn) bool {
	switch {
	case f.opened.IsZero() || t.Ended.Before(f.opened) || t.Began.Sub(f.opened) > followUpTime:
		return false
	case f.speaker.likely() != "":
		return t.Stamp.Band != presence.Reject && t.Stamp.Member == f.speaker.likely()
	default:
		return f.anyone
	}
}

// attends reports that a turn needs no name.
func (c *Conductor) attends(t Turn) bool { return c.Microphone == Listening || c.followUp.covers(t) }

// hear works out what a finished turn is: an echo, a no, an answer, a request or idle chatter.
func (c *Conductor) hear(t Turn) {
	if c.Microphone == Off || c.isEcho(t) {
		return
	}
	who := speaker{member: t.Stamp.Accepted(), turn: t}
	c.people.Hear(c.now, t.Stamp)
	if t.SecondVoice {
		c.people.Hear(c.now, presence.Stamp{})
	}
	c.report(event.Event{Kind: event.Heard, Text: t.Text, Member: who.member, Voice: t.Stamp})

	text, called := c.unname(t.Text)
	if c.continuesDictation(who, text, called) || c.ordersAgents(who, text, called) || c.answersHeld(who, text, called, t.Began, t.Ended) {
		return
	}
	c.object(text)
	// A member who cuts in with "forget that" means the memory as well as the speech.
	if c.refuses(text) && !c.forgets(who, text) {
		c.do(Transcribe{Member: who.member, Text: t.Text, Idle: !called})
		c.stop(gate.SaidNo)
		if called && commands.Control(text) == commands.MicOff {
			c.request(who, text, t.Ended) // "stop listening" is a no, and more
		}
		return
	}
	c.overhear(t)
	answered := c.awaited != nil
	if answered {
		c.answer(text, t)
	}
	// An answer that is a new request, by name, is both: the old one moves to the phone.
	addressed := called && (!answered || c.isRequest(text)) ||
		!answered && (c.attends(t) || c.forgetsAtOnce(who, t, text) || c.snoozes(text))
	if addressed {
		c.take(call{who, text})
		return
	}
	c.do(Transcribe{Member: who.member, Text: t.Text, Idle: !answered || who.member == ""})
}

// take handles a spoken request, once no other room has a better claim to it.
func (c *Conductor) take(heard call) {
	if c.HasNeighbours {
		c.claim(heard)
		return
	}
	c.do(Transcribe{Member: heard.who.member, Text: heard.who.turn.Text})
	c.request(heard.who, heard.text, heard.who.turn.Ended)
}

// ordersAgents takes an order about agents before a "no" or a "stop" in it can count, and reports whether it did.
// A pause needs no name.
func (c *Conductor) ordersAgents(who speaker, text string, called bool) bool {
	order := c.aboutAgents(text)
	addressed := called || c.attends(who.turn) || order.Verb == commands.PauseAgents && len(order.Fitting) > 0
	if order.Verb == commands.NoAgentVerb || !addressed {
		return false
	}
	c.interrupt("interrupted")
	c.stepUp()
	c.take(call{who, text})
	return true
}

func (c *Conductor) typed(in Typed) {
	c.people.Typed(c.now, in.Member)
	text, _ := c.unname(in.Text)
	if c.answersHeld(speaker{member: in.Member, typed: true}, text, true, c.now, c.now) {
		return
	}
	c.do(Transcribe{Member: in.Member, Text: in.Text})
	if c.aboutAgents(text).Verb == commands.NoAgentVerb && c.refuses(text) && !c.forgets(speaker{member: in.Member}, text) {
		c.stop(gate.SaidNo)
		return
	}
	c.interrupt("interrupted")
	if c.answersInWriting(in.Member, text) {
		c.awaited.exchange.since = c.now
		c.stepUp()
		return
	}
	c.request(speaker{member: in.Member, typed: true}, text, c.now)
}

// answersInWriting reports that a requester has typed the answer to their read-back, which has no voice to check.
func (c *Conductor) answersInWriting(member, text string) bool {
	t := c.awaited
	return t != nil && t.exchange.speaker.member == member &&
		(approval.ClassifyAnswer(text) == approval.Yes || t.challenge != "" && slices.Equal(prose.Words(text), prose.Words(t.challenge)))
}

func (c *Conductor) unname(text string) (rest string, called bool) {
	if rest, called = commands.Called(text, c.Name); called {
		return rest, true
	}
	return text, false
}

// refuses reports a stop or a no that has something to stop. Anyone's counts, without the name.
func (c *Conductor) refuses(text string) bool {
	if commands.Control(text) == commands.Stop {
		return c.Pending() || c.speaking() || c.thinking != nil || c.ringing()
	}
	return c.silences(text) || c.Pending() && approval.ClassifyAnswer(text) == approval.No
}

func (c *Conductor) isRequest(text string) bool {
	return len(c.Understand(text, commands.Context{Room: c.Room}).Actions) > 0 ||
		commands.Control(text) != commands.NoControl
}

// overhear lets a member, the name or anyone's "stop" interrupt speech.
func (c *Conductor) overhear(t Turn) {
	if !c.speaking() || c.Microphone == Off || c.isEcho(t) {
		return
	}
	if d := c.dictation; d != nil && t.Stamp.Member == d.exchange.speaker.member {
		c.interrupt("interrupted")
		return
	}
	text, called := c.unname(t.Text)
	member := t.Stamp.Accepted()
	switch {
	case commands.Control(text) == commands.Stop:
		c.stop(gate.SaidNo)
	case called || member != "":
		if member != "" && c.speakingTo(member) {
			c.followUp = followUp{speaker: speaker{member: member}, opened: t.Began}
		}
		c.interrupt("interrupted")
	case t.Resuming: // the room is judged with this voice in it, though its turn may go on for long
		c.people.Hear(c.now, t.Stamp)
	}
}

// isEcho knows the assistant's own speech by its voice or, where a room has changed
// that beyond recognition, by words that it has just said in the same order.
func (c *Conductor) isEcho(t Turn) bool {
	if t.Own {
		return true
	}
	if t.Stamp.Band == presence.Accept || !c.speaking() && !t.Began.Before(c.lastSpoke) {
		return false
	}
	heard, said := prose.Words(t.Text), prose.Words(c.lately)
	if len(heard) < 3 && commands.Control(t.Text) == commands.Stop {
		return false
	}
	// "Stop the timer" shares most of its words with the ring.
	if len(heard) > 0 && !slices.Contains(said, heard[0]) && (c.silences(t.Text) || c.snoozes(t.Text)) {
		return false
	}
	found := 0
	for _, word := range heard {
		if i := slices.Index(said, word); i >= 0 {
			found, said = found+1, said[i+1:]
		}
	}
	// A short answer can share its word with the question: "Say yes or no."
	return found >= 2 && found*3 >= len(heard)*2
}
