package ear

import (
	"errors"
	"fmt"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/presence"
)

// Why an enrolment is refused.
var (
	ErrTooLittleSpeech = errors.New("too little speech")
	ErrTwoVoices       = errors.New("the recordings hold two voices or more: record one person alone")
)

// EnoughSpeech is the least that an enrolment needs, pauses aside.
const EnoughSpeech = 3500 * time.Millisecond

const enrolmentPart = audio.Rate * 3 / 2

// Enrol builds a profile from recordings of one person.
func (e *Ear) Enrol(clips ...[]float32) (Profile, error) {
	var all []float32
	var parts, wholes []presence.Embedding
	for i, samples := range clips {
		c, err := e.toStamp(samples)
		if errors.Is(err, ErrSilent) {
			return Profile{}, fmt.Errorf("recording %d: %w", i+1, err)
		} else if err != nil {
			return Profile{}, err
		}
		speech := c.speech()
		start, _ := c.span()
		whole, err := e.voiceOf(c.part(0, start+3*second))
		if err != nil {
			return Profile{}, err
		}
		wholes = append(wholes, whole.Embedding)
		levelled := loudness.Level(speech.samples())
		all = append(all, levelled...)
		if len(speech) < second {
			continue // one word says too little about a voice to accuse it
		}
		more, err := e.embedder.Parts(levelled, enrolmentPart)
		if err != nil {
			return Profile{}, err
		}
		parts = append(parts, more...)
	}
	if length := audio.Duration(len(all)); length < EnoughSpeech {
		return Profile{}, fmt.Errorf("%w: %.1f s, and a voice needs %.1f s or more", ErrTooLittleSpeech, length.Seconds(), EnoughSpeech.Seconds())
	}
	if twoVoices(parts) {
		return Profile{}, ErrTwoVoices
	}
	return e.embedder.Profile(all, presence.Centre(wholes...))
}

// twoVoices reports whether parts fall into two groups, each far more like itself than like the other.
func twoVoices(parts []presence.Embedding) bool {
	const seeds, rounds = 24, 3
	for seed := 0; seed < len(parts); seed += 1 + len(parts)/seeds {
		centres := [2]presence.Embedding{parts[seed], presence.Centre(parts...)}
		for range rounds {
			var groups [2][]presence.Embedding
			for _, part := range parts {
				side := 0
				if part.Similarity(centres[1]) > part.Similarity(centres[0]) {
					side = 1
				}
				groups[side] = append(groups[side], part)
			}
			if apart(groups[0], groups[1]) {
				return true
			}
			centres = [2]presence.Embedding{presence.Centre(groups[0]...), presence.Centre(groups[1]...)}
		}
	}
	return false
}

// apart judges two groups by their own scatter, since short commands vary far more than read speech.
func apart(a, b []presence.Embedding) bool {
	const gap, gapForOne = 0.28, 0.45 // a lone part may just be odd
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) == 0 || len(b) < 2 {
		return false
	}
	between := likeness(a, b)
	if len(a) == 1 {
		return within(b)-between > gapForOne && between < 0.2
	}
	inside := (within(a) + within(b)) / 2
	return inside-between > gap && between < inside/2
}

// likeness is the mean cosine between the parts of a and those of b.
func likeness(a, b []presence.Embedding) float64 {
	centre := presence.Centre(b...)
	along := func(parts []presence.Embedding) (mean float64) {
		for _, part := range parts {
			mean += part.Similarity(centre) / float64(len(parts))
		}
		return mean
	}
	return along(a) * along(b)
}

// within is the mean cosine between different parts of a group.
func within(group []presence.Embedding) float64 {
	n := float64(len(group))
	return (n*likeness(group, group) - 1) / (n - 1)
}
