package eye

import "github.com/sotto/sotto/presence"

// Cuts divide face scores into bands. docs/faces.md says how they were chosen.
var Cuts = presence.Cuts{Accept: 0.55, Reject: 0.36}

// A Profile is one member's face: an embedding for each enrolled photo.
type Profile struct {
	Photos []presence.Embedding `json:"photos"`
}

// Score is how well a face fits the profile.
func (p Profile) Score(e presence.Embedding) float64 {
	return presence.Centre(p.Photos...).Similarity(e)
}

// A Gallery holds the members' profiles, by name.
type Gallery map[string]Profile

// Stamp says which member a face fits best, and how well.
func (g Gallery) Stamp(face Face) presence.Stamp {
	scores := make(map[string]float64, len(g))
	for member, profile := range g {
		if len(profile.Photos) > 0 {
			scores[member] = profile.Score(face.Embedding)
		}
	}
	return presence.Match(scores, Cuts)
}
