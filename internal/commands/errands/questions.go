package errands

import (
	"slices"

	"github.com/sotto/sotto/internal/prose"
)

// A gap is a value that an errand cannot do without.
type gap struct {
	question string
	answer   func() pattern
}

var (
	howLong        = &gap{"For how long?", lazily(`[for|make it|set it for] [about] {duration}`)}
	whatTime       = &gap{"At what time?", lazily(`[for|make it|set it for] {when}`)}
	whenToRemind   = &gap{"When?", lazily(`[for|make it|remind me] {when}`)}
	whatToRemind   = &gap{"What should I remind you about?", lazily(`[remind me] [to|about|that] {text}`)}
	whatToAdd      = &gap{"What should I add?", lazily(`[add|put] {items} [<onto> <list>]`)}
	whatToRemove   = &gap{"What should I take off?", lazily(`[remove|take off] {items}`)}
	whatToRemember = &gap{"What should I remember?", lazily(`[remember] [that] {text}`)}
	whatToAnnounce = &gap{"What should I announce?", lazily(`[announce|say] [that] {text}`)}
)

func (e *errand) missing() *gap {
	timed := e.when.duration > 0 || e.when.clock.said
	switch {
	case e.kind == "timer.start" && !e.has("duration"):
		return howLong
	case e.kind == "timer.set_alarm" && !timed:
		return whatTime
	case e.kind == "reminder.add" && !e.has("text"):
		return whatToRemind
	case e.kind == "reminder.add" && e.when == when{}:
		return whenToRemind
	case e.kind == "reminder.add" && !timed:
		return whatTime
	case e.kind == "list.add" && !e.has("items"):
		return whatToAdd
	case e.kind == "list.remove" && !e.has("items"):
		return whatToRemove
	case e.kind == "memory.add" && !e.has("text"):
		return whatToRemember
	case e.kind == "room.announce" && !e.has("text"):
		return whatToAnnounce
	}
	return nil
}

var (
	questionWords = prose.Set("what whats when whens where wheres who whos why how hows which whether if")
	refusal       = lazily(`[<filler>] [no] [<filler>] [no|nope|yes|yeah|nothing|stop|wait|dont|do not|never mind|nevermind|sorry|pardon|
		(cancel|forget|forget about|leave|skip|stop|scratch) [it|that|(the|my) (reminder|announcement)]|(dont|do not) (bother|worry)|
		[it] (doesnt|does not) matter|i (dont|do not) know|i changed my mind|i forgot] [thanks|thank you|please]`)
)

// answer gives the errands of the previous turn with their first gap filled, or nil.
func (r *reader) answer() []errand {
	if r.Previous == nil || questionWords[r.at(0)] || refusal()(r, 0, func(i int) bool { return i == len(r.words) }) {
		return nil
	}
	errands := slices.Clone(r.Previous.errands)
	open := slices.IndexFunc(errands, func(e errand) bool { return e.missing() != nil })
	if open < 0 {
		return nil
	}
	gap := errands[open].missing()
	fits := func(end int) bool {
		e := errands[open]
		if !r.endsAt(end) || !e.fill(r, r.captures) || e.has("items") && !namesItems(&e) {
			return false
		}
		errands[open] = e
		return true
	}
	if gap == whatToRemind && reminderWithItsTime()(r, 0, fits) || gap.answer()(r, 0, fits) ||
		hesitation()(r, 0, func(i int) bool { return gap.answer()(r, i, fits) }) {
		return errands
	}
	return nil
}

var (
	hesitation          = lazily(`<filler> [<filler>]`)
	reminderWithItsTime = lazily(`[remind me] [to|about|that] {text} {closing_when}`)
)
