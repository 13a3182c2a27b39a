package presence

import "time"

// secure holds an owner's authority while they are out of view. It never grants any.
type secure struct {
	searching time.Time // when it was switched on, until the owner's face is found
	owner     string
	since     time.Time
	watching  [2]bool // the cameras that it relies on
}

// Secure reports whether Secure is holding an owner's authority.
func (r *Room) Secure(now time.Time) bool { return r.secureOwner(now) != "" }

// SwitchSecure is the click. Off is immediate. On needs an owner's face, alone in view,
// now or within [SecureSearch].
func (r *Room) SwitchSecure(now time.Time, on bool) []Change {
	r.advanceSecure(now)
	switch {
	case !on:
		r.endSecure(SwitchedOff)
	case r.secure.owner == "":
		r.secure.searching = now
		r.tryToSecure(now)
	}
	return r.Advance(now)
}

func (r *Room) tryToSecure(now time.Time) {
	if !within(now, r.secure.searching, SecureSearch) || recent(now, r.stranger, glance) {
		return
	}
	owner := ""
	for name, p := range r.people {
		if !recent(now, p.seen, glance) {
			continue
		}
		if owner != "" || !r.members[name].Owner || !within(now, p.granted, glance) {
			return
		}
		owner = name
	}
	if owner == "" {
		return
	}
	r.secure = secure{owner: owner, since: now}
	for i := range r.cameras {
		r.secure.watching[i] = r.cameras[i].alive(now)
	}
	r.changes = append(r.changes, Change{SecureOn, owner, ByFace})
}

func (r *Room) secureOwner(now time.Time) string {
	if r.secureFault(now) != "" {
		return ""
	}
	return r.secure.owner
}

// secureFault is why Secure may not go on holding, if it is.
func (r *Room) secureFault(now time.Time) Why {
	if !within(now, r.secure.since, SecureLimit) {
		return Lapsed
	}
	for i, watching := range r.secure.watching {
		if watching && !r.cameras[i].alive(now) {
			return DeadCamera
		}
	}
	return ""
}

func (r *Room) advanceSecure(now time.Time) {
	if r.secure.owner == "" {
		if !within(now, r.secure.searching, SecureSearch) {
			r.endSecure(NoOwnerFace)
		}
	} else if why := r.secureFault(now); why != "" {
		r.endSecure(why)
	}
}

func (r *Room) endSecure(why Why) {
	if r.secure.owner != "" || !r.secure.searching.IsZero() {
		r.changes = append(r.changes, Change{SecureOff, r.secure.owner, why})
	}
	r.secure = secure{}
}
