package ear

import (
	"context"

	"github.com/sotto/sotto/internal/ear/steer"
)

const (
	rereadTail    = 10 // frames; a last word fades under the other voice, and the ducking hides what is not of it
	longestReread = 6 * second
	duckKnee      = 4   // a frame with this share of the usual power is halved
	deepestDuck   = 0.1 // gain
)

// reread gives speech that stood out over other speech a second hearing, with the quieter voice ducked.
// The first reading stays unless it is no command, and the second is one that does not contradict it.
func (e *Ear) reread(c clip, first string, h Hints, beam int) (string, error) {
	if h.Grammar == nil || len(c) > longestReread || h.Grammar.Understands(first) || h.Grammar.Dictates(first) {
		return first, nil
	}
	h.overSpeech, h.Answers = true, nil
	second, err := e.recognise(context.Background(), c.ducked(), h, beam)
	if err != nil || !steer.MayReplace(first, second.Text, h.Name, h.Grammar) {
		return first, err
	}
	return second.Text, nil
}

// ducked turns down the frames that are well under the level of the speech.
func (c clip) ducked() clip {
	knee := c.speech().power() / duckKnee
	gain := func(i int) float64 {
		loudest := 0.0
		for _, f := range c.part(i-1, i+2) {
			loudest = max(loudest, f.power)
		}
		if loudest == 0 {
			return deepestDuck
		}
		return max(deepestDuck, loudest/(loudest+knee))
	}
	ducked := make(clip, len(c))
	for i, f := range c {
		from, to := (gain(i-1)+gain(i))/2, (gain(i)+gain(i+1))/2
		ducked[i] = frame{make([]float32, len(f.samples)), f.speech, f.power * from * to}
		for j, v := range f.samples {
			ducked[i].samples[j] = v * float32(from+(to-from)*float64(j)/float64(len(f.samples)))
		}
	}
	return ducked
}
