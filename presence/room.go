// Package presence works out who speaks, who holds authority and who else can hear.
//
// A [Room] is told what its cameras and microphone noticed, as [Stamp] values, and answers
// two questions: [Room.Holds] and [Room.Audience]. Authority comes from a live recognised
// face or a key, never from a voice, and a Room cannot be saved, so never from the disk.
//
// The package does no I/O and has no clock: every call takes the time.
package presence

import (
	"maps"
	"slices"
	"time"
)

// How long things count.
const (
	FaceAuthority = 10 * time.Second // after a face was last seen
	KeyAuthority  = 15 * time.Minute // after a key unlocked the room
	SecureSearch  = 10 * time.Second // Secure looks this long for the owner's face
	SecureLimit   = 4 * time.Hour    // and holds authority at most this long
	Company       = 45 * time.Second // another face or voice counts as present
	AloneClaim    = time.Minute      // "I'm alone", said with authority
)

// A Member is what a room needs to know about one person.
type Member struct {
	Owner          bool
	SharesPersonal bool // other members may hear what is merely personal
}

// A Room tracks the people in one room. It is not safe for concurrent use.
type Room struct {
	members  map[string]Member
	people   map[string]*person
	cameras  [2]camera
	stranger time.Time // when a face or voice that is no member's was last noticed
	visitor  time.Time // when a stranger's face was last confirmed
	secure   secure
	holders  []string // as last reported
	changes  []Change
}

// person holds when a member was last noticed, in each way.
type person struct {
	granted  time.Time // last frame that gave or renewed authority
	unlocked time.Time
	seen     time.Time // by any camera, perhaps doubtfully
	spoke    time.Time // by voice or by typing
	heard    time.Time
	claimed  time.Time // said that they are alone
	solo     time.Time // start of the run in which the camera has seen nobody else
}

// NewRoom returns an empty room in which nobody holds authority.
func NewRoom(members map[string]Member) *Room {
	r := &Room{members: maps.Clone(members), people: map[string]*person{}}
	for name := range members {
		r.people[name] = &person{}
	}
	return r
}

// A Change is something that happened in a room.
type Change struct {
	Kind   ChangeKind
	Member string // who gained or lost authority
	Why    Why
}

// A ChangeKind names a Change.
type ChangeKind uint8

// The kinds of change.
const (
	AuthorityGained ChangeKind = iota + 1
	AuthorityLost
	SecureOn
	SecureOff
	Visitor
)

// Why is the cause of a Change.
type Why string

// The causes.
const (
	ByFace      Why = "face"
	ByKey       Why = "key"
	Lapsed      Why = "lapsed"
	SwitchedOff Why = "switched_off"
	OtherFace   Why = "other_face"
	NoOwnerFace Why = "no_owner_face"
	DeadCamera  Why = "dead_camera"
	Restarted   Why = "restart"
)

// Unlock gives a member authority, once the caller has checked their key's signature.
func (r *Room) Unlock(now time.Time, member string) []Change {
	if p := r.people[member]; p != nil {
		p.unlocked, p.spoke = now, now
	}
	return r.Advance(now)
}

// Holds reports whether a member holds authority.
func (r *Room) Holds(now time.Time, member string) bool {
	p := r.people[member]
	return p != nil && (within(now, p.granted, FaceAuthority) || within(now, p.unlocked, KeyAuthority) ||
		r.secureOwner(now) == member)
}

// Holders lists the members who hold authority, sorted.
func (r *Room) Holders(now time.Time) (holders []string) {
	for name := range r.people {
		if r.Holds(now, name) {
			holders = append(holders, name)
		}
	}
	slices.Sort(holders)
	return holders
}

// Advance reports what has changed since the last call that returned changes.
// Call it a few times a second.
func (r *Room) Advance(now time.Time) []Change {
	r.advanceSecure(now)
	for _, p := range r.people {
		// What has lapsed is forgotten, so that a clock set back cannot revive it.
		forget(now, &p.granted, FaceAuthority)
		forget(now, &p.unlocked, KeyAuthority)
		forget(now, &p.claimed, AloneClaim)
	}
	holders := r.Holders(now)
	for _, name := range r.holders {
		if !slices.Contains(holders, name) {
			r.changes = append(r.changes, Change{AuthorityLost, name, Lapsed})
		}
	}
	for _, name := range holders {
		if slices.Contains(r.holders, name) {
			continue
		}
		why := ByKey
		if !r.people[name].granted.IsZero() {
			why = ByFace
		}
		r.changes = append(r.changes, Change{AuthorityGained, name, why})
	}
	changes := r.changes
	r.holders, r.changes = holders, nil
	return changes
}

// Close ends Secure and all authority, as a restart does.
func (r *Room) Close(now time.Time) []Change {
	r.endSecure(Restarted)
	for _, p := range r.people {
		*p = person{}
	}
	return r.Advance(now)
}

// within reports whether a permission given at the time still stands.
// One from the future, after the clock was set back, does not.
func within(now, given time.Time, span time.Duration) bool {
	return recent(now, given, span) && !now.Before(given)
}

// recent reports whether a reason for caution still stands. One from the future does.
func recent(now, noticed time.Time, span time.Duration) bool {
	return !noticed.IsZero() && now.Sub(noticed) < span
}

func forget(now time.Time, given *time.Time, span time.Duration) {
	if !within(now, *given, span) {
		*given = time.Time{}
	}
}
