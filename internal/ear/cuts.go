package ear

import (
	"time"

	"github.com/sotto/sotto/presence"
)

// A LengthCut holds the cuts for one length of speech.
type LengthCut struct {
	Speech time.Duration `json:"speech"`
	presence.Cuts
}

// LengthCuts holds cuts for several lengths of speech, shortest first.
type LengthCuts []LengthCut

// ShippedCuts returns the cuts in force until a household calibrates its own.
// TestVoiceAccuracy derives them.
func ShippedCuts() LengthCuts {
	return LengthCuts{
		{500 * time.Millisecond, presence.Cuts{Accept: 0.479, Reject: 0.115}},
		{time.Second, presence.Cuts{Accept: 0.496, Reject: 0.274}},
		{2 * time.Second, presence.Cuts{Accept: 0.516, Reject: 0.316}},
		{4 * time.Second, presence.Cuts{Accept: 0.53, Reject: 0.33}},
	}
}

// At returns the cuts for a length of speech, on a straight line between the nearest two.
func (l LengthCuts) At(speech time.Duration) presence.Cuts {
	if len(l) == 0 {
		l = ShippedCuts()
	}
	below := l[0]
	for _, above := range l[1:] {
		if speech <= below.Speech {
			break
		}
		if speech < above.Speech {
			share := float64(speech-below.Speech) / float64(above.Speech-below.Speech)
			return presence.Cuts{
				Accept: below.Accept + share*(above.Accept-below.Accept),
				Reject: below.Reject + share*(above.Reject-below.Reject),
			}
		}
		below = above
	}
	return below.Cuts
}

// Excerpts returns the voice in up to most consecutive stretches of a recording's speech, each
// of the given length. Their scores against a Profile are what presence.Calibrate takes.
func (e *Ear) Excerpts(samples []float32, length time.Duration, most int) (voices []Voice, err error) {
	c, err := e.toStamp(samples)
	if err != nil {
		return nil, err
	}
	speech := c.speech()
	for size := max(1, int(length.Round(frameTime)/frameTime)); len(speech) >= size && len(voices) < most; speech = speech[size:] {
		voice, err := e.voiceOf(speech[:size])
		if err != nil {
			return nil, err
		}
		voices = append(voices, voice)
	}
	return voices, nil
}
