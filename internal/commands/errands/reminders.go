package errands

import (
	"slices"

	"github.com/sotto/sotto/internal/prose"
)

var reminderRules = []rule{
	{"reminder.add", `
		[{when}] <remind> [[for] {when}]
		[{when}] <remind> [[for] {when}] to {text} {closing_when}
		<remind> (that|about|of|for) {text} {closing_when}
		<remind> to {text} {closing_when} {further_text} +middle
		[{when}] <remind> [[for] {when}] (to|that|about|(of|for) +needs_time) {text}
		[{when}] <remind> [[for] {when}] +clause {text} [{closing_when}]
		remember to {text} [{closing_when}]`, isReminder},
	{"reminder.cancel", `
		<cancel> <reminder>
		(cancel|<delete>) (it|that) +it`, func(e *errand) bool {
		if e.flags["it"] {
			if !e.follows("reminder.add") {
				return false
			}
			e.params["text"] = e.previous.params["text"]
		}
		e.flags["all"] = e.flags["all"] || e.flags["plural"]
		return picksReminders(e) && e.when.part == ""
	}},
	{"reminder.get", `
		(<tell>|what are|<whatis>|when is|whens) <reminder>
		<ask> (what|which|how many) reminders [are|are there|<have>] [set|coming up] [[for] {when}]
		[<have>] any reminders [set] [[for] {when}] [about {text}]
		<have> a reminder [set] [[for] {when}] [(to|about) {text}]
		what did i ask you to remind me (about|of)
		[my] reminders`, picksReminders},
}

var (
	clauseStarts = prose.Set("not i im ive we")
	// After a time in the middle of a reminder, the text goes on with one of these.
	afterMiddleTime = prose.Set("and about to because so for")
)

func furtherText(r *reader, i int, next func(int) bool) bool {
	_, secondTime := r.pieceOfWhen(r.past(i+1, "again"), false)
	return afterMiddleTime[r.at(i)] && secondTime == r.past(i+1, "again") && freeSlot("text")(r, i, next)
}

func isReminder(e *errand) bool {
	timed := e.when != when{}
	switch {
	case len(e.free) == 0:
		return true
	case e.flags["clause"]: // "remind me not to be late", "remind me at six I have a class"
		return clauseStarts[e.free[0]]
	case e.flags["middle"]:
		return e.when.clock.said || e.when.duration > 0
	}
	// "Remind me of her name" and "remind me about what Sam said" ask for an answer now.
	return timed || !e.flags["needs_time"] && !questionWords[e.free[0]]
}

// picksReminders reports whether the action can say which reminders were meant.
func picksReminders(e *errand) bool {
	return e.when == when{day: e.when.day, part: e.when.part} && !slices.Contains(e.free, "except")
}
