package commands

import (
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/prose"
)

const (
	cannotSchedule = "I can't schedule a command, so I did nothing. Ask me when it's time, or ask for a reminder."

	stretch = `(?:(?:about|another|an?|few|couple|of|half|quarter|and|\d\S*) )+(?:second|sec|minute|min|hour|day|bit|while|moment)s?(?: (?:and )?\d+ (?:minute|second)s?)*`
	hour    = `(?:(?:half|quarter|\d+) (?:past|to) )?(?:\d[\d:]*(?: \d+)?(?: [ap] ?m| o'clock)?|noon|midnight|sunset|sunrise|dusk|dawn|nightfall|bedtime|dark)`
	day     = `(?:morning|afternoon|evening|night|day|weekend|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?`
)

// delay is a way to say when, or for how long.
var delay = lazy.Regexp(`\b(?:(?:in|after|for|wait(?: for)?) ` + stretch + `(?: and a half)?(?: time| from now)?|` + stretch + ` (?:from now|later)|` +
	`(?:at|by|until|after|before) ` + hour + `|(?:tomorrow|this|every|each|on|at|in the|during the) ` + day + `|tomorrow|tonight|later(?: on)?|` +
	`(?:when|whenever|as soon as|once|after|before) (?:i|we|it|the) .+$)\b`)

// isForLater tells a text that would be a command if it did not say when.
func (p *Parser) isForLater(text, room string, previous Understanding) bool {
	said := sentence(split(text))
	now := delay().ReplaceAllString(said, "")
	return now != said && worksSomething(p.compound(now, room, previous.withoutQuestion(), p.ownSentence, mostJoints))
}

// waitsForTimer tells "set a timer for ten minutes, then turn off the fan" from two things to do now.
func waitsForTimer(first Understanding, joint string, rest Understanding) bool {
	return slices.Contains(stems(joint), "then") && worksSomething(rest) &&
		slices.ContainsFunc(first.Actions, func(a approval.Action) bool { return a.Type == "timer.start" })
}

var readings = prose.Set("house.get_state weather.get todo.get_items")

func worksSomething(u Understanding) bool {
	return slices.ContainsFunc(u.Actions, func(a approval.Action) bool { return a.Amount != nil || a.Targets != nil && !readings[a.Type] })
}
