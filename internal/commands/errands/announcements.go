package errands

import (
	"slices"

	"github.com/sotto/sotto/internal/prose"
)

var announcementRules = []rule{
	{"room.announce", `
		(announce|broadcast|(make|send) (an announcement|a broadcast)) [something|a message] [to <everyone>|(to|in) [the] {area}]
		(announce|broadcast|(make|send) (an announcement|a broadcast)) [a message|the message] [to <everyone>|everywhere|(to|in) [the] {area}] [that|saying] {text}
		tell ((everyone|everybody) in [the] {area}|<everyone>) [that|to] {text} +told
		tell the {area} (that|to|+room) {text} +told
		let ((everyone|everybody) in [the] {area}|<everyone>|the {area}) know [that] {text} +told
		say (to <everyone>|in [the] {area}) [that] {text}`, isMessage},
}

// One of these begins a request ("tell everyone a joke") or another audience ("everyone at work").
var notMessages = prose.Set("a an about on in at from of by via with what how who where why which when")

func isMessage(e *errand) bool {
	if len(e.free) == 0 {
		return true
	}
	if e.flags["room"] && slices.Contains(e.free, "to") { // "tell the kitchen lights to turn off"
		return false
	}
	first := e.free[0]
	// A room that is not known must not become every room.
	return first != "to" && first != "in" && (!e.flags["told"] || !notMessages[first])
}
