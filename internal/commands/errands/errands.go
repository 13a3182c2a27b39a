// Package errands understands timers, alarms, reminders, lists, memory, announcements and questions
// for the calendar and the matter, without a language model.
//
// Each kind of errand has sentence patterns, and a text must fit one from its first word to its
// last. That is what keeps out negations and remarks: no pattern begins with "don't" or "I set".
// Free text is copied from what was said, and never searched for commands.
package errands

import (
	"slices"
	"sync"

	"github.com/sotto/sotto/approval"
)

const (
	longestText = 2000 // more than anyone can say in one turn
	mostErrands = 4    // in one sentence
)

// Context is where a text was said, and after what.
type Context struct {
	Areas    []string // as they are to appear in an action
	Lists    []string // names that need no "list" after them
	Previous *Reading // for the answer to its Question, and for "cancel it"

	NoAlarmPanel bool // so "the alarm" can only be an alarm clock
}

// A Reading holds actions, or a question about what is missing.
type Reading struct {
	Actions  []approval.Action
	Question string
	errands  []errand
}

// A rule gives the ways to say one kind of errand.
type rule struct {
	kind     string
	patterns string               // one on each line
	refine   func(e *errand) bool // may adjust the errand, or turn the match down
}

type sentence struct {
	rule
	pattern pattern
}

// sentences are tried in order.
var sentences = sync.OnceValue(func() (all []sentence) {
	for _, r := range rules() {
		all = append(all, sentence{r, compileLines(r.patterns)})
	}
	return all
})

func rules() []rule {
	return slices.Concat(timerRules, alarmRules, listRules, reminderRules, memoryRules, announcementRules, lookupRules)
}

var (
	opening = lazily(`[<filler>] [<filler>] [(can|could|would|will) you +asks|(i want|i need|<idlike>) you to|(i want|<idlike>) to +wish|go ahead and|lets] [<filler>] [<filler>]`)
	closing = lazily(`[for me|for us] [now] [please] [thanks|thank you]`)
	joining = lazily(`and then|and|then`)
)

// Understand reads a text from which the assistant's name has been taken off. It reports false
// unless the whole text is errands, or the answer to the previous question.
func Understand(text string, c Context) (Reading, bool) {
	if len(text) > longestText {
		return Reading{}, false
	}
	r := &reader{utterance: split(text), Context: c, from: map[int][]errand{}}
	errands := r.answer()
	if errands == nil {
		errands = r.errandsFrom(0, mostErrands)
	}
	if errands == nil {
		return Reading{}, false
	}
	reading := Reading{errands: errands}
	for _, e := range errands {
		if gap := e.missing(); gap != nil {
			return Reading{Question: gap.question, errands: errands}, true
		}
		reading.Actions = append(reading.Actions, e.action())
	}
	return reading, true
}

// A reader holds the state of one search for a pattern that fits.
type reader struct {
	utterance
	Context
	captures []capture
	from     map[int][]errand // what was found from each word on, so that it is sought once
}

// errandsFrom reads all words from start on as errands.
func (r *reader) errandsFrom(start, most int) []errand {
	found, known := r.from[start]
	if known || most == 0 {
		return found
	}
	mark := len(r.captures)
	opening()(r, start, func(i int) bool {
		return slices.ContainsFunc(sentences(), func(s sentence) bool {
			return s.pattern(r, i, func(end int) bool {
				rest, ok := r.restFrom(end, most-1)
				if !ok {
					return false
				}
				e := errand{kind: s.kind, previous: r.lastErrand(), noPanel: r.NoAlarmPanel}
				if ok = e.fill(r, r.captures[mark:]) && (s.refine == nil || s.refine(&e)); ok {
					found = append([]errand{e}, rest...)
				}
				return ok
			})
		})
	})
	r.from[start] = found
	return found
}

// restFrom reads what follows an errand: nothing, a courtesy, or more errands.
func (r *reader) restFrom(end, most int) (rest []errand, ok bool) {
	if r.endsAt(end) {
		return nil, true
	}
	if slices.ContainsFunc(r.captures, func(c capture) bool { return c.slot == "text" }) {
		return nil, false
	}
	more := func(i int) bool {
		rest = r.errandsFrom(i, most)
		return rest != nil
	}
	ok = joining()(r, end, more) || r.words[end].pause && more(end)
	return rest, ok
}

// endsAt reports whether only a courtesy is left. Free text keeps one that may be its own, as in
// "remind me to say thank you".
func (r *reader) endsAt(end int) bool {
	if end == len(r.words) {
		return true
	}
	afterFreeText := slices.ContainsFunc(r.captures, func(c capture) bool {
		s, free := c.value.(span)
		return free && s.to == end
	})
	if afterFreeText && !r.words[end].pause && (r.at(end) != "please" || r.at(end-1) == "say") {
		return false
	}
	return closing()(r, end, func(i int) bool { return i == len(r.words) })
}

// lastErrand is the errand of the turn before, if there was one.
func (r *reader) lastErrand() *errand {
	if r.Previous == nil || len(r.Previous.errands) == 0 {
		return nil
	}
	last := r.Previous.errands[len(r.Previous.errands)-1]
	last.previous = nil
	return &last
}
