package wall

import (
	"context"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/sotto/sotto/internal/room"
)

// About eight seconds of a browser's frames, for while the ear works out a turn.
const maxQueuedSounds = 256

type sound struct {
	samples []float32
	at      time.Time
	gap     bool
}

func (c *connection) queueSound(got capture, asked time.Time) {
	if r := c.current.Load(); r == nil || r.MicrophoneOff() || !fresh(asked) {
		c.lost = true
		return
	}
	s := sound{samples: make([]float32, len(got.data)/2), at: time.Now(), gap: got.gap || c.lost}
	for i := range s.samples {
		s.samples[i] = float32(int16(binary.LittleEndian.Uint16(got.data[2*i:]))) / (1 << 15) //nolint:gosec // the bits are signed
	}
	// Sound that the network held up keeps its age, or an early answer could pass for one after the read-back.
	if latest := asked.Add(3 * tickTime); s.at.After(latest) {
		s.at = latest
	}
	select {
	case c.sounds <- s:
		c.lost = false
	default:
		c.lost = true
	}
}

func (c *connection) listen(ctx context.Context, r *room.Room, hearing *room.Hearing) {
	defer hearing.Gap()
	stalled := time.NewTimer(freshTime)
	defer stalled.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-stalled.C:
			hearing.Gap()
		case s := <-c.sounds:
			if s.gap {
				hearing.Gap()
			}
			if err := hearing.Feed(s.samples, s.at.Round(0)); err != nil {
				r.Trouble(fmt.Errorf("the %s Wall's sound could not be heard: %w", c.room, err))
				c.end(err)
				return
			}
			stalled.Reset(freshTime)
		}
	}
}
