package conductor

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/gate"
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
	c.object(text)
	// A member who cuts in with "forget that" means the memory as well as the speech.
	if c.refuses(text) && !c.forgets(who, text) {
		c.do(Transcribe{Member: who.member, Text: t.Text, Idle: !called})
		c.stop(gate.SaidNo)
		return
	}
	c.overhear(t)
	answered := c.awaited != nil
	if answered {
		c.answer(text, t)
	}
	// An answer that is a new request, by name, is both: the old one moves to the phone.
	addressed := called && (!answered || c.isRequest(text)) ||
		!answered && (c.Microphone == Listening || c.followUp.covers(t) || c.forgetsAtOnce(who, t, text) || c.snoozes(text))
	if addressed && c.HasNeighbours {
		c.claim(call{who, text})
		return
	}
	c.do(Transcribe{Member: who.member, Text: t.Text, Idle: !addressed && (!answered || who.member == "")})
	if addressed {
		c.request(who, text, t.Ended)
	}
}

func (c *Conductor) typed(in Typed) {
	c.people.Typed(c.now, in.Member)
	c.do(Transcribe{Member: in.Member, Text: in.Text})
	text, _ := c.unname(in.Text)
	if c.refuses(text) && !c.forgets(speaker{member: in.Member}, text) {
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
		(approval.ClassifyAnswer(text) == approval.Yes || t.challenge != "" && slices.Equal(words(text), words(t.challenge)))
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
	heard, said := words(t.Text), words(c.lately)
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

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
