package device

import (
	"slices"
	"time"

	"github.com/sotto/sotto/internal/audio"
)

const (
	capturePeriod = 16 * time.Millisecond // half a step of speech detection
	// A deep buffer adds no delay to capture, and rides out a busy processor.
	capturePeriods = 64
	queuedFrames   = int(4 * time.Second / capturePeriod)
)

// A Frame is a few milliseconds of sound at audio.Rate.
type Frame struct {
	Samples []float32
	Gap     bool      // sound was lost just before it
	At      time.Time // when its last sample arrived
}

// A Microphone is an open input.
type Microphone struct {
	*stream
	frames chan Frame
	lost   bool
	last   time.Time
}

// OpenMicrophone starts to capture.
func OpenMicrophone(name string) (*Microphone, error) {
	m := &Microphone{frames: make(chan Frame, queuedFrames)}
	var err error
	m.stream, err = open(streamConfig{
		kind: Input, name: name, rate: audio.Rate, period: capturePeriod, periods: capturePeriods,
		exchange: func(samples []float32) { m.deliver(samples, time.Now()) },
	}, func() { close(m.frames) })
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Frames holds up to 4 s of sound, and drops what comes beyond that. It is closed when the device dies or is closed.
func (m *Microphone) Frames() <-chan Frame { return m.frames }

func (m *Microphone) deliver(samples []float32, now time.Time) {
	// The system's buffer overflows unannounced. Only the wall clock runs on while a computer sleeps.
	overran := !m.last.IsZero() && now.Round(0).Sub(m.last) > capturePeriods*capturePeriod
	m.last = now.Round(0)
	select {
	case m.frames <- Frame{Samples: slices.Clone(samples), Gap: m.lost || overran, At: now}:
		m.lost = false
	default:
		m.lost = true
	}
}
