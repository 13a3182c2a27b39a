package commands

import (
	"cmp"
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands/errands"
)

// A memory is what the next sentence may refer back to.
type memory struct {
	clauses []clause
	devices []*device // of the last clause: what "it" means
	open    int       // the clause that the question is about
	choices []*device
	offer   bool // the question offers to carry out the clauses

	errand         *errands.Reading
	foreign        bool              // it holds an errand or one of the owner's sentences
	earlier, later []approval.Action // said with the command in question, and waiting for the answer
}

func (c clause) saysWhatToDo() bool {
	return c.query || c.operation() != "" && (c.verb != "set" || c.particle != "" || c.hasValue() || c.property != "" || c.state != "")
}

// share lets neighbouring clauses fill each other's gaps, as in "turn the kitchen and hall lights off".
func share(clauses []clause) {
	for i := len(clauses) - 2; i >= 0; i-- {
		c, next := &clauses[i], clauses[i+1]
		if c.ready != nil || next.ready != nil {
			continue
		}
		if c.verb != "" && next.verb != "" && next.namesDevice() {
			if !c.namesDevice() && !c.namesPlace() && !c.pronoun && c.impliedKinds() == nil {
				c.target = next.target // "close and lock the door"
			}
			continue
		}
		if !c.namesDevice() && (c.places != nil || next.verb != "" && !c.pronoun && c.topic() == "") {
			c.kind, c.noun, c.plural = next.kind, next.noun, next.plural
			if next.kind == anyKind && len(next.named) > 0 {
				c.kind = next.named[0].Domain()
			}
		}
		if next.verb == "" && !c.saysWhatToDo() {
			verb := c.verb
			c.change = next.change
			c.verb = verb
		} else if c.query && c.state+c.particle == "" && !next.query {
			c.state, c.particle = next.state, next.particle
		}
	}
}

// follow completes a clause from the one before: "and the kitchen too", "turn it off".
func (c clause) follow(before clause, devices []*device) clause {
	if before.ready != nil || c.ready != nil {
		return c
	}
	asksOnly := c.asksAlso && c.change == change{query: true}
	switch {
	case !c.continues:
	case (asksOnly || !c.saysWhatToDo()) && (c.namesDevice() || c.namesPlace()):
		c.change = before.change
		if c.words != nil {
			c.said = "" // in "lights off and smile", nobody asked for a device called smile
		}
	case c.verb == "":
		c.query = c.query || before.query
		if !c.query && before.operation() != "lock" && before.operation() != "unlock" {
			c.verb = "set"
		}
	}
	switch {
	case c.namesDevice():
	case c.namesPlace() && c.continues && len(devices) > 0 && c.callFor(devices[0].Domain()).possible():
		c.kind, c.noun, c.plural = cmp.Or(before.kind, devices[0].Domain()), before.noun, before.plural
	case (c.pronoun || c.continues) && !c.namesPlace() && c.about != "temperature" && len(c.able(devices, true)) > 0:
		c.named, c.all = devices, true
	}
	return c
}

var ordinals = map[string]int{"first": 0, "1st": 0, "former": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2}

// answer reads a text as the answer to the open question, and returns the clauses with the gap filled.
func (p *Parser) answer(m memory, text string, terms segment) ([]clause, bool) {
	clauses := slices.Clone(m.clauses)
	c := &clauses[m.open]
	if m.offer {
		return clauses, approval.ClassifyAnswer(text) == approval.Yes
	}
	if c.ready != nil {
		action, ok := answerTransfer(*c.ready, terms)
		c.ready = &action
		return clauses, ok
	}
	if chosen := chosenOf(m.choices, terms); chosen != nil {
		c.target = target{named: chosen, all: len(chosen) == len(m.choices)}
		return clauses, true
	}
	terms = filter(terms, func(t term) bool {
		return t.text != "1" && t.text != "i" && t.text != "mean" && t.text != "meant" || len(terms) == 1
	})
	if len(terms.body()) == 0 {
		return nil, false
	}
	a, ok := p.index.read(terms)
	switch {
	case !ok || a.query || a.particle != "" || a.verb != "" && (a.verb != "set" || a.namesDevice()):
		return nil, false
	case a.hasValue() && !a.namesDevice():
		a.verb, a.property = "set", c.property
		c.change = a.change
		return clauses, true
	case !a.namesDevice() && !a.namesPlace() && !a.all && a.hints == nil:
		return nil, false
	}
	if a.kind == anyKind && a.named == nil {
		a.kind, a.noun, a.plural = c.kind, c.noun, c.plural
	}
	c.target = a.target
	// Stray words that name nothing are a new subject, not a second wrong answer.
	return clauses, !slices.ContainsFunc(a.words, func(w string) bool { return p.index.byWord[w] == nil })
}

// chosenOf finds the choice that an answer picks by its words or its position, or all for "both".
func chosenOf(choices []*device, terms segment) []*device {
	said := stems(segment(filter(terms, func(t term) bool { return !t.is(courtesy, article, preposition) })).text())
	for len(said) > 0 && len(choices) > 0 {
		i, counted := ordinals[said[0]]
		if said[0] == "last" {
			i, counted = len(choices)-1, true
		}
		switch fitting := filter(choices, func(d *device) bool { return d.hasWords(said) }); {
		case len(fitting) == 1:
			return fitting
		case len(said) == 1 && counted && i < len(choices):
			return choices[i : i+1]
		case len(terms.body()) > 0 && terms.body()[0].value == "all" && (len(said) == 1 || said[len(said)-1] == "them"):
			return choices
		case !slices.Contains(said, "1"):
			return nil
		}
		said = filter(said, func(w string) bool { return w != "1" }) // "the side one"
	}
	return nil
}

var offers = map[string]string{
	"brightness down": "Shall I turn the lights up?", "brightness up": "Shall I dim the lights?",
	"temperature down": "Shall I make it warmer?", "temperature up": "Shall I make it cooler?",
	"volume up": "Shall I turn it down?",
}

// offerFor answers a complaint such as "it's too dark in here" with an offer, since a remark is no order.
func (p *Parser) offerFor(s segment, room string) Understanding {
	s = s.body()
	i := slices.IndexFunc(s, func(t term) bool { return t.role == direction })
	if i < 0 || s[0].text != "it is" && s[0].text != "its" || !slices.ContainsFunc(s, func(t term) bool { return t.is(also, scope) }) {
		return Understanding{}
	}
	c, ok := p.index.read(filter(s[1:], func(t term) bool { return t.role != also }))
	c.verb, c.comparison, c.size = "set", "less", ""
	question := offers[s[i].about+" "+s[i].value]
	if !ok || question == "" || len(p.index.resolve(c, room).devices) == 0 {
		return Understanding{}
	}
	return Understanding{Question: question, memory: memory{clauses: []clause{c}, offer: true}}
}
