package commands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
)

// mostJoints bounds the search for where one kind of command ends and another begins.
const mostJoints = 4

func (u Understanding) isKnown() bool { return u.Actions != nil || u.Question != "" }

// proposal is an understanding of actions that were not read from clauses.
func proposal(actions ...approval.Action) Understanding {
	for i := range actions {
		actions[i].Source = approval.UserVoice
	}
	return Understanding{Actions: actions, memory: memory{clauses: []clause{{}}, foreign: true}}
}

// join puts commands one after another. If one has a question, the others wait for its answer.
func join(parts ...Understanding) Understanding {
	whole, open := parts[len(parts)-1], -1
	var earlier, later []approval.Action
	for i, part := range parts {
		switch {
		case part.Question != "" && open >= 0:
			return Understanding{Question: "I need to know more about several of those. Please ask for one at a time."}
		case part.Question != "":
			whole, open = part, i
			earlier, later = append(earlier, part.memory.earlier...), slices.Clone(part.memory.later)
		case open < 0:
			earlier = append(earlier, part.Actions...)
		default:
			later = append(later, part.Actions...)
		}
	}
	if open < 0 {
		whole.Actions = earlier
	} else {
		whole.memory.earlier, whole.memory.later = earlier, later
	}
	return whole
}

// withHeld gives an answer the commands that waited for it.
func (m memory) withHeld(answered Understanding) Understanding {
	if m.earlier == nil && m.later == nil {
		return answered
	}
	return join(proposal(m.earlier...), answered, proposal(m.later...))
}

// builtIn understands an errand, house commands, or some of each.
func (p *Parser) builtIn(text, room string, previous Understanding) Understanding {
	return p.compound(text, room, previous, nil, mostJoints)
}

// compound tries the whole text before any part of it, since the words of a reminder run to the end.
// Then it cuts the text at a joint, if that gives an errand or one of the owner's sentences on either side.
func (p *Parser) compound(text, room string, previous Understanding, owned func(text, room string) (Understanding, bool), cuts int) Understanding {
	errand, isErrand := p.errand(text, previous.memory.errand)
	if isErrand && previous.Question != "" {
		if _, fresh := p.errand(text, nil); !fresh {
			return previous.memory.withHeld(errand)
		}
	}
	if owned != nil {
		if u, ok := owned(text, room); ok {
			return u
		}
	}
	if isErrand {
		return errand
	}
	whole := p.houseCommand(text, room, previous)
	if cuts == 0 {
		return whole
	}
	for _, joint := range joints(text) {
		first := p.compound(text[:joint.start], room, previous.withoutQuestion(), owned, 0)
		if !first.isKnown() {
			continue
		}
		rest := p.compound(text[joint.end:], room, first.withoutQuestion(), owned, cuts-1)
		if waitsForTimer(first, text[joint.start:joint.end], rest) {
			return Understanding{Question: cannotSchedule, Impossible: true}
		}
		if both := join(first, rest); rest.isKnown() && (first.memory.foreign || rest.memory.foreign) {
			both.memory.foreign = true
			return both
		}
	}
	return whole
}

func (u Understanding) withoutQuestion() Understanding {
	if u.Question != "" {
		return Understanding{}
	}
	return u
}

// joints finds each "and", "then" and sentence end, as the span of text that belongs to neither side.
func joints(text string) (found []word) {
	words := split(text)
	for i := 1; i < len(words)-1 && len(found) < mostJoints; i++ {
		switch w := words[i]; {
		case w.text == "and" && words[i+1].text == "then":
			i++
			found = append(found, word{start: w.start, end: words[i].end})
		case w.text == "and" || w.text == "then":
			found = append(found, w)
		case w.pause && words[i-1].end < w.start && strings.ContainsAny(text[words[i-1].end:w.start], ".;"):
			found = append(found, word{start: w.start, end: w.start})
		}
	}
	return found
}
