package conductor

import (
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/prose"
)

// A call is a spoken request that another room may have heard too.
type call struct {
	who  speaker
	text string // without the name
}

// claim holds a call until it is awarded. What switches something off does so at once, in every room that heard it.
func (c *Conductor) claim(heard call) {
	switch commands.Control(heard.text) {
	case commands.MicOff:
		c.press(MicOff)
	case commands.SecureOff:
		c.press(SecureOff)
	}
	c.claimed = &heard
	c.do(Claim(heard.who.turn))
}

func (c *Conductor) awarded(in Awarded) {
	heard := c.claimed
	if c.claimed = nil; heard == nil {
		return
	}
	c.do(Transcribe{Member: heard.who.member, Text: heard.who.turn.Text, Idle: !in.Won})
	if in.Won {
		c.request(heard.who, heard.text, heard.who.turn.Ended)
	} else if heard.who.member != "" && c.aboutAgents(heard.text).Verb == commands.Dictate {
		c.dictation = &dictation{exchange: &exchange{speaker: heard.who, since: heard.who.turn.Ended}, heard: c.now, elsewhere: true}
	}
}

// Objects reports a no or a stop.
func Objects(text string) bool {
	return commands.Control(text) == commands.Stop || approval.ClassifyAnswer(text) == approval.No
}

func (c *Conductor) object(text string) {
	if c.HasNeighbours && Objects(text) {
		c.do(Objection{text})
	}
}

func (c *Conductor) objected(text string) {
	if c.refuses(text) {
		c.stop(approval.CauseNo)
	}
}

// SameCall reports whether two rooms' turns are one utterance: they overlap in time,
// and have the same member's voice or, where that is not known, mostly the same words.
func SameCall(a, b Turn) bool {
	overlap := min(a.length(), b.length(), a.Ended.Sub(b.Began), b.Ended.Sub(a.Began))
	if 2*overlap < min(a.length(), b.length()) {
		return false
	}
	if first, second := a.Stamp.Accepted(), b.Stamp.Accepted(); first != "" && second != "" {
		return first == second
	}
	first, second, shared := prose.Words(a.Text), prose.Words(b.Text), 0
	for _, word := range first {
		if slices.Contains(second, word) {
			shared++
		}
	}
	return 2*shared >= min(len(first), len(second))
}

func (t Turn) length() time.Duration { return t.Ended.Sub(t.Began) }
