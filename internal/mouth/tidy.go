package mouth

import (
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

// tidy returns a copy of the model's sound at a steady loudness, without the silence around it.
func tidy(raw []float32, rate int) []float32 {
	var peak float32
	for _, sample := range raw {
		peak = max(peak, sample, -sample)
	}
	audible := func(sample float32) bool { return max(sample, -sample) > peak*audibleFrom }
	start, end := slices.IndexFunc(raw, audible), len(raw)
	if start < 0 {
		return nil
	}
	for !audible(raw[end-1]) {
		end--
	}
	sound := slices.Clone(raw[max(0, start-samplesIn(leadIn, rate)):min(len(raw), end+samplesIn(fadeOut, rate))])
	for i := range sound {
		sound[i] *= loudness / peak
	}
	return sound
}

func samplesIn(d time.Duration, rate int) int { return int(d * time.Duration(rate) / time.Second) }
