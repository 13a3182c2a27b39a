package conductor

import (
	"github.com/sotto/sotto/internal/gate"
)

// converse hands words that are no known command to the language model.
func (c *Conductor) converse(x *exchange, text string) {
	if c.silentTo(x.speaker) {
		return
	}
	x.chat = new(c.chatOf(x.speaker))
	c.thinking = x
	c.do(Ask{Exchange: x.id, Chat: *x.chat, Text: text})
}

func (c *Conductor) chatOf(s speaker) Chat {
	return Chat{Member: s.member, Open: c.standing(s) == gate.Authority}
}

func (c *Conductor) drafted(in Drafted) {
	x := c.thinking
	if x == nil || x.id != in.Exchange {
		return
	}
	if x.drafting == 0 {
		x.drafting = c.open(x, reply{sources: in.Sources, chat: x.chat})
	}
	c.write(x.drafting, in.Text, true)
}

func (c *Conductor) considered(in Considered) {
	x := c.thinking
	if x == nil || x.id != in.Exchange {
		return
	}
	c.thinking = nil
	drafted := x.drafting != 0
	if drafted {
		c.write(x.drafting, "", false)
		x.drafting = 0
	}
	switch {
	case in.Err != nil:
		c.say(x, reply{}, lineModelTrouble(in.Err))
	case len(in.Turn.Proposals) > 0:
		x.queue = in.Turn.Proposals
		c.proposeNext(x)
	case in.Turn.NothingDone && x.isOrder && x.chat.Open && !drafted:
		c.refuse(x, gate.CannotDo, lineNothingDone)
	case in.Turn.NothingDone:
		c.say(x, reply{}, lineNothingWasDone)
	case !drafted:
		c.say(x, reply{}, lineNoAnswer)
	}
}

// conclude ends a round of proposals. The model may put look-ups into words, but once
// anything else has happened only the results themselves are said.
func (c *Conductor) conclude(x *exchange) {
	if x.chat == nil {
		return
	}
	outcomes, lookups := x.outcomes, x.lookups
	x.outcomes, x.lookups = nil, nil
	if !x.reported && c.thinking == nil {
		c.thinking = x
		c.do(Ask{Exchange: x.id, Chat: *x.chat, Results: outcomes})
		return
	}
	c.do(Tell{Chat: *x.chat, Results: outcomes})
	for _, result := range lookups {
		c.say(x, reply{sources: result.Sources}, result.Say)
	}
}

// abandon drops the round that the model is working on.
func (c *Conductor) abandon() {
	x := c.thinking
	if x == nil {
		return
	}
	c.thinking = nil
	c.do(Abandon{})
	if x.drafting != 0 {
		c.do(Hush{"interrupted"})
	}
}

// Thinking reports whether the language model is at work on a reply.
func (c *Conductor) Thinking() bool { return c.thinking != nil }
