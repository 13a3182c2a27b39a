// Package loudness measures sound and brings it to the level that the models work best at.
package loudness

import "math"

const (
	target  = 0.06 // root mean square, about that of an audiobook
	maxGain = 300  // more would raise the last bit of a silent recording to a hiss
)

// Power is the mean square of the samples about their mean.
func Power(samples []float32) float64 {
	_, power := moments(samples)
	return power
}

// Level returns a copy of samples at the standard level, without any constant offset.
func Level(samples []float32) []float32 {
	mean, power := moments(samples)
	gain := min(maxGain, target/math.Sqrt(power))
	levelled := make([]float32, len(samples))
	for i, v := range samples {
		levelled[i] = float32((float64(v) - mean) * gain)
	}
	return levelled
}

func moments(samples []float32) (mean, power float64) {
	for _, v := range samples {
		mean += float64(v)
		power += float64(v) * float64(v)
	}
	n := float64(max(1, len(samples)))
	return mean / n, max(0, power/n-mean*mean/n/n)
}
