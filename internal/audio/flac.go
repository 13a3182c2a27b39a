package audio

import (
	"bytes"
	"errors"
	"io"

	"github.com/mewkiz/flac"
)

func (c *clip) decodeFLAC(data []byte) error {
	stream, err := flac.New(bytes.NewReader(data))
	if err != nil {
		return unreadable("FLAC", err)
	}
	if err := c.setRate(int(stream.Info.SampleRate)); err != nil {
		return err
	}
	// The length is zero when unknown. Stopping at a known one leaves a trailing tag unread.
	length := stream.Info.NSamples
	if err := c.checkRoom(length); err != nil {
		return err
	}
	for length == 0 || uint64(len(c.samples)) < length {
		block, err := stream.ParseNext()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return unreadable("FLAC", err)
		}
		// Blocks have checksums and the header has none, so this is how damage to it shows.
		if block.BitsPerSample != stream.Info.BitsPerSample || block.SampleRate != 0 && block.SampleRate != stream.Info.SampleRate {
			return unreadable("FLAC", errors.New("its header does not match its sound"))
		}
		err = c.mix(int(block.BlockSize), len(block.Subframes), int(stream.Info.BitsPerSample), func(frame, channel int) int32 {
			return block.Subframes[channel].Samples[frame]
		})
		if err != nil {
			return err
		}
	}
	return c.checkLength(length)
}
