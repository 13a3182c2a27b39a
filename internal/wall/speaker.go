package wall

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/coder/websocket"

	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/room"
)

const (
	paceTime = 20 * time.Millisecond
	// After a stall, speech goes on from where it was instead of catching up by more than this.
	maxCatchUp = 200 * time.Millisecond
)

// speak pulls the room's speech in real time, so that the browser holds next to none of it:
// a stop is prompt, and what the player marks as played has been. The room has a voice only while the browser can play.
func (c *connection) speak(ctx context.Context, r *room.Room, voice mouth.Synthesizer) {
	stopped := make(signal, 1)
	defer c.house.Subscribe(func(e event.Event) {
		if e.Kind == event.Stopped && e.Room == c.room {
			stopped.raise()
		}
	})()
	voiced := false
	setVoiced := func(on bool) {
		if on == voiced {
			return
		}
		var given mouth.Synthesizer
		if voiced = on; on {
			given = voice
		}
		r.Loop.Call(func() { r.SetVoice(given) })
	}
	defer setVoiced(false)

	ticker := time.NewTicker(paceTime)
	defer ticker.Stop()
	sampleTime := time.Second / time.Duration(voice.Rate())
	for pulled := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-stopped:
			c.tell(message{Hush: true})
		case <-ticker.C:
			setVoiced(c.canPlay.Load())
			due := time.Since(pulled).Truncate(sampleTime)
			if pulled = pulled.Add(due); r.Player.Busy() {
				c.play(r.Player, int(min(due, maxCatchUp)/sampleTime))
			}
		}
	}
}

func (c *connection) play(player *mouth.Player, count int) {
	samples, data := make([]float32, count), make([]byte, 0, 2*count)
	player.Pull(samples)
	for _, sample := range samples {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(max(-1, min(1, sample))*(1<<15-1)))) //nolint:gosec // the bits are signed
	}
	if count > 0 {
		c.send(websocket.MessageBinary, data)
	}
}
