package presence

import "time"

// Here reports that a member is known to be in the room: in view, or
// heard from just now and not seen to leave. It grants nothing.
func (r *Room) Here(now time.Time, member string) bool {
	p := r.people[member]
	return p != nil && !r.gone(now, p) && (within(now, p.seen, FaceAuthority) || within(now, p.spoke, lingering))
}

// Somebody who has spoken is taken to stay this long: enough for a short timer or reminder.
const lingering = 2 * Company
