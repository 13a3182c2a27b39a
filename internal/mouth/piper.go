package mouth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/model/onnx"
)

const (
	// The vocoder takes most of the time, and looks only this many frames to each side, so it can work a stretch at a time.
	vocoderWeight = "dec.conv_pre.weight"
	vocoderReach  = 10
	// Frames in a stretch, each of about 12 ms. A stretch plays for longer than the next, twice as long, takes to make.
	shortStretch, longStretch = 12, 384
)

// A piper is a Piper model: phonemes to frames, and frames to sound.
type piper struct {
	encoder, vocoder *onnx.Session
	config           piperConfig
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
	encoder, vocoder, err := onnx.LoadHalves(lib, weights, onnx.Options{
		Threads: 2,
		Inputs:  []string{"input", "input_lengths", "scales"},
		Outputs: []string{"output"},
	}, vocoderWeight)
	if err != nil {
		return nil, err
	}
	return &piper{encoder, vocoder, config}, nil
}

func (p *piper) close() {
	p.encoder.Close()
	p.vocoder.Close()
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

// say hands over the model's own sound, beginning with a stretch of so many frames.
func (p *piper) say(ctx context.Context, phonemes string, stretch int, emit func([]float32)) error {
	ids := p.config.ids(phonemes)
	// The graph draws its noise unseeded. Without any, it gives its likeliest reading, the same each time.
	const soundNoise, timingNoise = 0, 0
	outputs, err := p.encoder.Until(ctx).Run(
		onnx.Int64s(ids, 1, len(ids)),
		onnx.Int64s([]int64{int64(len(ids))}, 1),
		onnx.Floats([]float32{soundNoise, p.config.Inference.LengthScale, timingNoise}, 3),
	)
	if err != nil {
		return err
	}
	frames := outputs[0]
	for from, count := 0, frames.Shape()[2]; from < count; stretch = min(2*stretch, longStretch) {
		to := min(from+stretch, count)
		sound, err := p.vocode(ctx, frames, from, to)
		if err != nil {
			return err
		}
		emit(sound)
		from = to
	}
	return nil
}

func (p *piper) vocode(ctx context.Context, frames onnx.Tensor, from, to int) ([]float32, error) {
	channels, count := frames.Shape()[1], frames.Shape()[2]
	first, last := max(0, from-vocoderReach), min(count, to+vocoderReach)
	window := make([]float32, 0, channels*(last-first))
	for channel := range slices.Chunk(frames.Floats(), count) {
		window = append(window, channel[first:last]...)
	}
	outputs, err := p.vocoder.Until(ctx).Run(onnx.Floats(window, 1, channels, last-first))
	if err != nil {
		return nil, err
	}
	sound := outputs[0].Floats()
	each := len(sound) / (last - first)
	return sound[(from-first)*each : (to-first)*each], nil
}
