// Package vad tells speech from other sound with Silero VAD.
package vad

import (
	"slices"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/model/onnx"
)

// Frame is the number of samples judged at a time: 32 ms.
const Frame = 512

const (
	overlap   = 64 // samples of the previous frame that the model sees again
	stateSize = 128
)

// A Detector is the loaded model. It is safe for concurrent use.
type Detector struct {
	session *onnx.Session
	silence *Stream // has heard only that, and is only forked
}

// Load reads the model.
func Load(lib *model.Library) (*Detector, error) {
	session, err := onnx.Load(lib, model.SpeechDetection, onnx.Options{
		Inputs:  []string{"input", "state", "sr"},
		Outputs: []string{"output", "stateN"},
	})
	if err != nil {
		return nil, err
	}
	d := &Detector{session: session}
	d.silence = d.NewStream()
	for range primeWith {
		if _, err := d.silence.Next(make([]float32, Frame)); err != nil {
			d.Close()
			return nil, err
		}
	}
	return d, nil
}

// Close frees the model.
func (d *Detector) Close() { d.session.Close() }

// A Stream judges the consecutive frames of one source.
type Stream struct {
	session *onnx.Session
	input   []float32
	state   onnx.Tensor
}

// NewStream starts from silence.
func (d *Detector) NewStream() *Stream {
	return &Stream{
		session: d.session,
		input:   make([]float32, overlap+Frame),
		state:   onnx.Floats(make([]float32, 2*stateSize), 2, 1, stateSize),
	}
}

// fork returns a stream that has heard the same as s.
func (s *Stream) fork() *Stream { return &Stream{s.session, slices.Clone(s.input), s.state} }

// Next returns the probability that the next Frame samples are speech.
func (s *Stream) Next(frame []float32) (float32, error) {
	copy(s.input, s.input[Frame:])
	copy(s.input[overlap:], frame)
	out, err := s.session.Run(onnx.Floats(s.input, 1, len(s.input)), s.state, onnx.Int64s([]int64{audio.Rate}))
	if err != nil {
		return 0, err
	}
	s.state = out[1]
	return out[0].Floats()[0], nil
}
