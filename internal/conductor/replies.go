package conductor

import (
	"github.com/sotto/sotto/privacy"
)

// How much of its own latest text is kept to know an echo by.
const echoBytes = 2048

// A reply is text that the mouth has been given and has not finished with.
type reply struct {
	to        speaker
	sources   []privacy.Source
	chat      *Chat   // the conversation that wrote it
	readsBack *ticket // the approval that it asks for
	beckons   bool    // it answers the bare name
	final     bool    // no follow-up opens after it

	aboutHeld bool // a no after it denies an agent's held call

	unprompted, rings bool
}

// say gives the mouth a whole reply.
func (c *Conductor) say(x *exchange, r reply, text string) {
	if text != "" && !c.silentTo(x.speaker) {
		c.write(c.open(x, r), text, false)
	}
}

// silentTo reports that this speaker gets no answer. A doubtful voice that may be a
// member who holds authority is still asked to say more.
func (c *Conductor) silentTo(s speaker) bool {
	return c.SilentGuests && s.member == "" && !c.people.Holds(c.now, s.likely())
}

func (c *Conductor) open(x *exchange, r reply) (id int) {
	if !c.speaking() {
		c.lately = ""
	}
	r.to = x.speaker
	c.announced.replaced = c.announced.replaced || !r.aboutHeld
	id = c.nextID()
	c.replies[id] = r
	c.do(Begin{ID: id, To: r.to.member, Sources: r.sources, Since: x.since})
	return id
}

func (c *Conductor) write(id int, text string, more bool) {
	c.lately += text
	if !more {
		c.lately += " "
	}
	c.lately = c.lately[max(0, len(c.lately)-echoBytes):]
	c.do(Say{Reply: id, Text: text, More: more})
}

func (c *Conductor) speaking() bool { return len(c.replies) > 0 }

func (c *Conductor) speakingTo(member string) bool {
	for _, r := range c.replies {
		if r.to.member == member && !r.unprompted {
			return true
		}
	}
	return false
}

// interrupt stops speech and the thinking behind it.
func (c *Conductor) interrupt(reason string) {
	if c.speaking() {
		c.do(Hush{reason})
	}
	c.abandon()
}

func (c *Conductor) spoke(s Spoke) {
	r, ok := c.replies[s.ID]
	if !ok {
		return
	}
	delete(c.replies, s.ID)
	c.lastSpoke = c.now
	if r.aboutHeld {
		c.announced.ended = c.now
	}
	if s.Text != "" && !r.rings {
		c.do(Transcribe{Member: r.to.member, Text: s.Text, Reply: true})
	}
	if r.chat != nil && !s.Whole {
		c.do(Amend{Chat: *r.chat, Text: s.Text})
	}
	switch {
	case r.readsBack != nil && r.readsBack == c.awaited && s.Whole:
		c.do(ReadBackEnded{c.awaited.id, s.Ended})
	case s.Stopped:
	case r.readsBack != nil && r.readsBack == c.awaited:
		c.stepUp()
	case !r.final && c.Microphone != Off:
		c.followUp = followUp{speaker: r.to, opened: c.now, anyone: r.beckons}
	}
}
