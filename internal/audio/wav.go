package audio

import (
	"encoding/binary"
	"io"

	"github.com/tphakala/go-wav/pcm"
)

const (
	shortestHeader = 44
	// A recorder that writes to a pipe cannot go back to its header, and promises a gigabyte or more instead.
	streamedBytes = 1 << 30
)

func (c *clip) decodeWAV(data []byte) error {
	raw, info, err := pcm.DecodeInterleavedBytes(data, pcm.WithConvertTo(32))
	if err != nil {
		if len(data) < shortestHeader {
			err = io.ErrUnexpectedEOF
		}
		return unreadable("WAV", err)
	}
	if err := c.setRate(info.SampleRate); err != nil {
		return err
	}
	err = c.mix(len(raw)/4/info.Channels, info.Channels, 32, func(frame, channel int) int32 {
		return int32(binary.LittleEndian.Uint32(raw[4*(frame*info.Channels+channel):]))
	})
	if err != nil || (info.TotalFrames+1)*uint64(info.Channels*info.SourceBitDepth/8) >= streamedBytes {
		return err
	}
	return c.checkLength(info.TotalFrames)
}

// WriteWAV writes samples as a 16-bit mono WAV file, clipping those out of range.
func WriteWAV(w io.Writer, samples []float32, rate int) error {
	return pcm.EncodeInterleaved(w, pcm.Config{SampleRate: rate, BitDepth: 16, Channels: 1}, PCM16(samples))
}
