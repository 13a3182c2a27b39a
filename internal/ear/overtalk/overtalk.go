// Package overtalk notices, by loudness alone and before any word is known, that somebody is talking over a reply.
//
// There is no echo cancellation, so a reply's echo is measured as it comes back: nothing stands out
// until some of the reply, at about its full loudness, has had time to reach the microphone.
package overtalk

import (
	"slices"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/internal/ear/vad"
)

const (
	// An echo is taken to be back within this time, which allows for a Bluetooth speaker.
	echoTime = 400 * time.Millisecond

	onset      = 6 // the latest frames, which are judged against all before them
	loudFrames = 3 // of those
	standsOut  = 4 // times the power of the loudest echo or background: 6 dB
	fairSample = 4 // the reply's loudest sound, over the loudest that has come back
	linger     = 5 // frames for which a sound is still reported, since a detector of speech can be that late
)

// A Watch follows one reply. It knows no clock.
type Watch struct {
	partial []float32 // less than a frame
	heard   []float64 // the power of the onset's frames
	played  []float64 // the reply's greatest power so far, at each frame whose echo may be yet to come

	loudestPlayed, loudestHeard float64
	lingering                   int // frames
}

// NewWatch starts before the reply's first sound. Lag is how far the speaker is known to play behind.
func NewWatch(lag time.Duration) *Watch {
	return &Watch{heard: make([]float64, onset), played: make([]float64, onset+audio.Samples(echoTime+lag)/vad.Frame+1)}
}

// Played takes the greatest power of the speech that the speaker has been given since the last call.
func (w *Watch) Played(power float64) { w.loudestPlayed = max(w.loudestPlayed, power) }

// Hear takes the microphone's next samples, and reports whether a sound has just stood out.
func (w *Watch) Hear(samples []float32) (found bool) {
	for w.partial = append(w.partial, samples...); len(w.partial) >= vad.Frame; w.partial = w.partial[vad.Frame:] {
		w.loudestHeard = max(w.loudestHeard, w.heard[0])
		w.heard = append(w.heard[1:], loudness.Power(w.partial[:vad.Frame]))
		w.played = append(w.played[1:], w.loudestPlayed)
		if w.lingering--; w.standsOut() {
			w.lingering = linger
		}
		found = found || w.lingering > 0
	}
	return found || w.lingering > 0
}

func (w *Watch) standsOut() bool {
	returned := w.played[0]
	if returned == 0 || returned*fairSample < w.loudestPlayed {
		return false
	}
	return slices.Sorted(slices.Values(w.heard))[onset-loudFrames] > standsOut*w.loudestHeard*w.loudestPlayed/returned
}
