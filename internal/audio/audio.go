// Package audio reads and writes sound files and computes the features that the models take.
// Sound is []float32 everywhere: mono, between -1 and 1, at Rate unless a rate goes with it.
package audio

import (
	"fmt"
	"math"
	"time"

	resampler "github.com/tphakala/go-audio-resampler"
)

// Rate is the number of samples a second that every model of the ear expects.
const Rate = 16000

const samplePeriod = time.Second / Rate

// Duration is how long n samples last.
func Duration(n int) time.Duration { return time.Duration(n) * samplePeriod }

// Samples is how many whole samples fit in d.
func Samples(d time.Duration) int { return int(d / samplePeriod) }

// Resample converts a whole clip to another rate, keeping its duration. At an equal rate it returns samples itself.
// The rates must be within a factor of 256, as those of all files and voices that load are.
func Resample(samples []float32, from, to int) []float32 {
	if from == to || len(samples) == 0 {
		return samples
	}
	converted, err := resample(samples, float64(from), float64(to))
	if err != nil {
		panic(fmt.Sprintf("audio: resample from %d to %d Hz: %v", from, to, err))
	}
	out := make([]float32, int64(len(samples))*int64(to)/int64(from))
	copy(out, converted)
	return out
}

func resample(samples []float32, from, to float64) ([]float32, error) {
	engine, err := resampler.NewEngineFloat32(from, to, resampler.QualityMedium)
	if err != nil {
		return nil, err
	}
	// The output starts half a filter into the input, so silence goes first. Latency is that filter, rounded up.
	lead := math.Round((float64(engine.Latency()) - 0.5) / 2 * from / to)
	body, err := engine.Process(append(make([]float32, int(lead)), samples...))
	if err != nil {
		return nil, err
	}
	tail, err := engine.Flush()
	return append(body, tail...), err
}
