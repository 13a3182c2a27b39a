package mouth

import (
	"math"
	"slices"
	"time"
)

const (
	loudness = 0.8 // of the loudest sample
	// Of the peak. It is low enough to keep an opening f or h.
	audibleFrom = 0.01

	leadIn  = 10 * time.Millisecond
	fadeOut = 40 * time.Millisecond
)

// A tidier brings the model's sound to a steady loudness as it arrives, without the silence around it.
type tidier struct {
	peak  float32 // the model's, known or expected
	rate  int
	quiet []float32 // held until more sound follows
	begun bool
}

func peakOf(raw []float32) (peak float32) {
	for _, sample := range raw {
		peak = max(peak, sample, -sample)
	}
	return peak
}

// add returns what can now be played, which is the caller's to keep.
func (t *tidier) add(raw []float32) []float32 {
	audible := func(sample float32) bool { return max(sample, -sample) > t.peak*audibleFrom }
	t.quiet = append(t.quiet, raw...)
	start, end := slices.IndexFunc(t.quiet, audible), len(t.quiet)
	if start < 0 {
		return nil
	}
	for !audible(t.quiet[end-1]) {
		end--
	}
	if start = max(0, start-samplesIn(leadIn, t.rate)); t.begun {
		start = 0
	}
	sound := t.scale(t.quiet[start:end:end])
	t.quiet, t.begun = t.quiet[end:], true
	return sound
}

// end returns the last of the sound and a pause, or nothing if there was no sound.
func (t *tidier) end(pause time.Duration) []float32 {
	if !t.begun {
		return nil
	}
	fade := t.scale(t.quiet[:min(len(t.quiet), samplesIn(fadeOut, t.rate))])
	return append(fade, make([]float32, samplesIn(pause, t.rate))...)
}

// scale rounds off what is louder than expected, so that it does not clip.
func (t *tidier) scale(sound []float32) []float32 {
	for i, sample := range sound {
		sound[i] *= loudness / t.peak
		if max(sample, -sample) > t.peak {
			over := math.Abs(float64(sound[i])) - loudness
			sound[i] = float32(math.Copysign(loudness+(1-loudness)*math.Tanh(over/(1-loudness)), float64(sample)))
		}
	}
	return sound
}

func samplesIn(d time.Duration, rate int) int { return int(d * time.Duration(rate) / time.Second) }
