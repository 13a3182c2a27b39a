package commands

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
)

// A memory is what the next sentence may refer back to.
type memory struct {
	clauses []clause
	devices []*device // of the last clause: what "it" means
	open    int       // the clause that the question is about
	choices []*device
	offer   bool // the question offers to carry out the clauses
}

func (c clause) saysWhatToDo() bool {
	return c.query || c.operation() != "" && (c.verb != "set" || c.particle != "" || c.hasValue() || c.property != "" || c.state != "")
}

// share lets neighbouring clauses fill each other's gaps, as in "turn the kitchen and hall lights off".
func share(clauses []clause) {
	for i := len(clauses) - 2; i >= 0; i-- {
		c, next := &clauses[i], clauses[i+1]
		if c.ready != nil || next.ready != nil || next.verb != "" && c.verb != "" && next.namesDevice() {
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
	asksOnly := c.query && c.change == change{query: true}
	switch {
	case !c.continues:
	case (asksOnly || !c.saysWhatToDo()) && (c.namesDevice() || c.namesPlace()):
		c.change = before.change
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
	if chosen := chosenByOrder(m.choices, terms); chosen != nil {
		c.target = target{named: chosen}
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
	if m.choices != nil {
		chosen := filter(m.choices, a.describes)
		if a.all || len(chosen) > 0 {
			c.target = target{named: chosen, all: a.all}
			return clauses, len(chosen) > 0
		}
	}
	if a.kind == anyKind && a.named == nil {
		a.kind, a.noun, a.plural = c.kind, c.noun, c.plural
	}
	c.target = a.target
	// Stray words that name nothing are a new subject, not a second wrong answer.
	return clauses, !slices.ContainsFunc(a.words, func(w string) bool { return p.index.byWord[w] == nil })
}

func chosenByOrder(choices []*device, terms segment) []*device {
	said := strings.TrimSuffix(strings.TrimPrefix(segment(filter(terms, func(t term) bool { return t.role != courtesy })).text(), "the "), " 1")
	i, ok := ordinals[said]
	if said == "last" || said == "latter" {
		i, ok = len(choices)-1, true
	}
	if !ok || i < 0 || i >= len(choices) {
		return nil
	}
	return choices[i : i+1]
}

func (t target) describes(d *device) bool {
	there := t.places == nil || slices.ContainsFunc(t.places, func(p term) bool { return slices.Contains(p.areas, d.Area) })
	return there && d.isA(t.kind) && d.hasWords(t.words) && d.hasWords(t.hints) && (t.named == nil || slices.Contains(t.named, d))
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
