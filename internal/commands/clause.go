package commands

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/prose"
)

// A clause is one order or question, taken apart.
type clause struct {
	change
	target
	continues bool             // "and ...", "... too": what it leaves out comes from the clause before
	asksAlso  bool             // "what about ..."
	polite    bool             // "please", "can you" or "I want" marks it as a request
	wish      string           // the value of its wish
	wished    bool             // it names the state wanted, and may have no verb
	ready     *approval.Action // a look-up or transfer, which has no devices to resolve
}

// A reader fills a clause. Every term must find its place, or the clause is not understood: that is
// what keeps remarks, conditions and orders for later from being taken for orders.
type reader struct {
	clause
	index *index
	terms segment
	first int // of the terms, after the openers
}

func (x *index) read(s segment) (clause, bool) {
	r := reader{index: x, terms: s, first: len(s) - len(s.body())}
	r.query = s.isQuestion()
	for i, t := range s {
		if !r.take(i, t) {
			return clause{}, false
		}
	}
	last := s[len(s)-1]
	if last.asked && r.verb == "" && !r.polite && r.particle != "" {
		r.query = true // "Lights off?"
	}
	cutShort := last.is(article, preposition) && !r.query && last.text != "some"
	strayStart := s.at(r.first).role == filler && r.verb == "" && !r.polite
	goOn := last.text == "continue" && !r.namesDevice() // more often said to a storyteller than to a player
	return r.clause, !cutShort && !strayStart && !goOn && !r.asksInGeneral()
}

// asksInGeneral tells "what is a thermostat" and "what's on TV" from questions about this house's devices.
func (r *reader) asksInGeneral() bool {
	i := slices.IndexFunc(r.terms, func(t term) bool { return t.role == kind && !t.plural })
	if !r.query || i < 0 || r.named != nil || r.namesPlace() {
		return false
	}
	before := r.terms.at(i - 1)
	return before.text == "on" || r.state+r.particle == "" && (before.value == "a" || before.is(copula, preposition))
}

func (r *reader) take(i int, t term) bool {
	switch t.role {
	case courtesy:
		r.polite = r.polite || t.value == "please"
	case request, wish:
		r.polite = true
		r.wished = r.wished || t.role == wish || t.value == "mind"
		r.wish = cmp.Or(t.value, r.wish)
		if t.value == "needs" { // "the lights need to be brighter"
			r.wish = "lights"
			return true
		}
		// "Can the lights be dimmed" asks for it; "can the lights dim" only wonders.
		return i < r.first && (t.value != "passive" || r.terms.hasText("be"))
	case joiner, also:
		r.continues = true
		return !r.terms.at(i+1).is(direction, size) || t.text != "too"
	case asking:
		r.asksAlso = t.value == "also"
		r.continues = r.continues || r.asksAlso
		if t.text == "who" {
			r.kind, r.noun = "person", "person"
		}
		r.all = r.all || t.text == "which" || t.text == "how many" || t.text == "who"
		return r.query
	case copula, subject:
		return r.query && (t.role == copula || t.text == "it is") || (r.wished && t.role == copula)
	case blocker:
		return false
	case article:
		r.all = r.all || (t.text == "any" && r.query)
		return t.value != "a" || r.terms.at(i+1).value != "alarm_control_panel"
	case preposition, filler:
	case kind, name, place, scope, hint, pronoun, unknown:
		return r.takeTarget(i, t)
	case verb, participle, particle, state:
		return r.takeOperation(i, t)
	default:
		return r.takeValue(i, t)
	}
	return true
}

// once sets a field that may be said twice but not contradicted.
func once(field *string, value string) bool {
	*field = cmp.Or(*field, value)
	return value == "" || *field == value
}

var (
	// Orders that open or secure the house must begin with their verb: "front door open" is a remark.
	verbFirst = prose.Set("open close lock unlock arm disarm press")
	// These give way to a more exact verb: "set it to mute", "play the next song", "get it to clean".
	lightVerbs = prose.Set("set change start play on")
	stateVerbs = map[string]string{"open": "open", "close": "closed", "lock": "locked", "unlock": "unlocked", "arm": "armed"}
)

func (r *reader) takeOperation(i int, t term) bool {
	switch {
	case t.role == particle:
		// "On" may be a preposition, so any other particle outranks it.
		if t.value == "on" && (r.particle != "" || r.verb == "" && !r.query && r.terms.at(i+1).role == article && i > r.first) {
			return true
		} else if r.particle == "on" {
			r.particle = ""
		}
		return once(&r.particle, t.value)
	case t.role == state:
		return once(&r.state, t.value) && (r.query || r.wished || r.verb != "")
	case t.text == "left" && !r.query && r.terms.at(i-1).is(article, kind):
		return r.takeWord(i, t)
	case r.query:
		// "Is it open" and "did I lock it" ask for a state; "how to open it" asks for something else.
		return r.terms.at(i-1).role != preposition && (t.value == "set" || stateVerbs[t.value] != "" && once(&r.state, stateVerbs[t.value]))
	case t.role == participle && !r.wished:
		return false
	case t.text == "stop" && r.terms.at(i+1).value == "at":
		return false
	case t.text == "tone" && i > r.first:
		return once(&r.property, "colour")
	case t.value == "power" && i > r.first:
		return true // "full power"
	case r.verb == "" && i > r.first && !r.wished && (verbFirst[t.value] || r.terms[r.first].is(article, pronoun) || r.words != nil && r.named == nil && r.places == nil):
		return false
	}
	r.about = cmp.Or(t.about, r.about)
	r.said = cmp.Or(r.said, t.text)
	switch {
	case r.verb == "" || lightVerbs[r.verb] && t.value != "set" || r.verb == "next" && t.value == "previous":
		r.verb = t.value
	case t.value != r.verb && t.value != "set":
		return false
	}
	return true
}

