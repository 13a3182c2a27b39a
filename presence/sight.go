package presence

import "time"

// A Camera is one of a room's two cameras.
type Camera uint8

// Only the room's camera grants authority: a door camera may be looking outside.
const (
	RoomCamera Camera = iota
	DoorCamera
)

const (
	// FramesNeeded is how many consecutive frames grant authority or confirm a visitor.
	FramesNeeded = 3
	// CameraTimeout is the silence after which a camera counts as dead.
	CameraTimeout = 3 * time.Second
	// A member seen this lately is in view, whatever one frame says.
	glance = time.Second
)

type camera struct {
	lastFrame  time.Time
	streaks    map[string]int // consecutive frames in which a member was accepted
	lastMember time.Time      // when any member was last accepted
	strangers  int            // consecutive frames with a rejected face
}

func (c *camera) alive(now time.Time) bool { return within(now, c.lastFrame, CameraTimeout) }

// See takes one fresh frame's faces. An empty frame matters too: it shows that the camera is alive.
func (r *Room) See(now time.Time, which Camera, faces []Stamp) []Change {
	r.advanceSecure(now)
	cam := &r.cameras[min(which, DoorCamera)]
	if !cam.alive(now) {
		*cam = camera{}
		for _, p := range r.people {
			p.solo = time.Time{}
		}
	}
	inView, unknown, rejected := r.sort(now, faces)
	if rejected {
		cam.strangers++
	} else {
		cam.strangers = 0
	}
	// A lone bad face where a member just was is more likely a bad frame than a stranger.
	badFrame := len(faces) == 1 && rejected && cam.strangers < FramesNeeded && within(now, cam.lastMember, glance)
	if unknown && !badFrame {
		r.stranger = now
		r.faceEntered("", inView)
	}
	if cam.strangers >= FramesNeeded {
		if !recent(now, r.visitor, Company) {
			r.changes = append(r.changes, Change{Kind: Visitor})
		}
		r.visitor = now
	}
	streaks := make(map[string]int, len(inView))
	for name, band := range inView {
		r.faceEntered(name, inView)
		if band == Accept {
			streaks[name], cam.lastMember = cam.streaks[name]+1, now
		}
	}
	for name := range inView {
		r.sawMember(now, name, which == RoomCamera, streaks[name], len(faces) == 1)
	}
	cam.streaks, cam.lastFrame = streaks, now
	if !unknown {
		r.tryToSecure(now)
	}
	return r.Advance(now)
}

// sort tells members' faces from the rest. A doubtful face passes as a member who
// has just been seen clearly, which keeps the room private but renews no authority.
func (r *Room) sort(now time.Time, faces []Stamp) (inView map[string]Band, unknown, rejected bool) {
	inView = make(map[string]Band, len(faces))
	for _, face := range faces {
		p := r.people[face.Member]
		earlier, twice := inView[face.Member]
		switch {
		case p == nil || face.Band == Reject:
			unknown, rejected = true, true
		case twice:
			unknown, inView[face.Member] = true, max(earlier, face.Band)
		case face.Band == Accept || within(now, p.granted, FaceAuthority):
			inView[face.Member] = face.Band
		default:
			unknown = true
		}
	}
	return inView, unknown, rejected
}

func (r *Room) sawMember(now time.Time, name string, inRoom bool, streak int, alone bool) {
	p := r.people[name]
	if inRoom && alone && (p.solo.IsZero() || !r.stillHere(now, name)) {
		p.solo = now
	}
	p.seen = now
	if inRoom && (streak >= FramesNeeded || streak > 0 && within(now, p.granted, glance)) {
		p.granted = now
	}
}

// faceEntered ends what rested on somebody being alone, now that this member, or a stranger, is in view.
func (r *Room) faceEntered(name string, inView map[string]Band) {
	for other, p := range r.people {
		if other != name {
			p.solo, p.claimed = time.Time{}, time.Time{}
		}
	}
	if owner := r.secure.owner; owner != "" && owner != name {
		r.endSecure(OtherFace)
		r.people[owner].unlocked = time.Time{}
		if inView[owner] != Accept {
			r.people[owner].granted = time.Time{}
		}
	}
}
