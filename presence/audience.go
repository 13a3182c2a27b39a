package presence

import (
	"time"

	"github.com/sotto/sotto/privacy"
)

// Someone who has given no sign of life for this long has gone.
const absence = 2 * time.Minute

// Hear notes a voice in the room. A doubtful voice counts as its best match if that
// member holds authority, and as a stranger otherwise.
func (r *Room) Hear(now time.Time, voice Stamp) {
	p := r.people[voice.Member]
	if p == nil || voice.Band == Reject || voice.Band == Uncertain && !r.Holds(now, voice.Member) {
		r.stranger = now
		return
	}
	p.heard, p.spoke = now, now
}

// Typed notes that a member has typed in this room.
func (r *Room) Typed(now time.Time, member string) {
	if p := r.people[member]; p != nil {
		p.spoke = now
	}
}

// Occupied notes a device's report that somebody else is in the room.
func (r *Room) Occupied(now time.Time) { r.stranger = now }

// ClaimAlone takes a member's word that they are alone. The caller has checked that they hold authority.
func (r *Room) ClaimAlone(now time.Time, member string) {
	if p := r.people[member]; p != nil {
		p.claimed = now
	}
}

// Audience judges the room for the person whom a text is meant for; "" is a guest.
func (r *Room) Audience(now time.Time, addressee string) privacy.Audience {
	membersNear := false
	for name, p := range r.people {
		if name != addressee && (recent(now, p.seen, Company) || recent(now, p.heard, Company)) {
			membersNear = true
		}
	}
	p := r.people[addressee]
	switch {
	case p == nil && !membersNear:
		return privacy.Audience{Room: privacy.Unknown}
	case p == nil || recent(now, r.stranger, Company) || r.gone(now, p):
		return privacy.Audience{Room: privacy.Others}
	case membersNear:
		return privacy.Audience{Room: privacy.Others, SharesPersonal: r.members[addressee].SharesPersonal}
	case within(now, p.claimed, AloneClaim) || r.seenAlone(now, addressee):
		return privacy.Audience{Room: privacy.Alone}
	default:
		return privacy.Audience{Room: privacy.Unknown}
	}
}

// gone reports that a member left the camera's view after they last spoke, or has long given no sign.
func (r *Room) gone(now time.Time, p *person) bool {
	if !p.seen.IsZero() && !p.seen.Before(p.spoke) {
		return !within(now, p.seen, FaceAuthority)
	}
	return !within(now, p.spoke, absence)
}

func (r *Room) seenAlone(now time.Time, member string) bool {
	solo := r.people[member].solo
	return !solo.IsZero() && now.Sub(solo) >= Company && r.cameras[RoomCamera].alive(now) && r.stillHere(now, member)
}

// stillHere reports that a member was seen lately, or that Secure has kept watch for them since.
func (r *Room) stillHere(now time.Time, member string) bool {
	return within(now, r.people[member].seen, FaceAuthority) || r.secureOwner(now) == member
}
