package conductor

import (
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/prose"
)

const (
	// A dictation is over once its speaker has been silent for this long,
	dictationPause = 3 * time.Second
	// and an ear that has fallen behind has had this long to catch up.
	catchUpTime = 1500 * time.Millisecond
	// No turn lasts this long, so the ear has stopped in the middle of one.
	stalledTime = 70 * time.Second

	longestDictation = 4000 // bytes
	mostChoices      = 3    // that are named in a question
)

// A dictation is a message for an agent that is being spoken, or waits to be told which agent it is for.
type dictation struct {
	commands.AgentOrder
	exchange  *exchange
	heard     time.Time // when its latest words arrived
	elsewhere bool      // another room takes it, and this one only keeps from acting on its words
}

// Dictating reports that the next words may be part of a message for an agent.
func (c *Conductor) Dictating() bool { return c.dictation != nil }

func (c *Conductor) dictate(x *exchange, order commands.AgentOrder) {
	c.dropDictation(lineNothingSent)
	c.dictation = &dictation{AgentOrder: order, exchange: x, heard: c.now}
	if x.speaker.typed {
		c.endDictation()
	}
}

// continuesDictation takes a turn that belongs to the open dictation, and reports whether it did.
// Of its speaker's turns, only the name with nothing but "stop" or a switch is kept out of it.
func (c *Conductor) continuesDictation(who speaker, text string, called bool) bool {
	d := c.dictation
	switch {
	case d == nil:
		return false
	case who.likely() != d.exchange.speaker.member:
		if who.turn.Began.Sub(d.exchange.since) >= dictationPause && !Objects(text) {
			c.endDictation()
		}
		return false
	case called && slices.Contains([]commands.ControlKind{commands.Stop, commands.MicOff, commands.SecureOff}, commands.Control(text)):
		return false
	}
	c.do(Transcribe{Member: who.member, Text: who.turn.Text, Idle: d.elsewhere})
	if len(d.Message) <= longestDictation {
		d.Message = commands.JoinDictation(d.Message, who.turn.Text)
	}
	d.exchange.since, d.heard = who.turn.Ended, c.now
	return true
}

// awaitDictation ends a dictation after its last pause.
func (c *Conductor) awaitDictation() {
	d := c.dictation
	switch {
	case d == nil, c.now.Sub(d.exchange.since) < dictationPause, c.now.Sub(d.heard) < catchUpTime:
	case c.MidTurn == nil || !c.MidTurn():
		c.endDictation()
	case c.now.Sub(d.heard) > stalledTime:
		c.dropDictation(lineDictationLost)
	}
}

// dropDictation gives up all of a message, since a part of it could mean something else.
func (c *Conductor) dropDictation(line string) {
	d := c.dictation
	if c.dictation, c.choosing = nil, nil; d != nil && !d.elsewhere {
		c.say(d.exchange, reply{final: true}, line)
	}
}

func (c *Conductor) endDictation() {
	d := c.dictation
	if c.dictation = nil; d.elsewhere || !c.mayDirect(d.exchange) {
		return
	}
	switch {
	case len(d.Fitting) == 0:
		c.say(d.exchange, reply{}, lineNoAgent+" "+lineNothingSent)
	case len(prose.Words(d.Message)) == 0:
		c.say(d.exchange, reply{}, lineNoMessage)
	case len(d.Message) > longestDictation:
		c.say(d.exchange, reply{}, lineDictationTooLong)
	default:
		c.address(d)
	}
}

// address puts a whole message to the gate, or asks which agent it is for.
func (c *Conductor) address(d *dictation) {
	switch {
	case len(d.Fitting) == 1:
		action := agentAction(DictateAction, d.Fitting)
		action.Params = map[string]any{"text": strings.Join(strings.Fields(d.Message), " ")}
		c.proposeOne(d.exchange, conversation.Proposal{Action: action, AtLeast: approval.Voice})
	case c.standing(d.exchange.speaker) != gate.Authority:
		c.say(d.exchange, reply{}, lineNeedAuthority)
	default:
		c.choosing, d.heard = d, c.now
		c.say(d.exchange, reply{}, lineWhichAgent(d.Fitting))
	}
}

// chooses takes the answer to "which one?", and reports whether the request was that.
func (c *Conductor) chooses(x *exchange, text string) bool {
	d := c.choosing
	if d == nil || x.speaker.likely() != d.exchange.speaker.member {
		return false
	}
	c.choosing = nil
	if d.Fitting = commands.ChooseAgents(text, d.Fitting); len(d.Fitting) == 0 || c.now.Sub(d.heard) > contextTime {
		return false
	}
	d.exchange.since = x.since
	c.address(d)
	return true
}

func lineWhichAgent(agents []commands.Agent) string {
	var names []string
	for _, a := range agents {
		if !slices.Contains(names, a.Name) {
			names = append(names, a.Name)
		}
	}
	switch last := len(names) - 1; {
	case last == 0:
		return "Several have that name. The first, which I heard from last, or the second?"
	case last >= mostChoices:
		return "Which agent, and in which project?"
	default:
		return "Which one: " + prose.List(names, "or") + "?"
	}
}
