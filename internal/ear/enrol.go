package ear

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/presence"
)

// Why an enrolment is refused.
var (
	ErrTooLittleSpeech = errors.New("too little speech")
	ErrTwoVoices       = errors.New("the recordings hold two voices or more: record one person alone")
)

// EnoughSpeech is the least that an enrolment needs, pauses aside.
const EnoughSpeech = 3500 * time.Millisecond

const (
	enrolmentPart = audio.Rate * 3 / 2

	// oneVoice is the least likeness between two groups of parts that one person gives.
	oneVoice = 0.2
)

// Enrol builds a profile from recordings of one person.
func (e *Ear) Enrol(clips ...[]float32) (Profile, error) {
	var all []float32
	var parts []presence.Embedding
	for i, samples := range clips {
		speech, err := e.speechIn(samples)
		if errors.Is(err, ErrSilent) {
			return Profile{}, fmt.Errorf("recording %d: %w", i+1, err)
		} else if err != nil {
			return Profile{}, err
		}
		levelled := loudness.Level(speech.samples())
		all = append(all, levelled...)
		if len(speech) < second {
			continue // one word says too little about a voice to accuse it
		}
		more, err := e.embedder.Parts(levelled, enrolmentPart)
		if err != nil {
			return Profile{}, err
		}
		parts = append(parts, more...)
	}
	if length := audio.Duration(len(all)); length < EnoughSpeech {
		return Profile{}, fmt.Errorf("%w: %.1f s, and a voice needs %.1f s or more", ErrTooLittleSpeech, length.Seconds(), EnoughSpeech.Seconds())
	}
	if unity(parts) < oneVoice {
		return Profile{}, ErrTwoVoices
	}
	return e.embedder.Profile(all)
}

// unity divides parts into the two groups that are least alike, and returns their likeness.
func unity(parts []presence.Embedding) float64 {
	const seeds, rounds = 24, 3
	least := 1.0
	for seed := 0; seed < len(parts); seed += 1 + len(parts)/seeds {
		centres := [2]presence.Embedding{parts[seed], presence.Centre(parts...)}
		for range rounds {
			var groups [2][]presence.Embedding
			for _, part := range parts {
				side := 0
				if part.Similarity(centres[1]) > part.Similarity(centres[0]) {
					side = 1
				}
				groups[side] = append(groups[side], part)
			}
			smaller := min(len(groups[0]), len(groups[1]))
			if smaller == 0 {
				break
			}
			centres = [2]presence.Embedding{presence.Centre(groups[0]...), presence.Centre(groups[1]...)}
			least = min(least, centres[0].Similarity(centres[1])/(steadiness(len(groups[0]))*steadiness(len(groups[1]))))
		}
	}
	return least
}

// steadiness is how near the centre of n parts lies to the voice itself. Dividing by it
// makes the likeness of small groups comparable with that of large ones.
func steadiness(n int) float64 {
	const scatter = 0.7 // of one part about its voice
	return 1 / math.Sqrt(1+scatter/float64(n))
}
