package eye

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/sotto/sotto/presence"
)

const (
	minEnrolledWidth = 40   // pixels; smaller faces are too blurred to stand for a person
	samePerson       = 0.40 // looser than accepting, since enrolment should cover several poses
	exifMirror       = 2
)

// Why a photo cannot be enrolled.
var (
	ErrNoFace          = errors.New("no face found")
	ErrTwoFaces        = errors.New("two faces or more: crop it to one person")
	ErrFaceTooSmall    = errors.New("the face is too small: use a closer photo")
	ErrDifferentPeople = errors.New("the photos seem to show different people")
)

// Enrol makes a profile from photos that each show the same one person.
func (e *Eye) Enrol(photos ...image.Image) (Profile, error) {
	if len(photos) == 0 {
		return Profile{}, errors.New("enrolling a face needs a photo")
	}
	embeddings := make([]presence.Embedding, len(photos))
	for i, photo := range photos {
		plain, mirrored, err := e.portrait(photo)
		if err != nil {
			return Profile{}, fmt.Errorf("photo %d: %w", i+1, err)
		}
		embeddings[i] = presence.Centre(plain, mirrored)
	}
	if odd, found := oddOneOut(embeddings); found {
		return Profile{}, fmt.Errorf("%w: compare photos 1 and %d", ErrDifferentPeople, odd+1)
	}
	return Profile{embeddings}, nil
}

// portrait embeds a photo's one face and its mirror image, which evens out pose and light.
func (e *Eye) portrait(photo image.Image) (plain, mirrored presence.Embedding, err error) {
	p := newPicture(photo)
	found, err := e.find(p)
	switch {
	case err != nil:
		return nil, nil, err
	case len(found) == 0:
		return nil, nil, ErrNoFace
	case len(found) > 1:
		return nil, nil, ErrTwoFaces
	case found[0].box.rectangle().Dx() < minEnrolledWidth:
		return nil, nil, ErrFaceTooSmall
	}
	crop := p.crop(found[0])
	if plain, err = e.embed(crop); err != nil {
		return nil, nil, err
	}
	mirrored, err = e.embed(upright(crop, exifMirror).(*image.RGBA))
	return plain, mirrored, err
}

// oddOneOut grows a group from the first photo, always adding the one most like it
// on average. So one awkward pose may join, but a second person's photos may not.
func oddOneOut(photos []presence.Embedding) (index int, found bool) {
	likeness := make([]float64, len(photos)) // summed over the group
	outside := make([]int, 0, len(photos))
	for i := 1; i < len(photos); i++ {
		outside = append(outside, i)
	}
	for joined := 0; len(outside) > 0; {
		best := outside[0]
		for _, i := range outside {
			if likeness[i] += photos[i].Similarity(photos[joined]); likeness[i] > likeness[best] {
				best = i
			}
		}
		if likeness[best]/float64(len(photos)-len(outside)) < samePerson {
			return best, true
		}
		joined, outside = best, slices.DeleteFunc(outside, func(i int) bool { return i == best })
	}
	return 0, false
}
