package scene

import (
	"context"
	"image"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/conductor"
)

const lateAnswer = 2 * time.Second

// A Spot is a place in one room, from which a benchmark speaks and listens with a stopwatch of its own.
// Use it from one goroutine. In real time, several rooms' spots may be used at once.
type Spot struct{ stage *stage }

// A Take tells when a sound began at the microphone, and when the speaker was first and last heard after that.
type Take struct {
	Began, FirstSound, LastSound time.Time

	sounded []time.Time
}

// LastSoundBefore is when the speaker was last heard before the given time, or else when the take began.
func (t Take) LastSoundBefore(limit time.Time) time.Time {
	if n, _ := slices.BinarySearchFunc(t.sounded, limit, time.Time.Compare); n > 0 {
		return t.sounded[n-1]
	}
	return t.Began
}

// Spot returns the place in the scene's nth room. Any but the first's lasts until a restart.
func (p *Player) Spot(n int) (Spot, error) {
	if n == 0 {
		return Spot{p.stage}, nil
	}
	s := newStage(p.stage.clock, p.senses, p.Options)
	s.index, p.others = n, append(p.others, s)
	return Spot{s}, s.open(p.assistant)
}

// Listen has the room answer without being called by name.
func (s Spot) Listen() { s.stage.room.Post(conductor.Pressed{Button: conductor.Listen}) }

// Stop presses the room's stop button.
func (s Spot) Stop() { s.stage.room.Post(conductor.Pressed{Button: conductor.Stop}) }

// Show puts a picture before the camera.
func (s Spot) Show(picture image.Image) { s.stage.show(picture) }

// Leave takes the speaker and the camera away, so that the room can have others.
func (s Spot) Leave() { s.stage.stopParts() }

// Wait lets time pass in silence.
func (s Spot) Wait(ctx context.Context, d time.Duration) error { return s.stage.pass(ctx, d) }

// Say plays a sound and waits out the answer. Once that has begun, it is drained as fast as it is made.
func (s Spot) Say(ctx context.Context, sound []float32) (Take, error) {
	return s.stage.timed(ctx, sound, true, nil)
}

// Prompt plays a sound, and returns when the answer, at its true pace, has begun.
func (s Spot) Prompt(ctx context.Context, sound []float32) (Take, error) {
	return s.stage.timed(ctx, sound, false, func() bool { return len(s.stage.microphone) == 0 && s.stage.hasSounded() })
}

// Interrupt plays a sound over an answer, and waits out whatever follows at its true pace.
func (s Spot) Interrupt(ctx context.Context, sound []float32) (Take, error) {
	return s.stage.timed(ctx, sound, false, nil)
}

func (s *stage) timed(ctx context.Context, sound []float32, hurry bool, ready func() bool) (Take, error) {
	s.mu.Lock()
	s.take, s.timing, s.hurry = Take{}, true, hurry
	s.mu.Unlock()
	s.sound(sound)
	s.position = s.clock.Now()
	began := s.position
	err := s.playOn(ctx, ready)
	// A room looks idle while it waits to learn whether a neighbour heard the same request.
	for limit := s.position.Add(lateAnswer); err == nil && s.Realtime && !s.hasSounded() && s.position.Before(limit); {
		if err = s.advance(ctx, frameTime); err == nil {
			err = s.playOn(ctx, ready)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.take.Began, s.timing, s.hurry = began, false, false
	return s.take, err
}

func (s *stage) hasSounded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.take.FirstSound.IsZero()
}

// noteSound times what the room's speaker has just been given.
func (s *stage) noteSound(out []float32) {
	if !slices.ContainsFunc(out, func(v float32) bool { return v != 0 }) {
		return
	}
	now := s.clock.Now()
	s.mu.Lock()
	if s.take.LastSound = now; s.take.FirstSound.IsZero() {
		s.take.FirstSound = now
	}
	if s.timing {
		s.take.sounded = append(s.take.sounded, now)
	}
	hurry := s.hurry
	s.mu.Unlock()
	if hurry {
		s.room.Player.Pull(make([]float32, s.senses.Voice.Rate()/10))
	}
}
