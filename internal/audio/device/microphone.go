package device

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/internal/audio"
)

const (
	capturePeriod = 16 * time.Millisecond // half a step of speech detection
	// A deep buffer adds no delay to capture, and rides out a busy processor.
	capturePeriods = 64
	queuedFrames   = int(4 * time.Second / capturePeriod)

	// Each waking costs far more than its frame does, so a resting microphone takes several at once.
	restingBatch = 8 * capturePeriod
	backToBack   = time.Millisecond // frames this close were already waiting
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

	resting atomic.Bool
	ready   time.Time // for the next frame
}

// OpenMicrophone starts to capture.
func OpenMicrophone(name string) (*Microphone, error) {
	m := &Microphone{frames: make(chan Frame, queuedFrames)}
	var err error
	m.stream, err = open(streamConfig{
		kind: Input, name: name, rate: audio.Rate, period: capturePeriod, periods: capturePeriods,
		exchange: m.take,
	}, func() { close(m.frames) })
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Frames holds up to 4 s of sound, and drops what comes beyond that. It is closed when the device dies or is closed.
func (m *Microphone) Frames() <-chan Frame { return m.frames }

// Rest says whether nobody is talking. Where that is harmless, a resting microphone's
// frames come in batches: up to an eighth of a second late, and none is lost.
func (m *Microphone) Rest(resting bool) { m.resting.Store(resting && m.served) }

func (m *Microphone) take(samples []float32) {
	now := time.Now()
	m.deliver(samples, now)
	if m.resting.Load() && now.Sub(m.ready) > backToBack {
		time.Sleep(time.Until(now.Truncate(restingBatch).Add(restingBatch))) // all rooms wake together
	}
	m.ready = time.Now()
}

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
