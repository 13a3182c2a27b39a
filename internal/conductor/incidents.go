package conductor

import (
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/gate"
)

// Two refusals this close together are an incident.
const incidentTime = 10 * time.Minute

// refuse turns down a request that never became an action.
func (c *Conductor) refuse(x *exchange, cause approval.Cause, line string) {
	c.report(event.Event{Kind: event.Refused, Member: x.speaker.member, Reason: string(cause), Detail: gate.Explain(cause)})
	c.do(NoteRefusal{Member: x.speaker.member, Cause: cause})
	c.say(x, reply{final: x.speaker.member == ""}, line)
	c.countRefusal(x, cause)
}

// countRefusal applies to whoever asked, the owner too: the rule is about the asking.
func (c *Conductor) countRefusal(x *exchange, cause approval.Cause) {
	c.refusals = slices.DeleteFunc(c.refusals, func(r Refusal) bool { return c.now.Sub(r.Time) > incidentTime })
	c.refusals = append(c.refusals, Refusal{Time: c.now, Member: x.speaker.member, Reason: string(cause), Asked: x.asked})
	if len(c.refusals) == 2 {
		c.do(NoteIncident{c.refusals})
		c.refusals = nil
	}
}
