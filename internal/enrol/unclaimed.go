package enrol

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

// checkUnclaimed refuses what would pass as another member's. Two members who both fit
// are never accepted, so a second enrolment would lock the first out.
func (e *Enrolment) checkUnclaimed(ctx context.Context, s *store.Store, name string) error {
	voices, faces, err := Galleries(ctx, s)
	if err != nil {
		return err
	}
	delete(voices.Members, name)
	delete(faces, name)
	if err := errors.Join(e.checkVoice(voices), e.checkFace(faces)); err != nil {
		return err
	}
	return e.checkKey(ctx, s, name)
}

func (e *Enrolment) checkVoice(others ear.Gallery) error {
	if e.belongings != nil && e.voice != nil { // from a backup, where only the profile is left to compare
		for name, other := range others.Members {
			if others.Cuts.At(time.Minute).Band(other.Score(e.voice.Centre)) == presence.Accept {
				return fmt.Errorf("this voice %w as %s", ErrTaken, name)
			}
		}
	}
	if len(e.request.Voice) == 0 || len(others.Members) == 0 { // a held voice was checked while there was a recording
		return nil
	}
	stamp, err := e.ear.Stamp(slices.Concat(e.request.Voice...), others)
	if err != nil {
		return err
	}
	// The stamp's own band would be uncertain if two members fitted.
	if others.Cuts.At(stamp.Speech).Band(stamp.Score) == presence.Accept {
		return fmt.Errorf("this voice %w as %s", ErrTaken, stamp.Member)
	}
	return nil
}

func (e *Enrolment) checkFace(others eye.Gallery) error {
	if e.face == nil {
		return nil
	}
	for i, photo := range e.face.Photos {
		if stamp := others.Stamp(eye.Face{Embedding: photo}); eye.Cuts.Band(stamp.Score) == presence.Accept {
			return fmt.Errorf("the face in photo %d %w as %s", i+1, ErrTaken, stamp.Member)
		}
	}
	return nil
}

func (e *Enrolment) checkKey(ctx context.Context, s *store.Store, name string) error {
	if e.request.Key == nil {
		return nil
	}
	approvals, err := s.Approvals(ctx)
	if err != nil {
		return err
	}
	return approvals.View(ctx, func(tx approval.Tx) error {
		switch key, err := tx.Key(approval.KeyID(e.request.Key)); {
		case errors.Is(err, approval.ErrUnknownKey):
			return nil
		case err == nil && key.User != name:
			return fmt.Errorf("this key %w as %s's", ErrTaken, key.User)
		default:
			return err
		}
	})
}
