package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// isMP3 looks for the sync word of a Layer III frame.
func isMP3(data []byte) bool {
	return len(data) >= 2 && data[0] == 0xff && data[1]&0xe6 == 0xe2
}

func (c *clip) decodeMP3(data []byte) error {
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
			return nil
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
