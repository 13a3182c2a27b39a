package wyoming

import (
	"context"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/audio"
)

const (
	pieceTime       = 100 * time.Millisecond
	maxQueuedSounds = 256 // for while the ear works out a turn
	// Sound this old when it arrives is dropped, and this long without any is a gap.
	staleTime = 2 * time.Second
)

type sound struct {
	samples []float32
	at      time.Time // when the last was captured
	gap     bool
	woken   bool // it is the first after the satellite's wake word
}

// A stream is the microphone's sound since it last began. Its zero value begins with a gap.
type stream struct {
	decoder *decoder
	clock   captureClock
	lost    bool
	woken   bool
}

func (s *session) queueSound(chunk event, arrived time.Time) (err error) {
	in := &s.stream
	if s.Ear == nil || s.Room.MicrophoneOff() {
		*in = stream{}
		return nil
	}
	if in.decoder == nil || in.decoder.format != chunk.data.format {
		in.lost = true
		if in.decoder, err = newDecoder(chunk.data.format); err != nil {
			return err
		}
	}
	samples, err := in.decoder.decode(chunk.payload)
	if err != nil || len(samples) == 0 {
		return err
	}
	captured, gap := in.clock.date(arrived, audio.Duration(len(samples)))
	s.playback.heldUp(captured, arrived)
	if arrived.Sub(captured) > staleTime {
		in.lost = true
		return nil
	}
	in.lost = in.lost || gap
	at := captured.Add(-audio.Duration(len(samples)))
	for piece := range slices.Chunk(samples, audio.Samples(pieceTime)) {
		at = at.Add(audio.Duration(len(piece)))
		select {
		case s.sounds <- sound{piece, at, in.lost, in.woken}:
			in.lost, in.woken = false, false
		default:
			in.lost = true
		}
	}
	return nil
}

func (s *session) listen(ctx context.Context) {
	hearing := s.Room.Listen(s.Ear)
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
