package audio

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"
)

const (
	preEmphasis = 0.97
	energyFloor = 0x1p-23 // Kaldi's: the epsilon of a float32
)

var kaldiBank = sync.OnceValue(func() *melBank {
	layout := melLayout{
		fftSize: 512,
		window:  func(i float64) float64 { return math.Pow(hann(i, frameLength-1), 0.85) }, // Povey's
		axis:    func(hz float64) float64 { return 1127 * math.Log1p(hz/700) },
		peak:    func(float64) float64 { return 1 },
	}
	floats.Span(layout.edges[:], layout.axis(20), layout.axis(Rate/2))
	return newMelBank(layout)
})

// Fbank computes the input of CAM++, as [frames][Bands]: Kaldi's log mel energies, less each band's mean over the clip.
// A clip under 25 ms has no frames.
func Fbank(samples []float32) (features []float32, frames int) {
	features, frames = logEnergies(samples)
	var sums [Bands]float64
	for i, value := range features {
		sums[i%Bands] += float64(value)
	}
	for i := range features {
		features[i] -= float32(sums[i%Bands] / float64(frames))
	}
	return features, frames
}

func logEnergies(samples []float32) (features []float32, frames int) {
	frames = max(0, (len(samples)-frameLength+frameHop)/frameHop)
	features = make([]float32, 0, frames*Bands)
	var frame [frameLength]float64
	for f := range frames {
		for i := range frame {
			frame[i] = float64(samples[f*frameHop+i])
		}
		floats.AddConst(-floats.Sum(frame[:])/frameLength, frame[:])
		for i := frameLength - 1; i >= 0; i-- {
			frame[i] -= preEmphasis * frame[max(i-1, 0)]
		}
		for _, energy := range kaldiBank().energies(&frame) {
			features = append(features, float32(math.Log(max(energy, energyFloor))))
		}
	}
	return features, frames
}
