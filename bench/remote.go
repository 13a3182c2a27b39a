package main

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
)

// A remote is a microphone and speaker at the other end of a connection.
type remote struct {
	send func(pcm []byte)

	mu          sync.Mutex
	first, last time.Time // sound
}

// A connector attaches a remote to a household's room, until ctx ends and running is done.
type connector func(ctx context.Context, running *sync.WaitGroup, home *household, r *remote)

// benchRemote times a short and a long command from the far end. Authority is by key, and there is no camera.
func benchRemote(name string, connect connector) func(*table) error {
	return func(results *table) error {
		clips := ada.saysAll([][2]string{
			{"Turn on the kitchen light.", "light.turn_on"},
			{"Turn off the kitchen light, and turn off the bedroom light, and then turn off the light in the living room.", "light.turn_off"},
		})
		home := plan{}.open()
		defer home.Close()
		home.enrol(ada, ada.enrolment())
		check(home.Restart(ctx))
		spot := must(home.Spot(0))
		spot.Listen()
		spot.Leave()
		connected, hangUp := context.WithCancel(ctx)
		var running sync.WaitGroup
		defer running.Wait()
		defer hangUp()
		running.Go(func() { app.Every(connected, time.Second/app.FramesPerSecond, home.Assistant().Tick) })
		var r remote
		connect(connected, &running, home, &r)
		check(home.Assistant().Unlock(ada.name, ""))

		position := time.Now()
		r.stream(&position, silence(time.Second))
		r.say(&position, home, clips[0])
		for i, size := range []string{"a short command", "three commands"} {
			turns := []turn{r.say(&position, home, clips[i])}
			if i == 0 {
				turns = append(turns, r.say(&position, home, clips[i]))
			}
			results.figure("A turn through "+name+", "+size, median(delays(results, "Through "+name, turns, turn.answered)))
		}
		return nil
	}
}

// stream delivers each 20 ms when its last sample is due.
func (r *remote) stream(position *time.Time, sound []float32) {
	for frame := range slices.Chunk(sound, audio.Rate/50) {
		*position = position.Add(audio.Duration(len(frame)))
		time.Sleep(time.Until(*position))
		r.send(audio.PCM16(frame))
	}
}

func (r *remote) say(position *time.Time, home *household, c clip) turn {
	r.mu.Lock()
	r.first, r.last = time.Time{}, time.Time{}
	r.mu.Unlock()
	t := turn{}
	t.Began = *position
	r.stream(position, c.sound)
	for limit := position.Add(giveUpTime); position.Before(limit); {
		r.stream(position, silence(100*time.Millisecond))
		r.mu.Lock()
		t.FirstSound, t.LastSound = r.first, r.last
		r.mu.Unlock()
		if !t.FirstSound.IsZero() && time.Since(t.LastSound) > 700*time.Millisecond {
			break
		}
	}
	return home.turnOf(c, 0, t.Take)
}

func (r *remote) receive(pcm []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.ContainsFunc(pcm, func(b byte) bool { return b != 0 }) {
		if r.last = time.Now(); r.first.IsZero() {
			r.first = r.last
		}
	}
}
