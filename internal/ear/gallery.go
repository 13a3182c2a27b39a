package ear

import (
	"slices"
	"time"

	"github.com/sotto/sotto/internal/ear/voiceprint"
	"github.com/sotto/sotto/presence"
)

// A Profile is an enrolled voice. It can be stored as JSON.
type Profile = voiceprint.Profile

// A Gallery holds the voices that the ear knows.
type Gallery struct {
	Members map[string]Profile
	Own     Profile    // the assistant's voice
	Cuts    LengthCuts // when empty, the shipped ones
}

// A Voice is the sound of a speaker, without the words.
type Voice struct {
	Embedding presence.Embedding
	Speech    time.Duration // how much speech it rests on
}

// Stamp says whose voice is in a recording.
func (e *Ear) Stamp(samples []float32, g Gallery) (presence.Stamp, error) {
	voice, err := e.Voice(samples)
	if err != nil {
		return presence.Stamp{}, err
	}
	return g.Stamp(voice), nil
}

// Voice returns the voice in a recording.
func (e *Ear) Voice(samples []float32) (Voice, error) {
	c, err := e.toStamp(samples)
	if err != nil {
		return Voice{}, err
	}
	return e.voiceOf(c)
}

func (e *Ear) toStamp(samples []float32) (clip, error) {
	if !e.CanStamp() {
		return nil, e.noEmbedder
	}
	return e.detect(samples)
}

func (e *Ear) voiceOf(c clip) (Voice, error) {
	if !e.CanStamp() {
		return Voice{}, nil
	}
	speech := c.speech()
	embedding, err := e.embedder.Embed(slices.Concat(c.onset(), speech).samples())
	return Voice{embedding, speech.duration()}, err
}

// Stamp says which member a voice fits best, and how well.
func (g Gallery) Stamp(v Voice) presence.Stamp {
	scores := map[string]float64{}
	for name, profile := range g.Members {
		if len(v.Embedding) > 0 && len(profile.Centre) > 0 {
			scores[name] = profile.Score(v.Embedding)
		}
	}
	stamp := presence.Match(scores, g.Cuts.At(v.Speech))
	stamp.Speech = v.Speech
	return stamp
}

// attribute stamps a turn. While the assistant is talking, a loose likeness to its voice is enough to be its echo.
func (g Gallery) attribute(v Voice, echoLikely bool) (stamp presence.Stamp, own bool) {
	stamp, cuts, score := g.Stamp(v), g.Cuts.At(v.Speech), g.Own.Score(v.Embedding)
	cut := cuts.Accept
	if echoLikely {
		cut = (cuts.Accept + cuts.Reject) / 2
	}
	if own = score >= cut && score > stamp.Score; own {
		stamp.Band = presence.Reject
	}
	return stamp, own
}
