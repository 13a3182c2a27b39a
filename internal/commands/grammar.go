package commands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands/errands"
	"github.com/sotto/sotto/internal/house"
)

// commandWords are the commonest words of known commands, apart from the house's names.
// The rest of the errands' words would crowd these out; the chief ones come with their phrases.
var commandWords = strings.Fields(`turn switch set make dim brighten raise lower open close shut lock unlock bolt unbolt arm disarm
	start stop pause resume play skip mute unmute run activate on off up down the my to in is are it what's which
	light lights blinds door fan heat heating volume temperature weather time warmer cooler brighter dimmer
	red green blue white warm percent degrees please send pay transfer dollars balance check read mail email
	I'm alone mic microphone listening secure add list seconds minutes hours`)

// A Grammar tells the ear which of several readings of one sound make sense.
type Grammar struct {
	parser     *Parser
	name, room string
}

// Grammar is what can be said in a room to an assistant of that name.
func (p *Parser) Grammar(name, room string) Grammar { return Grammar{p, name, room} }

// Words lists what a misheard word may have been.
func (g Grammar) Words() []string { return g.parser.words() }

// Understands tells whether a text, with or without the name, is a control or gives actions.
func (g Grammar) Understands(text string) bool {
	rest, called := Called(text, g.name)
	if !called && g.name != "" && strings.Contains(key(text), key(g.name)) {
		return false // it is about the assistant
	}
	return g.parser.Understand(rest, Context{Room: g.room}).Actions != nil || Control(rest) != NoControl
}

// Complete tells whether a text, with or without the name, is a control or a whole command.
func (g Grammar) Complete(text string) bool {
	rest, _ := Called(text, g.name)
	return g.parser.Complete(rest) || Control(rest) != NoControl && !promisesMore(g.parser.tag(split(rest)))
}

// Dictates tells whether a text is an errand or a message with words of the speaker's own choosing, which nothing can predict.
func (g Grammar) Dictates(text string) bool {
	rest, _ := Called(text, g.name)
	if AboutAgents(rest, nil).Verb == Dictate {
		return true
	}
	reading, ok := errands.Understand(rest, g.parser.errands)
	return ok && reading.Question != "" && len(split(rest)) > 3 || slices.ContainsFunc(reading.Actions, func(a approval.Action) bool {
		return slices.ContainsFunc([]string{"text", "items", "query", "about"}, func(param string) bool { return a.Params[param] != nil })
	})
}

func (p *Parser) listWords() []string {
	words := slices.Clone(commandWords)
	if p.options.Bank {
		words = append(words, house.PracticeContacts...)
	}
	for _, phrase := range p.Phrases() {
		words = append(words, strings.Fields(phrase)...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// undone are the verbs whose opposites begin with "un", which is easily heard as "and", "in" or "on".
var undone = map[string]string{"lock": "lock", "bolt": "lock", "latch": "lock", "mute": "mute", "pause": "pause"}

// doubtOfUn asks rather than guesses when a text begins like "and lock the door", unless
// it plainly goes on from the last command: "and lock it", "and lock the side door too".
func doubtOfUn(terms segment, follows bool) (question string) {
	i := slices.IndexFunc(terms, func(t term) bool { return !t.is(courtesy, request, wish) })
	first, _, _ := strings.Cut(terms.at(i+1).text, " ")
	verb := undone[first]
	if verb == "" || !slices.Contains([]string{"and", "an", "in", "on"}, terms.at(i).text) ||
		follows && terms[i].role == joiner && terms.has(also, pronoun) {
		return ""
	}
	return "Was that " + verb + " or un" + verb + "? Please say it again."
}
