package wyoming

import (
	"context"
	"time"

	"github.com/sotto/sotto/internal/audio"
)

const (
	paceTime = 20 * time.Millisecond
	// After a stall, speech goes on from where it was instead of catching up by more than this.
	maxCatchUp = 200 * time.Millisecond
)

// speak sends the room's speech in real time. Wyoming cannot take sound back, so the satellite gets none ahead.
// It takes the room's voice away when it ends.
func (s *session) speak(ctx context.Context) {
	r, sound := s.Room, data{format: format{Rate: s.Voice.Rate(), Width: 2, Channels: 1}}
	defer r.Loop.Call(func() { r.SetVoice(nil) })

	ticker := time.NewTicker(paceTime)
	defer ticker.Stop()
	sampleTime, running := time.Second/time.Duration(sound.Rate), false
	for pulled := time.Now(); !s.speakerless.Load(); {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		due := time.Since(pulled).Truncate(sampleTime)
		pulled = pulled.Add(due)
		busy := r.Player.Busy()
		switch {
		case busy && !running:
			running = true
			s.playback.begin(time.Now())
			s.send(event{kind: "audio-start", data: sound})
		case !busy && running && !r.Speaking(): // between sentences silence flows, or its player would start anew
			running = false
			s.send(event{kind: "audio-stop"})
		}
		if samples := make([]float32, min(due, maxCatchUp)/sampleTime); running && len(samples) > 0 {
			if busy {
				s.playback.send(time.Now())
				r.Player.Pull(samples)
			}
			s.send(event{kind: "audio-chunk", data: sound, payload: audio.PCM16(samples)})
		}
	}
}
