// Package encode writes speech in the formats of OpenAI's API. All but plain WAV and PCM need ffmpeg.
package encode

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"strconv"

	"github.com/sotto/sotto/internal/audio"
)

// Rate is that of every format. Bare PCM has no header to say so.
const Rate = 24000

// ErrNoFFmpeg means that ffmpeg is not installed.
var ErrNoFFmpeg = errors.New("this needs ffmpeg: install it, or ask for wav or pcm at speed 1")

// A Format is a kind of sound file.
type Format struct {
	MediaType string
	ffmpeg    []string
}

// Formats are by their name in the API.
var Formats = map[string]Format{
	"pcm":  {"audio/pcm", nil},
	"wav":  {"audio/wav", nil},
	"mp3":  {"audio/mpeg", []string{"-b:a", "64k", "-f", "mp3"}},
	"opus": {"audio/ogg", []string{"-f", "opus"}},
	"aac":  {"audio/aac", []string{"-f", "adts"}},
	"flac": {"audio/flac", []string{"-sample_fmt", "s16", "-f", "flac"}},
}

// Encode writes samples at a speed from 0.25 to 4, keeping their pitch.
func (f Format) Encode(ctx context.Context, samples []float32, rate int, speed float64) ([]byte, error) {
	samples = audio.Resample(samples, rate, Rate)
	if speed != 1 {
		raw, err := ffmpeg(ctx, samples, "-af", fmt.Sprintf("atempo=%f,atempo=%[1]f", math.Sqrt(speed)), "-f", "f32le") // one stage goes down to 0.5 only
		if err != nil {
			return nil, err
		}
		samples = make([]float32, len(raw)/4)
		if _, err := binary.Decode(raw, binary.LittleEndian, samples); err != nil {
			return nil, err
		}
	}
	if f.ffmpeg != nil {
		return ffmpeg(ctx, samples, f.ffmpeg...)
	}
	var wav bytes.Buffer
	if err := audio.WriteWAV(&wav, samples, Rate); err != nil {
		return nil, err
	}
	if f.MediaType == Formats["pcm"].MediaType {
		wav.Next(wav.Len() - 2*len(samples))
	}
	return wav.Bytes(), nil
}

func ffmpeg(ctx context.Context, samples []float32, output ...string) ([]byte, error) {
	raw, err := binary.Append(nil, binary.LittleEndian, samples)
	if err != nil {
		return nil, err
	}
	input := []string{"-v", "error", "-f", "f32le", "-ar", strconv.Itoa(Rate), "-ac", "1", "-i", "pipe:0"}
	command := exec.CommandContext(ctx, "ffmpeg", append(append(input, output...), "pipe:1")...)
	var complaint bytes.Buffer
	command.Stdin, command.Stderr = bytes.NewReader(raw), &complaint
	file, err := command.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, ErrNoFFmpeg
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, fmt.Errorf("ffmpeg: %w: %.200s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	return file, nil
}
