package audio

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
)

// WhisperFrames is the number of frames that WhisperMel returns: 8 s of sound.
const WhisperFrames = 800

const (
	whisperSamples = WhisperFrames * frameHop
	whisperRange   = 8 // decades of energy kept below the loudest
)

var whisperBank = sync.OnceValue(func() *melBank {
	layout := melLayout{
		fftSize: frameLength,
		window:  func(i float64) float64 { return hann(i, frameLength) },
		axis:    func(hz float64) float64 { return hz },
		peak:    func(width float64) float64 { return 2 / width },
	}
	// Slaney's scale: linear up to mel 15, which is 1 kHz, and logarithmic from there.
	const kneeMel, kneeHz = 15, 1000
	step := math.Log(6.4) / 27
	for i, mel := range floats.Span(layout.edges[:], 0, kneeMel+math.Log(Rate/2/kneeHz)/step) {
		layout.edges[i] = min(mel, kneeMel) * kneeHz / kneeMel * math.Exp(step*max(mel-kneeMel, 0))
	}
	return newMelBank(layout)
})

// WhisperMel computes the input of Smart Turn, as [Bands][WhisperFrames]: Whisper's log mel spectrogram
// of the last 8 s, padded at the front and brought to zero mean and unit variance.
func WhisperMel(samples []float32) []float32 {
	samples = samples[max(0, len(samples)-whisperSamples):]
	padding := whisperSamples - len(samples)
	signal := standardised(samples, padding)
	features := make([]float32, Bands*WhisperFrames)
	var levels [Bands]float64
	for f := range WhisperFrames {
		// Most of a short turn is padding, whose frames are all the same.
		if start := f * frameHop; f == 0 || start+frameLength/2 >= padding {
			levels = whisperBank().energies((*[frameLength]float64)(signal[start:]))
			for b, energy := range levels {
				levels[b] = math.Log10(max(energy, 1e-10))
			}
		}
		for b, level := range levels {
			features[b*WhisperFrames+f] = float32(level)
		}
	}
	floor := slices.Max(features) - whisperRange
	for i, level := range features {
		features[i] = (max(level, floor) + 4) / 4
	}
	return features
}

// standardised also mirrors half a frame at each end, so that frames are centred on their time.
func standardised(samples []float32, padding int) []float64 {
	const margin = frameLength / 2
	signal := make([]float64, whisperSamples+2*margin)
	body := signal[margin : margin+whisperSamples]
	for i, sample := range samples {
		body[padding+i] = float64(sample)
	}
	floats.AddConst(-floats.Sum(body)/whisperSamples, body)
	floats.Scale(1/math.Sqrt(floats.Dot(body, body)/whisperSamples+1e-7), body)
	for i := 1; i <= margin; i++ {
		signal[margin-i] = body[i]
		signal[margin+whisperSamples-1+i] = body[whisperSamples-1-i]
	}
	return signal
}
