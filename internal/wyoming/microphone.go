package wyoming

import (
	"context"
	"time"

	"github.com/sotto/sotto/internal/audio"
)

func (s *session) queueSound(chunk event, arrived time.Time) error {
	if s.deaf() {
		s.stream = stream{}
		return nil
	}
	if err := s.stream.take(chunk, arrived, s.sounds); err != nil {
		return err
	}
	if captured := s.stream.clock.captured; !captured.IsZero() {
		s.playback.heldUp(captured, arrived)
	}
	return nil
}

func (s *session) listen(ctx context.Context) {
	hearing := s.Room.Listen(s.Ear)
	hearing.SpeakerLag = playbackLag
	defer hearing.Gap()
	// A stream may begin in the middle of a sentence, and a gap counts only after some sound.
	err := hearing.Feed([]float32{0}, s.Room.Loop.Now())
	var began time.Time // no later than the turn under way
	var backdating time.Duration
	for err == nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(staleTime):
			hearing.Gap()
		case next := <-s.sounds:
			if next.gap {
				hearing.Gap()
			}
			if next.woken {
				s.Room.Loop.Call(s.Room.Beckon)
			}
			if !hearing.Busy() {
				began, backdating = next.at.Add(-audio.Duration(len(next.samples))), 0
			}
			backdating = max(backdating, s.playback.backdating(began))
			err = hearing.Feed(next.samples, next.at.Add(-backdating).Round(0))
		}
		s.midTurn.Store(hearing.Busy())
	}
	s.end(err)
}
