package mouth

import "math"

// chime is two falling notes that have died away before the words begin.
func chime(rate int) []float32 {
	const seconds, apart, loudness = 0.8, 0.2, 0.3
	sound := make([]float32, int(seconds*float64(rate)))
	for note, hertz := range []float64{1047, 784} {
		start := int(float64(note) * apart * float64(rate))
		for i := range sound[start:] {
			t := float64(i) / float64(rate)
			envelope := min(1, t/0.005) * math.Exp(-9*t)
			sound[start+i] += float32(loudness * envelope * math.Sin(2*math.Pi*hertz*t))
		}
	}
	return sound
}
