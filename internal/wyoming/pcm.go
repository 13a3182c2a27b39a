package wyoming

import (
	"encoding/binary"
	"errors"
	"fmt"

	resampler "github.com/tphakala/go-audio-resampler"

	"github.com/sotto/sotto/internal/audio"
)

const (
	minRate, maxRate = 8000, 192000
	maxWidth         = 4
	maxChannels      = 16
)

// A format describes signed, little-endian, interleaved samples.
type format struct {
	Rate     int `json:"rate,omitempty"`
	Width    int `json:"width,omitempty"` // in bytes
	Channels int `json:"channels,omitempty"`
}

// A decoder turns one unbroken stream into the ear's sound.
type decoder struct {
	format
	resampler *resampler.SimpleResamplerFloat32 // nil at the ear's own rate
}

func newDecoder(f format) (d *decoder, err error) {
	if f.Rate < minRate || f.Rate > maxRate || f.Width < 1 || f.Width > maxWidth || f.Channels < 1 || f.Channels > maxChannels {
		return nil, fmt.Errorf("its sound has rate %d, width %d and %d channels: use %d to %d Hz, 1 to %d bytes and 1 to %d channels",
			f.Rate, f.Width, f.Channels, minRate, maxRate, maxWidth, maxChannels)
	}
	if d = (&decoder{format: f}); f.Rate != audio.Rate {
		d.resampler, err = resampler.NewEngineFloat32(float64(f.Rate), audio.Rate, resampler.QualityMedium)
	}
	return d, err
}

func (d *decoder) decode(pcm []byte) ([]float32, error) {
	frameBytes := d.Width * d.Channels
	if len(pcm)%frameBytes != 0 {
		return nil, errors.New("its sound ends in the middle of a sample")
	}
	mono := make([]float32, len(pcm)/frameBytes)
	for at := 0; at < len(pcm); at += d.Width {
		var wide [maxWidth]byte
		copy(wide[maxWidth-d.Width:], pcm[at:])
		level := int32(binary.LittleEndian.Uint32(wide[:])) //nolint:gosec // the bits are signed
		mono[at/frameBytes] += float32(level) / (1 << 31) / float32(d.Channels)
	}
	if d.resampler == nil {
		return mono, nil
	}
	return d.resampler.Process(mono)
}
