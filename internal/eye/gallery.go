package eye

import (
	"errors"
	"fmt"
	"image"

	"github.com/sotto/sotto/presence"
)

// Cuts divide face scores into bands. docs/faces.md says how they were chosen.
var Cuts = presence.Cuts{Accept: 0.55, Reject: 0.33}

// Blurred faces resemble one another, so a profile needs at least this width, in pixels.
const minEnrolledWidth = 40

// Why a photo cannot be enrolled.
var (
	ErrNoFace          = errors.New("no face found")
	ErrTwoFaces        = errors.New("more than one face: crop it to one person")
	ErrFaceTooSmall    = errors.New("the face is too small: use a closer photo")
	ErrDifferentPeople = errors.New("seems to show a different person from the others")
)

// A Profile is one member's face: an embedding for each enrolled photo.
type Profile struct {
	Photos []presence.Embedding `json:"photos"`
}

// Score is how well a face fits the profile.
func (p Profile) Score(e presence.Embedding) float64 {
	return presence.Centre(p.Photos...).Similarity(e)
}

// Enrol makes a profile from photos that each show the same one person.
func (e *Eye) Enrol(photos ...image.Image) (Profile, error) {
	if len(photos) == 0 {
		return Profile{}, errors.New("enrolling a face needs a photo")
	}
	var profile Profile
	for i, photo := range photos {
		faces, err := e.Faces(photo)
		switch {
		case err != nil:
		case len(faces) == 0:
			err = ErrNoFace
		case len(faces) > 1:
			err = ErrTwoFaces
		case faces[0].Box.Dx() < minEnrolledWidth:
			err = ErrFaceTooSmall
		}
		if err != nil {
			return Profile{}, fmt.Errorf("photo %d: %w", i+1, err)
		}
		profile.Photos = append(profile.Photos, faces[0].Embedding)
	}
	return profile, nil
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
