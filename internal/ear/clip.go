package ear

import (
	"math"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/internal/ear/vad"
)

// Probabilities of speech.
const (
	voicedAbove = 0.35
	clearAbove  = 0.8 // clatter reaches the first, but not this
)

// Positions and lengths in a clip are counted in frames.
const (
	frameTime = vad.Frame * time.Second / audio.Rate
	second    = int(time.Second / frameTime)
	leadIn    = second * 7 / 10 // kept before speech, since the detector is late on a soft start
	fringe    = 2               // frames beside speech that still carry the voice
)

// A frame is 32 ms of sound.
type frame struct {
	samples []float32
	speech  float32 // probability
	power   float64
}

func (f frame) voiced() bool { return f.speech > voicedAbove }

// A clip is consecutive frames.
type clip []frame

// detect levels a recording and finds the speech in it.
func (e *Ear) detect(samples []float32) (c clip, err error) {
	stream := e.detector.NewStream()
	padded := append(loudness.Level(samples), make([]float32, vad.Frame-1-(len(samples)+vad.Frame-1)%vad.Frame)...)
	for chunk := range slices.Chunk(padded, vad.Frame) {
		speech, err := stream.Next(chunk)
		if err != nil {
			return nil, err
		}
		c = append(c, frame{chunk, speech, loudness.Power(chunk)})
	}
	if c.voiced() == 0 {
		return nil, ErrSilent
	}
	return c, nil
}

func (c clip) duration() time.Duration { return time.Duration(len(c)) * frameTime }

// part is c[from:to], as far as c reaches.
func (c clip) part(from, to int) clip {
	to = max(0, min(to, len(c)))
	return c[max(0, min(from, to)):to]
}

func (c clip) samples() []float32 {
	samples := make([]float32, 0, len(c)*vad.Frame)
	for _, f := range c {
		samples = append(samples, f.samples...)
	}
	return samples
}

// softened is the samples, with any bang before the speech brought down to the level of the speech.
// A lull must lie between the two, or the bang may be a first word that the detector missed.
func (c clip) softened() []float32 {
	const lull, bangOver = 6, 10 // frames; times the power of speech
	samples := c.samples()
	end := slices.IndexFunc(c, func(f frame) bool { return f.speech > clearAbove })
	usual, loudest := c.part(end, len(c)).speech().power(), 0.0
	for end > 0 && c.part(end-lull, end).power() > usual/bangOver {
		end--
	}
	lead := c.part(0, end-lull/2)
	for _, f := range lead {
		loudest = max(loudest, f.power)
	}
	if loudest > bangOver*usual {
		gain := float32(math.Sqrt(usual / loudest))
		for i := range len(lead) * vad.Frame {
			samples[i] *= gain
		}
	}
	return samples
}

// voiced counts the frames of speech.
func (c clip) voiced() (n int) {
	for _, f := range c {
		if f.voiced() {
			n++
		}
	}
	return n
}

// clear reports whether the detector was ever sure.
func (c clip) clear() bool {
	return slices.ContainsFunc(c, func(f frame) bool { return f.speech > clearAbove })
}

// span returns where speech begins and ends.
func (c clip) span() (from, to int) {
	for to = len(c); to > 0 && !c[to-1].voiced(); {
		to--
	}
	return max(0, slices.IndexFunc(c, frame.voiced)), to
}

// speech leaves out the pauses.
func (c clip) speech() (speech clip) {
	for i, f := range c {
		if c.part(i-fringe, i+fringe+1).voiced() > 0 {
			speech = append(speech, f)
		}
	}
	return speech
}

// onset is the sound just before speech. It holds the soft start that the detector misses, and gives
// the voice model a background to set a short utterance against. Digital silence is no sound.
func (c clip) onset() clip {
	from, to := c.span()
	if to == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.part(from-leadIn, from-fringe)), func(f frame) bool { return f.power == 0 })
}

// power is the mean over the frames.
func (c clip) power() (power float64) {
	for _, f := range c {
		power += f.power / float64(len(c))
	}
	return power
}

// breakIn returns the best place between from and to for a cut: the middle of the
// longest pause or, if there is none, the quietest moment.
func (c clip) breakIn(from, to int) int {
	best, longest, pause := from, 0, 0
	for i := from; i < to; i++ {
		if pause++; c[i].voiced() {
			pause = 0
		}
		if pause > longest {
			best, longest = i-pause/2, pause
		} else if longest == 0 && c.part(i-2, i+2).power() < c.part(best-2, best+2).power() {
			best = i
		}
	}
	return best
}
