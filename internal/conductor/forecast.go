package conductor

import (
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/prose"
)

// A Forecast is what a turn will probably lead to. At most one of Say, Action and Chat is set.
type Forecast struct {
	Say    string
	Action *approval.Action
	Chat   *Chat
	Text   string // for the chat
}

// Foresee judges a turn that may not have ended, so that its answer can be made ready. It has no effects
// and changes nothing: a wrong forecast only wastes work.
func (c *Conductor) Foresee(now time.Time, t Turn) Forecast {
	view := *c
	view.now = now
	return view.foresee(t)
}

func (c *Conductor) foresee(t Turn) Forecast {
	who := speaker{member: t.Stamp.Accepted(), turn: t}
	text, called := c.unname(t.Text)
	switch {
	case c.Microphone == Off || !called && !c.attends(t) || c.isEcho(t) || c.silentTo(who):
		return Forecast{}
	case c.Pending() || c.Thinking() || c.choosing != nil:
		return Forecast{}
	case commands.Control(text) != commands.NoControl || c.aboutAgents(text).Verb != commands.NoAgentVerb:
		return Forecast{}
	case len(prose.Words(text)) == 0:
		return Forecast{Say: LineYes}
	}
	u, chat := c.understandInContext(who, text), c.chatOf(who)
	switch {
	case len(u.Actions) > 0 && c.standing(who) != gate.Guest:
		return Forecast{Action: &u.Actions[0]}
	case len(u.Actions) > 0 || u.Question != "":
		return Forecast{Say: u.Question}
	}
	return Forecast{Chat: &chat, Text: text}
}
