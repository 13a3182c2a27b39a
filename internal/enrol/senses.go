package enrol

import (
	"errors"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/presence"
)

// ErrUnknownKind refuses a file that is neither a recording nor a photo.
var ErrUnknownKind = errors.New("the file is neither WAV, FLAC or MP3 audio nor a JPEG or PNG photo")

// Senses loads the ear and the eye when each is first needed, so that a key needs no model
// and a photo no voice model.
type Senses struct {
	lib *model.Library
	ear *ear.Ear
	eye *eye.Eye
}

// NewSenses loads nothing yet.
func NewSenses(lib *model.Library) *Senses { return &Senses{lib: lib} }

// Ear returns an ear that can tell voices apart.
func (s *Senses) Ear() (_ *ear.Ear, err error) {
	if s.ear == nil {
		if s.ear, err = ear.Load(s.lib); err != nil {
			return nil, err
		}
	}
	if !s.ear.CanStamp() {
		return nil, errors.Join(s.ear.Missing()...)
	}
	return s.ear, nil
}

// Eye returns the eye.
func (s *Senses) Eye() (_ *eye.Eye, err error) {
	if s.eye == nil {
		s.eye, err = eye.Load(s.lib)
	}
	return s.eye, err
}

// Close frees what was loaded.
func (s *Senses) Close() {
	if s.ear != nil {
		s.ear.Close()
	}
	if s.eye != nil {
		s.eye.Close()
	}
}

// Prepare is the package's Prepare, with the models that the request needs.
func (s *Senses) Prepare(r Request) (*Enrolment, error) {
	if len(r.Voice) > 0 {
		if _, err := s.Ear(); err != nil {
			return nil, err
		}
	}
	if len(r.Faces) > 0 {
		if _, err := s.Eye(); err != nil {
			return nil, err
		}
	}
	return Prepare(s.ear, s.eye, r)
}

// An Identity says whom a file shows.
type Identity struct {
	Stamp presence.Stamp   // of the voice, or of the largest face
	Faces []presence.Stamp // largest first; none for a recording
}

// Identify stamps a recording or a photo, told apart by content.
func (s *Senses) Identify(path string, voices ear.Gallery, faces eye.Gallery) (Identity, error) {
	samples, err := audio.ReadFile(path)
	if err == nil {
		hearing, err := s.Ear()
		if err != nil {
			return Identity{}, err
		}
		stamp, err := hearing.Stamp(samples, voices)
		return Identity{Stamp: stamp}, err
	}
	// A photo may be larger than any recording.
	if !errors.Is(err, audio.ErrNotAudio) && !errors.Is(err, audio.ErrTooLarge) {
		return Identity{}, err
	}
	identity, photoErr := s.identifyPhoto(path, faces)
	switch {
	case !errors.Is(photoErr, eye.ErrNotPhoto):
		return identity, photoErr
	case errors.Is(err, audio.ErrNotAudio):
		return Identity{}, ErrUnknownKind
	}
	return Identity{}, err
}

func (s *Senses) identifyPhoto(path string, gallery eye.Gallery) (identity Identity, err error) {
	photo, err := eye.ReadPhoto(path)
	if err != nil {
		return Identity{}, err
	}
	sight, err := s.Eye()
	if err != nil {
		return Identity{}, err
	}
	faces, err := sight.Faces(photo)
	if err != nil {
		return Identity{}, err
	} else if len(faces) == 0 {
		return Identity{}, eye.ErrNoFace
	}
	for _, face := range faces {
		identity.Faces = append(identity.Faces, gallery.Stamp(face))
	}
	identity.Stamp = identity.Faces[0]
	return identity, nil
}
