// Package voiceprint turns speech into embeddings with CAM++, and builds a voice's profile from them.
package voiceprint

import (
	"slices"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear/loudness"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/model/onnx"
	"github.com/sotto/sotto/presence"
)

const (
	shortest = audio.Rate / 10 // the model needs a few frames
	longest  = 8 * audio.Rate  // longer speech is embedded in parts, which bounds memory
)

// An Embedder is the loaded model. It is safe for concurrent use.
type Embedder struct{ session *onnx.Session }

// Load reads the model.
func Load(lib *model.Library) (*Embedder, error) {
	session, err := onnx.Load(lib, model.VoiceStamp, onnx.Options{Inputs: []string{"x"}, Outputs: []string{"embedding"}})
	if err != nil {
		return nil, err
	}
	return &Embedder{session}, nil
}

// Close frees the model.
func (e *Embedder) Close() { e.session.Close() }

// Embed returns the voice in speech of any length and level. Under 0.1 s gives nil, which matches nothing.
func (e *Embedder) Embed(speech []float32) (presence.Embedding, error) {
	if len(speech) < shortest {
		return nil, nil
	}
	parts, err := e.Parts(speech, longest)
	return presence.Centre(parts...), err
}

// Parts cuts speech into equal parts of about size samples, and embeds each.
func (e *Embedder) Parts(speech []float32, size int) (parts []presence.Embedding, err error) {
	count := max(1, (len(speech)+size/2)/size)
	for part := range slices.Chunk(speech, (len(speech)+count-1)/count) {
		embedding, err := e.run(loudness.Level(part))
		if err != nil {
			return nil, err
		}
		parts = append(parts, embedding)
	}
	return parts, nil
}

func (e *Embedder) run(samples []float32) (presence.Embedding, error) {
	features, frames := audio.Fbank(samples)
	out, err := e.session.Run(onnx.Floats(features, 1, frames, audio.Bands))
	if err != nil {
		return nil, err
	}
	return presence.Unit(out[0].Floats()), nil
}
