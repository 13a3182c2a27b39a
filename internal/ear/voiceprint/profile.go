package voiceprint

import (
	"math"
	"math/rand/v2"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/presence"
)

// A Profile is an enrolled voice. The zero Profile matches nothing.
type Profile struct {
	Centre presence.Embedding `json:"centre"`
}

// Score is the cosine between a voice and the profile.
func (p Profile) Score(voice presence.Embedding) float64 { return p.Centre.Similarity(voice) }

// Profile describes a voice as it will be met: in sentences and in single
// words, close by and across a noisy room. The voice as turns begin counts as much as two of those.
func (e *Embedder) Profile(speech []float32, opening presence.Embedding) (Profile, error) {
	centres := []presence.Embedding{opening, opening}
	for _, version := range [][]float32{speech, acrossARoom(speech)} {
		for _, size := range []int{audio.Rate, 3 * audio.Rate} {
			parts, err := e.Parts(version, size)
			if err != nil {
				return Profile{}, err
			}
			centres = append(centres, presence.Centre(parts...))
		}
	}
	return Profile{presence.Centre(centres...)}, nil
}

// The made-up room: its echoes are as loud as the direct sound, and its noise is 10 dB under both.
const (
	reverberation = audio.Rate * 4 / 10 // until echoes have fallen by 60 dB
	echoSpacing   = 16                  // one echo in each millisecond sounds as dense as a real room
	noiseShare    = 0.316
	noiseColour   = 0.8 // of each sample carries over to the next, which tilts the noise towards the bass
)

func acrossARoom(speech []float32) []float32 {
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // the same clips must give the same profile
	echoes := make([]float32, len(speech))
	for slot := echoSpacing; slot < min(reverberation, len(speech)-echoSpacing); slot += echoSpacing {
		delay := slot + random.IntN(echoSpacing)
		gain := float32(random.NormFloat64() * math.Pow(1e-3, float64(delay)/reverberation))
		for i, v := range speech[:len(speech)-delay] {
			echoes[delay+i] += gain * v
		}
	}
	noise := make([]float32, len(speech))
	for i := 1; i < len(noise); i++ {
		noise[i] = noiseColour*noise[i-1] + float32(random.NormFloat64())
	}
	return mix(mix(speech, echoes, 1), noise, noiseShare)
}

func mix(sound, other []float32, share float32) []float32 {
	mixed := loudness.Level(sound)
	for i, v := range loudness.Level(other) {
		mixed[i] += share * v
	}
	return mixed
}
