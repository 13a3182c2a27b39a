// Package endturn judges from the sound of speech whether the speaker has finished, with Smart Turn.
package endturn

import (
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/model/onnx"
)

// A Judge is the loaded model. It is safe for concurrent use.
type Judge struct{ session *onnx.Session }

// Load reads the model.
func Load(lib *model.Library) (*Judge, error) {
	session, err := onnx.Load(lib, model.EndOfTurn, onnx.Options{Inputs: []string{"input_features"}, Outputs: []string{"logits"}})
	if err != nil {
		return nil, err
	}
	return &Judge{session}, nil
}

// Close frees the model.
func (j *Judge) Close() { j.session.Close() }

// Finished returns the probability that the turn in samples is over. Only the last 8 s count.
func (j *Judge) Finished(samples []float32) (float64, error) {
	features := audio.WhisperMel(samples)
	out, err := j.session.Run(onnx.Floats(features, 1, audio.Bands, len(features)/audio.Bands))
	if err != nil {
		return 0, err
	}
	return float64(out[0].Floats()[0]), nil
}
