// Package commands turns words into proposed actions without a language model.
//
// A text is split into words, tagged with their roles, and cut into clauses. Each clause is read
// into a change and a target, which are resolved against an index of the house. Every word must
// find a role: what is understood only in part is not understood, and is left to the conversation.
// Only an order for the lights gets a second, lenient look.
// The owner's own sentences and errands (package errands) are tried before that, and may be joined with it.
package commands

import (
	"slices"
	"strings"
	"sync"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands/errands"
	"github.com/sotto/sotto/internal/commands/own"
	"github.com/sotto/sotto/internal/house"
)

// longestText is more than anyone can say in one turn.
const longestText = 2000

// Options says which tools and sentences there are besides the house's.
type Options struct {
	Bank, Mail bool
	KnownPayee func(name string) bool // nil: every payee is new
	Sentences  []own.Sentence         // the owner's
}

// A Parser understands the commands of one house. It is safe for concurrent use.
type Parser struct {
	house    *house.House
	index    *index
	options  Options
	errands  errands.Context // without areas, which each text supplies
	wordings map[string]wording
	words    func() []string
}

// Context is where a text was said, and after what.
type Context struct {
	Room     string
	Previous *Understanding // for "and the kitchen too", "turn it off" and answers to its Question
}

// An Understanding holds actions, or a question, or neither when the text is no known command.
type Understanding struct {
	Actions    []approval.Action
	Question   string
	Impossible bool // the Question says that no such device exists, or that nothing can be scheduled
	memory     memory
}

// New indexes a house. It uses names, areas and classes, but no states.
func New(h *house.House, options Options) *Parser {
	p := &Parser{house: h, index: newIndex(h), options: options, errands: errands.Context{Lists: listsOf(h)}}
	p.errands.NoAlarmPanel = p.index.byKind[shelf{"alarm_control_panel", wholeHouse}] == nil
	p.wordings, _ = wordingsOf(options.Sentences)
	p.words = sync.OnceValue(p.listWords)
	return p
}

// Understand reads a text from which the assistant's name has been taken off.
func (p *Parser) Understand(text string, context Context) Understanding {
	if len(text) > longestText {
		return Understanding{}
	}
	var previous Understanding
	if context.Previous != nil {
		previous = *context.Previous
	}
	u := p.compound(text, context.Room, previous, p.ownSentence, mostJoints)
	if !u.isKnown() && p.isForLater(text, context.Room, previous) {
		return Understanding{Question: cannotSchedule, Impossible: true}
	}
	return u
}

// houseCommand understands commands for devices, and look-ups.
func (p *Parser) houseCommand(text, room string, previous Understanding) Understanding {
	words := split(text)
	terms := p.tag(words)
	before := previous.memory
	if before.errand != nil {
		before = memory{}
	}
	if previous.Question != "" && before.clauses != nil {
		if clauses, ok := p.answer(before, text, terms); ok {
			if u := p.decide(clauses, room, memory{}); u.isKnown() {
				return before.withHeld(u)
			}
		}
		before = memory{}
	}
	if question := doubtOfUn(terms, before.clauses != nil); question != "" {
		return Understanding{Question: question}
	}
	// A scene may be called anything, "Lights off" too, so its name counts only if that reading works.
	titled := tag(words, p.index.titles, p.index.places, english(), p.index.names)
	if !slices.EqualFunc(terms, titled, func(a, b term) bool { return a.role == b.role && a.text == b.text }) {
		if u := p.understand(titled, room, before); u.Actions != nil {
			return u
		}
	}
	u := p.understand(terms, room, before)
	suggests := before.clauses == nil && slices.Contains([]string{"show me", "how about", "what about"}, terms.body().at(0).text)
	if suggests || u.Actions == nil && (u.Question == "" || u.Impossible || u.Question == whichColour) {
		return p.secondLook(u, words, room, before)
	}
	return u
}

func (p *Parser) tag(words []word) segment {
	return tag(words, p.index.places, english(), p.index.names)
}

func (p *Parser) understand(terms segment, room string, before memory) Understanding {
	if c, ok := readTransfer(terms); ok && p.options.Bank {
		return p.decide([]clause{c}, room, before)
	}
	parts := segments(terms)
	var clauses []clause
	for i, s := range parts {
		c, ok := p.read(s)
		switch {
		case ok:
			c.continues = c.continues || len(clauses) > 0
			if c.pronoun && !c.namesDevice() && len(clauses) == 0 && i > 0 {
				if c.topic() == "" {
					c.kind, c.about = parts[i-1].subjectMatter() // "the lights are too bright, lower them"
				}
				c.takeFromRemark(parts[i-1])
			}
			clauses = append(clauses, c)
		case len(parts) == 1:
			return p.offerFor(s, room)
		case !s.isAside() || parts[min(i+1, len(parts)-1)][0].role == joiner && len(clauses) == 0 && !parts[i+1].has(request):
			// "I get home and turn on the lights" tells a story.
			return Understanding{}
		case len(clauses) > 0 && parts[i-1][len(parts[i-1])-1].text == "that":
			clauses[len(clauses)-1].takeFromRemark(s) // "the light that I left on in the hall"
		}
	}
	share(clauses)
	return p.decide(clauses, room, before)
}

func (p *Parser) read(s segment) (clause, bool) {
	c, ok := p.index.read(s)
	if ok && c.named != nil {
		return c, true
	}
	for _, other := range []func(segment) (clause, bool){p.lookUp, readPlay} {
		if c, ok := other(s); ok {
			return c, true
		}
	}
	return c, ok
}

// decide resolves every clause. Nothing is proposed until all of them are clear.
func (p *Parser) decide(clauses []clause, room string, before memory) Understanding {
	var u Understanding
	var last clause
	if len(before.clauses) > 0 {
		last = before.clauses[len(before.clauses)-1]
	}
	u.memory = memory{clauses: clauses, devices: before.devices}
	for i := range clauses {
		clauses[i] = clauses[i].follow(last, u.memory.devices).withDefaults()
		last = clauses[i]
		actions, r := p.actionsFor(last, room)
		if actions == nil && r.question == "" {
			return Understanding{}
		}
		if r.question != "" && u.Question == "" {
			u.Question, u.Impossible, u.memory.open, u.memory.choices = r.question, r.impossible, i, r.choices
		}
		u.Actions, u.memory.devices = append(u.Actions, actions...), r.devices
		if n := len(u.Actions); len(actions) == 1 && n > 1 && mergeLooks(&u.Actions[n-2], actions[0]) {
			u.Actions = u.Actions[:n-1]
		}
	}
	if u.Question != "" {
		u.Actions = nil
	}
	for i := range u.Actions {
		u.Actions[i].Source = approval.UserVoice
	}
	return u
}

// withDefaults supplies the verb of "lights, please", "a different colour" and "tell me the temperature".
func (c clause) withDefaults() clause {
	switch {
	case c.saysWhatToDo() || c.verb != "":
	case c.kind == "light" && c.polite && c.wish != "lights" && !strings.Contains(c.noun, "bulb") && !c.vague && c.property == "":
		c.verb = "on"
	case c.vague && (c.property == "colour" || (c.kind == "light" || c.about == "colour") && c.polite), c.wished && c.property == "colour":
		c.verb = "change"
	case kindOfTopic[c.property] == "climate", len(c.named) == 1 && c.named[0].Domain() == "sensor":
		c.query = true
	}
	return c
}
