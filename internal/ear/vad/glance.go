package vad

import (
	"math"
	"slices"
)

// What the model remembers of a knock, or of a noisy room, can make it deaf to a short word from
// across that room. It is keenest on a sound that follows silence, so each new sound is also shown to it that way.
const (
	primeWith   = 8   // frames of silence
	remembered  = 16  // frames, of which the quietest is the background
	onsetOver   = 8   // times the power of a moment before: 9 dB
	onsetsApart = 8   // frames
	glanceFor   = 48  // frames
	heardOver   = 3   // times the power of the background
	heardWithin = 100 // and no further than this under the sound's loudest frame
	shrill      = 0.5 // share of high power above which a sound is clatter rather than a vowel
	glanceLevel = 0.15
	glanceGain  = 20

	sureAbove = 0.95 // speech that the model follows by itself
	sureAfter = 3    // for this many frames on end
	sureFor   = 24   // needs no glance for this many more

	// A glance is never sure, so that the words must bear it out.
	glanceAtMost = 0.75
)

// A glancer gives a second opinion on sounds that rise out of the background.
type glancer struct {
	silence *Stream // has heard only that
	stream  *Stream // nil between sounds
	recent  []float32
	powers  []float64

	age, followed, sure int
	background, peak    float64
}

// next returns the probability of speech in a frame, given what a steady stream made of it, and rests when that does.
func (g *glancer) next(frame []float32, power [2]float64, steady float32, resting bool) (float32, error) {
	g.recent = append(slices.Delete(g.recent, 0, max(0, len(g.recent)-(catchUp-1)*Frame)), frame...)
	g.powers = append(slices.Delete(g.powers, 0, max(0, len(g.powers)-remembered+1)), max(inaudible, power[0]))
	g.age, g.sure = g.age+1, max(0, g.sure-1)
	if g.followed++; steady <= sureAbove {
		g.followed = 0
	} else if g.followed >= sureAfter {
		g.sure = sureFor
	}
	idle := resting || g.sure > 0
	if idle || g.age > glanceFor {
		g.stream = nil
	}
	vowel, unheard := power[1] < shrill*power[0], frame
	rises := power[0] > onsetOver*slices.Min(g.powers[max(0, len(g.powers)-catchUp):])
	if rises && vowel && !idle && (g.stream == nil || g.age > onsetsApart) {
		g.stream, g.age, g.background, g.peak = g.silence.fork(), 0, slices.Min(g.powers), 0
		unheard = g.recent
	}
	if g.stream == nil {
		return steady, nil
	}
	g.peak = max(g.peak, power[0])
	speech, err := g.hear(unheard)
	if !vowel || power[0] < max(heardOver*g.background, g.peak/heardWithin) {
		return steady, err
	}
	return max(steady, min(glanceAtMost, speech)), err
}

// hear raises quiet sound to a level that the model hears well, and returns its opinion of the last frame.
func (g *glancer) hear(samples []float32) (speech float32, err error) {
	gain, louder := float32(max(1, min(glanceGain, glanceLevel/math.Sqrt(g.peak)))), make([]float32, Frame)
	for frame := range slices.Chunk(samples, Frame) {
		for i, v := range frame {
			louder[i] = v * gain
		}
		if speech, err = g.stream.Next(louder); err != nil {
			break
		}
	}
	return speech, err
}
