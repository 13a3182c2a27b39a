package wyoming

import (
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
	held    []sound // late, and not yet known to be whole: the ear could end a turn on it before the gap is found
	lost    bool
	woken   bool
}

// take puts a chunk's sound on the queue, without waiting for room there.
func (in *stream) take(chunk event, arrived time.Time, queue chan<- sound) (err error) {
	if in.decoder == nil || in.decoder.format != chunk.data.format {
		in.held, in.lost = nil, true
		if in.decoder, err = newDecoder(chunk.data.format); err != nil {
			return err
		}
	}
	samples, err := in.decoder.decode(chunk.payload)
	if err != nil || len(samples) == 0 {
		return err
	}
	captured, gap := in.clock.date(arrived, audio.Duration(len(samples)))
	stale := arrived.Sub(captured) > staleTime
	if gap || stale || len(in.held) > maxQueuedSounds {
		in.held, in.lost = nil, true
	}
	if stale {
		return nil
	}
	at := captured.Add(-audio.Duration(len(samples)))
	for piece := range slices.Chunk(samples, audio.Samples(pieceTime)) {
		at = at.Add(audio.Duration(len(piece)))
		in.held = append(in.held, sound{samples: piece, at: at})
	}
	if in.clock.lateSince.IsZero() {
		in.release(queue)
	}
	return nil
}

func (in *stream) release(queue chan<- sound) {
	for _, s := range in.held {
		s.gap, s.woken = in.lost, in.woken
		select {
		case queue <- s:
			in.lost, in.woken = false, false
		default:
			in.lost = true
		}
	}
	in.held = nil
}
