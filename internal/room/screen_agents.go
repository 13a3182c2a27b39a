package room

import "github.com/sotto/sotto/privacy"

// maxRatedBytes bounds the work for a screen. Longer text counts as secret.
const maxRatedBytes = 32 << 10

// RateCall rates the whole text of what an agent wants. It may be called off the loop.
func (r *Room) RateCall(text string) privacy.Level {
	if len(text) > maxRatedBytes {
		return privacy.Secret
	}
	return max(privacy.Personal, r.rateText(text, nil))
}

// MayShowCall holds while the run's owner is signed in at the screen or holds authority, and the room may see that level.
func (s *Screen) MayShowCall(owner, viewer string, level privacy.Level) bool {
	present := owner != "" && (owner == viewer || s.room.people.Holds(s.room.Loop.Now(), owner))
	return present && s.maySee(owner, level)
}