// These are colours only where a light is mentioned: "I want dark chocolate".
var foods = prose.Set("chocolate tomato salmon lime olive plum wheat honeydew bisque")

func (r *reader) takeValue(i int, t term) bool {
	before := r.terms.at(i - 1)
	if before.value == "from" && t.is(colour, shade, number) {
		return true // what it is now makes no difference
	}
	switch t.role {
	case direction:
		if t.text == "cool" && r.kind == "climate" && before.value == "to" {
			return once(&r.state, t.text)
		}
		if t.text == "dimmer" && before.text == "the" && r.terms.at(i+1).is(particle, courtesy, preposition) {
			return once(&r.kind, "light")
		}
		if r.heading() != "" && r.comparison == "" && before.is(article, pronoun) && r.terms.at(i+1).role == kind {
			return true // "turn down the bright lights" says which, not how
		}
		r.about = cmp.Or(t.about, r.about)
		bare := i == r.first && len(r.terms) == i+1 && !r.wished && !strings.HasSuffix(t.text, "er")
		return once(&r.direction, t.value) && !bare
	case comparison:
		if r.terms.at(i+1).role == vague {
			return true // "more relaxing" is no step up
		}
		negates := strings.HasPrefix(t.text, "not")
		return once(&r.comparison, t.value) && (!negates || (r.verb == "set" || r.wished) && r.terms.at(i+1).role == direction)
	case size:
		r.size = t.value
	case property:
		return once(&r.property, t.value) || r.kind == "light" && t.value == "colour"
	case colour:
		if pale := "light" + t.value; before.text == "light" && r.terms[:i-1].has(kind, name, property) && slices.Contains(house.Colors, pale) {
			t.value = pale
		}
		if slices.Contains([]string{"blue", "green"}, t.value) && r.colour != "" && before.role == colour {
			return true // "navy blue", "olive green"
		}
		return once(&r.colour, t.value) && (!foods[t.value] || r.terms.has(kind, name, property))
	case shade:
		r.kelvin, _ = strconv.ParseFloat(t.value, 64)
	case vague:
		if len(r.index.byWord[stem(t.text)]) > 0 {
			r.hints = append(r.hints, stem(t.text))
		}
		r.vague, r.about = true, cmp.Or(r.about, t.about)
	case unit:
		return once(&r.unit, t.value) && (r.hasAmount || r.query || r.terms[i:].has(number))
	case degree:
		if before.text == "how" {
			return true
		}
		r.unit = "percent"
		return r.setAmount(i, t.value)
	case number:
		return r.takeNumber(i, t)
	}
	return true
}

func (r *reader) takeNumber(i int, t term) bool {
	before, after := r.terms.at(i-1), r.terms.at(i+1)
	switch {
	case after.role == unit:
	case t.text == "1" && after.is(kind, preposition) && after.value != "to":
		return true // "one of the lights"
	case i == r.first && after.is(kind, name, place, article):
		return false // "10 hall lights on" is "turn", misheard
	case before.is(kind, name, place, hint, unknown) && (r.switches() || r.terms[i+1:].has(number, verb, preposition) || t.text == "1"):
		if t.text == "1" { // "the kitchen one"
			r.hints = append(r.hints, t.text)
		} else {
			r.words = append(r.words, t.text)
		}
		return true
	case before.role == preposition && before.value != "to":
		// "At seven" and "by ten" are times, unless nothing but a level or a step can be meant.
		n, _ := strconv.ParseFloat(t.text, 64)
		isLevel := before.value == "at" && n > 24 && n <= 100
		isStep := before.value == "by" && r.heading() != ""
		if !isLevel && !isStep {
			return false
		}
	}
	return r.setAmount(i, t.text)
}

// switches tells whether the clause turns something on or off, wherever its particle stands.
func (r *reader) switches() bool {
	return slices.ContainsFunc(r.terms, func(t term) bool { return t.value == "on" || t.value == "off" })
}

func (r *reader) setAmount(i int, digits string) bool {
	n, err := strconv.ParseFloat(digits, 64)
	if r.hasAmount || err != nil {
		return r.hasAmount && n == r.amount
	}
	r.amount, r.hasAmount = n, true
	lead := i - 1
	for lead >= 0 && r.terms[lead].is(article, filler, vague) {
		lead--
	}
	r.by = r.terms.at(lead).value == "by"
	r.to = !r.by && (r.terms.at(lead).role == preposition || r.terms[i].role == degree || r.terms.at(i-1).text == "level")
	return true
}
