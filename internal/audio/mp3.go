package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// mp3DecoderDelay is how many samples late every MP3 decoder's output is.
const mp3DecoderDelay = 529

// isMP3 looks for the sync word of a Layer III frame.
func isMP3(data []byte) bool {
	return len(data) >= 4 && data[0] == 0xff && data[1]&0xe6 == 0xe2
}

func (c *clip) decodeMP3(data []byte) error {
	if isMPEG25 := data[1]&0x18 == 0; isMPEG25 {
		return fmt.Errorf("%w: MP3 under 16 kHz cannot be read; convert it to WAV or FLAC", ErrDamaged)
	}
	decoder, err := mp3.NewDecoder(bytes.NewBuffer(data))
	if err != nil {
		return unreadable("MP3", err)
	}
	if err := c.setRate(decoder.SampleRate()); err != nil {
		return err
	}
	raw := make([]byte, 1<<13)
	for {
		n, err := decoder.Read(raw)
		if errors.Is(err, io.EOF) {
			return c.trimMP3(data)
		} else if err != nil {
			return unreadable("MP3", err)
		}
		err = c.mix(n/4, 2, 16, func(frame, channel int) int32 {
			return int32(int16(binary.LittleEndian.Uint16(raw[4*frame+2*channel:])))
		})
		if err != nil {
			return err
		}
	}
}

// trimMP3 reads the Xing header that most encoders put in a first, silent frame, and the decoder ignores.
// It alone tells how long the sound is, and how much of each end is the encoder's padding.
func (c *clip) trimMP3(data []byte) error {
	const (
		latestStart = 38   // after the frame's header, checksum and side information
		allFields   = 0x0f // frame count, byte count, seek table and quality
		paddingAt   = 141  // in the LAME extension that follows those
	)
	head := data[:min(len(data), latestStart+4)]
	at := max(bytes.Index(head, []byte("Xing")), bytes.Index(head, []byte("Info")))
	if at < 0 || len(data) < at+paddingAt+3 || data[at+7]&1 == 0 {
		return nil
	}
	header, perFrame := data[at:], 576
	if c.rate >= 32000 {
		perFrame = 1152
	}
	frames := int(binary.BigEndian.Uint32(header[8:]))
	// Some encoders count this frame and some do not.
	if err := c.checkLength(uint64(frames * perFrame)); err != nil || frames == 0 || header[7] != allFields {
		return err
	}
	padding := header[paddingAt:]
	before, after := int(padding[0])<<4|int(padding[1]>>4), int(padding[1]&0x0f)<<8|int(padding[2])
	end := min(max(len(c.samples)+mp3DecoderDelay-after, 0), len(c.samples))
	c.samples = c.samples[min(perFrame+before+mp3DecoderDelay, end):end]
	return nil
}
