package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	wav "github.com/tphakala/go-wav"
)

// MaxBytes is the size of the largest file that is decoded.
const MaxBytes = 25 << 20

const (
	// Silence compresses so well that the size of a file does not bound its sound.
	maxDuration      = 2 * time.Hour
	maxSamples       = 1 << 27
	minRate, maxRate = 4000, 768000
)

// The reasons for which a file is refused.
var (
	ErrEmpty     = errors.New("the file is empty: it holds no sound")
	ErrNotAudio  = errors.New("the file is not WAV, FLAC or MP3 audio")
	ErrTruncated = errors.New("the file is truncated")
	ErrDamaged   = errors.New("the file is damaged or in an unsupported encoding")
	ErrTooLarge  = errors.New("the audio is too large")
)

// ReadFile decodes the file at path, which may be a pipe.
func ReadFile(path string) ([]float32, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return Decode(data)
}

// Decode turns a WAV, FLAC or MP3 file, told by its content, into mono samples at Rate.
func Decode(data []byte) ([]float32, error) {
	if len(data) == 0 {
		return nil, ErrEmpty
	}
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%w: the limit is 25 MB", ErrTooLarge)
	}
	var sound clip
	if err := sound.decode(data); err != nil {
		return nil, err
	}
	samples := Resample(sound.samples, sound.rate, Rate)
	if len(samples) == 0 {
		return nil, ErrEmpty
	}
	return samples, nil
}

// A clip collects a decoder's output as mono.
type clip struct {
	rate    int
	samples []float32
}

func (c *clip) decode(data []byte) (err error) {
	// The MP3 and FLAC libraries index past their tables on some damaged streams.
	defer func() {
		if recover() != nil {
			err = ErrDamaged
		}
	}()
	data, err = skipTag(data)
	switch {
	case err != nil:
		return err
	case wav.Sniff(data):
		return c.decodeWAV(data)
	case bytes.HasPrefix(data, []byte("fLaC")):
		return c.decodeFLAC(data)
	case isMP3(data):
		return c.decodeMP3(data)
	}
	return ErrNotAudio
}

// skipTag drops the ID3 tag that may come before any format.
func skipTag(data []byte) ([]byte, error) {
	const headerBytes = 10
	if len(data) < headerBytes || !bytes.HasPrefix(data, []byte("ID3")) {
		return data, nil
	}
	size := headerBytes + (int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9]))
	if size >= len(data) {
		return nil, fmt.Errorf("%w: it ends within its tag", ErrTruncated)
	}
	return data[size:], nil
}

func (c *clip) setRate(rate int) error {
	if rate < minRate || rate > maxRate {
		return fmt.Errorf("%w: its sample rate is %d Hz", ErrDamaged, rate)
	}
	c.rate = rate
	return nil
}

func (c *clip) limit() int { return min(maxSamples, c.rate*int(maxDuration/time.Second)) }

func (c *clip) checkRoom(samples uint64) error {
	if samples > uint64(c.limit()) {
		return fmt.Errorf("%w: the limit at its sample rate is %d minutes", ErrTooLarge, c.limit()/c.rate/60)
	}
	return nil
}

// mix appends the mean of the channels, given as integers of so many bits.
func (c *clip) mix(frames, channels, bits int, sample func(frame, channel int) int32) error {
	total := len(c.samples) + frames
	if err := c.checkRoom(uint64(total)); err != nil {
		return err
	}
	if total > cap(c.samples) { // in few steps, since append's would leave several copies of a long clip about
		room := c.limit()
		for room/4 >= total {
			room /= 4
		}
		c.samples = append(make([]float32, 0, room), c.samples...)
	}
	scale := 1 / float64(int64(channels)<<(bits-1))
	for frame := range frames {
		var sum int64
		for channel := range channels {
			sum += int64(sample(frame, channel))
		}
		c.samples = append(c.samples, float32(float64(sum)*scale))
	}
	return nil
}

// checkLength compares what was decoded with the length that the header promised.
func (c *clip) checkLength(promised uint64) error {
	if uint64(len(c.samples)) < promised {
		rate := float64(c.rate)
		return fmt.Errorf("%w: it holds %.2f s of %.2f s", ErrTruncated, float64(len(c.samples))/rate, float64(promised)/rate)
	}
	return nil
}

// unreadable names the cause of a decoder's error.
func unreadable(format string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("%w: its %s stream ends early", ErrTruncated, format)
	}
	return fmt.Errorf("%w: %s: %w", ErrDamaged, format, err)
}
