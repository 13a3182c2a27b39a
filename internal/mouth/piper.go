package mouth

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"golang.org/x/text/unicode/norm"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/model/onnx"
)

// A piper is a Piper model: phonemes in, sound out.
type piper struct {
	session *onnx.Session
	config  piperConfig
}

// piperConfig is what matters of the JSON file that comes with a voice.
type piperConfig struct {
	Audio struct {
		SampleRate int `json:"sample_rate"`
	} `json:"audio"`
	Espeak struct {
		Voice string `json:"voice"`
	} `json:"espeak"`
	Inference struct {
		LengthScale float32 `json:"length_scale"`
	} `json:"inference"`
	PhonemeType string             `json:"phoneme_type"`
	PhonemeIDs  map[string][]int64 `json:"phoneme_id_map"`
	Speakers    int                `json:"num_speakers"`
}

// The symbols that open a piece, follow each phoneme and close it.
const opening, padding, closing = "^", "_", "$"

func loadPiper(lib *model.Library, name string) (*piper, error) {
	weights, configFile, err := model.Voice(name)
	if err != nil {
		return nil, err
	}
	path, err := lib.Path(configFile)
	if err != nil {
		return nil, err
	}
	config, err := readPiperConfig(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	session, err := onnx.Load(lib, weights, onnx.Options{
		Threads: 2,
		Inputs:  []string{"input", "input_lengths", "scales"},
		Outputs: []string{"output"},
	})
	if err != nil {
		return nil, err
	}
	return &piper{session, config}, nil
}

func readPiperConfig(path string) (config piperConfig, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return config, err
	}
	config.PhonemeType, config.Inference.LengthScale = "espeak", 1
	if err := json.Unmarshal(data, &config); err != nil {
		return config, fmt.Errorf("the description of the voice is %w: %w", model.ErrDamaged, err)
	}
	switch rate := config.Audio.SampleRate; {
	case rate < 8000 || rate > 96000 || len(config.PhonemeIDs[padding]) == 0:
		return config, errors.New("this does not describe a Piper voice: its sample rate or phonemes are missing")
	case config.PhonemeType != "espeak" || config.Speakers > 1:
		return config, errors.New("only Piper voices with one speaker and espeak-ng's phonemes are supported")
	}
	return config, nil
}

// ids skips the symbols that the voice does not know.
func (c piperConfig) ids(phonemes string) []int64 {
	var ids []int64
	for _, symbol := range opening + norm.NFD.String(phonemes) {
		if known := c.PhonemeIDs[string(symbol)]; len(known) > 0 {
			ids = append(append(ids, known...), c.PhonemeIDs[padding]...)
		}
	}
	return append(ids, c.PhonemeIDs[closing]...)
}

func (p *piper) say(phonemes string) ([]float32, error) {
	ids := p.config.ids(phonemes)
	// The graph draws its noise unseeded. Without any, it gives its likeliest reading, the same each time.
	const soundNoise, timingNoise = 0, 0
	outputs, err := p.session.Run(
		onnx.Int64s(ids, 1, len(ids)),
		onnx.Int64s([]int64{int64(len(ids))}, 1),
		onnx.Floats([]float32{soundNoise, p.config.Inference.LengthScale, timingNoise}, 3),
	)
	if err != nil {
		return nil, err
	}
	return tidy(outputs[0].Floats(), p.config.Audio.SampleRate), nil
}
