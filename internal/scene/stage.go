package scene

import (
	"context"
	"errors"
	"image"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/audio/device"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/presence"
)

const (
	frameTime   = 20 * time.Millisecond // of the microphone
	speakerTime = 4 * time.Millisecond  // how often a real-time scene's speaker asks for sound
	cameraTime  = time.Second / app.FramesPerSecond
	// Silence goes on this long after the last sound, for the ear to notice the end of it.
	tail     = 400 * time.Millisecond
	patience = 10 * time.Minute
)

// A clock is a loop that a scene can wait for.
type clock interface {
	loop.Loop
	Idle() bool
	Settle()
}

// A stage stands in for a room's microphone, speaker and camera. On a simulated clock it works
// them in turn; in real time the speaker and the camera run by themselves, as devices do.
type stage struct {
	Options
	clock  clock
	senses *app.Senses
	index  int // of its room

	assistant *app.Assistant
	room      *room.Room
	hearing   *room.Hearing
	sight     *room.Sight
	stopParts func()

	microphone []float32 // sound that has yet to reach it
	people     *mouth.Player
	position   time.Time // of the last frame
	lastSound  time.Time
	nextLook   time.Time

	mu       sync.Mutex
	picture  image.Image
	looked   image.Image
	recorded []float32
	pulled   time.Duration
	take     Take
	timing   bool // the take is under way
	hurry    bool // a reply is drained as soon as it is made
}

func newStage(c clock, senses *app.Senses, o Options) *stage {
	return &stage{Options: o, clock: c, senses: senses, people: mouth.NewPlayer()}
}

func (s *stage) open(a *app.Assistant) error {
	s.assistant, s.room, s.looked, s.stopParts = a, a.Rooms[s.index], nil, func() {}
	if s.senses.Ear != nil {
		s.hearing = s.room.Listen(s.senses.Ear)
	}
	if s.senses.Eye != nil {
		s.sight = s.room.Watch(s.senses.Eye, a.Faces, presence.RoomCamera)
	}
	if s.senses.Voice != nil {
		s.clock.Call(func() { s.room.SetVoice(s.senses.Voice) })
	}
	if !s.Realtime {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	var parts sync.WaitGroup
	s.stopParts = func() {
		cancel()
		parts.Wait()
	}
	parts.Go(func() { app.Every(ctx, cameraTime, s.look) })
	if !s.Aloud || s.senses.Voice == nil {
		last := time.Now()
		parts.Go(func() {
			app.Every(ctx, speakerTime, func() {
				elapsed := time.Since(last)
				last = last.Add(elapsed)
				s.playFor(elapsed)
			})
		})
		return nil
	}
	speaker, err := device.OpenSpeaker("", s.senses.Voice.Rate(), s.pull)
	if err == nil {
		parts.Go(func() {
			<-ctx.Done()
			speaker.Close()
		})
	}
	return err
}

func (s *stage) close() {
	s.stopParts()
	s.assistant.Stop()
	s.clock.Settle()
}

func (s *stage) show(picture image.Image) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.picture, s.nextLook = picture, time.Time{}
}

// look is one beat of the camera and of the assistant's clock.
func (s *stage) look() {
	s.mu.Lock()
	picture := s.picture
	s.mu.Unlock()
	switch {
	case picture == nil || s.sight == nil:
	case picture == s.looked && !s.Realtime:
		s.sight.Again()
	default:
		s.looked = picture
		if err := s.sight.Look(picture); err != nil {
			s.Warn(err.Error())
		}
	}
	if s.index == 0 {
		s.assistant.Tick()
	}
}

// sound makes a noise in the room, over whatever is still sounding.
func (s *stage) sound(samples []float32) {
	if s.senses.Voice != nil && (s.Aloud || s.Record) {
		s.people.Add(audio.Resample(samples, audio.Rate, s.senses.Voice.Rate()))
	}
	mixed := make([]float32, max(len(samples), len(s.microphone)))
	copy(mixed, s.microphone)
	s.microphone = mix(mixed, samples)
}

func mix(into, samples []float32) []float32 {
	for i, v := range samples {
		into[i] += v
	}
	return into
}

func (s *stage) pull(out []float32) {
	s.room.Player.Pull(out)
	s.noteSound(out)
	others := make([]float32, len(out))
	s.people.Pull(others)
	mix(out, others)
	if s.Record {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.recorded = append(s.recorded, out...)
	}
}

func (s *stage) playFor(d time.Duration) {
	if s.senses.Voice != nil {
		count := func(d time.Duration) int { return int(d.Seconds() * float64(s.senses.Voice.Rate())) }
		s.pull(make([]float32, count(s.pulled+d)-count(s.pulled)))
		s.pulled += d
	}
}

func (s *stage) recording() []float32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.recorded
}

// pass lets time go by.
func (s *stage) pass(ctx context.Context, d time.Duration) error {
	s.position = s.clock.Now()
	for end := s.position.Add(d); s.position.Before(end); {
		span := frameTime
		if !s.Realtime && s.quiet() {
			span = cameraTime
		}
		if err := s.advance(ctx, min(span, end.Sub(s.position))); err != nil {
			return err
		}
	}
	if !s.Realtime {
		s.clock.Settle()
	}
	return nil
}

// untilQuiet lets time go by until nobody has more to say or, once ready holds, until the assistant starts to speak.
func (s *stage) untilQuiet(ctx context.Context, ready func() bool) error {
	s.position = s.clock.Now()
	return s.playOn(ctx, ready)
}

func (s *stage) playOn(ctx context.Context, ready func() bool) error {
	for limit := s.position.Add(audio.Duration(len(s.microphone)) + patience); !s.quiet(); {
		if s.position.After(limit) {
			return errors.New("the assistant never fell silent")
		}
		if err := s.advance(ctx, frameTime); err != nil {
			return err
		}
		if ready != nil && ready() && s.state().Sounding {
			break
		}
	}
	return nil
}

func (s *stage) state() (state room.State) {
	s.clock.Call(func() { state = s.room.State() })
	return state
}

func (s *stage) quiet() bool {
	if len(s.microphone) > 0 || s.position.Sub(s.lastSound) < tail || s.hearing != nil && s.hearing.Busy() {
		return false
	}
	return s.clock.Idle() && !s.state().Busy
}

// advance moves on by one frame of the microphone or, in a quiet simulated room, by a longer span unheard.
func (s *stage) advance(ctx context.Context, span time.Duration) error {
	s.position = s.position.Add(span)
	if simulated, ok := s.clock.(*loop.Simulated); ok {
		simulated.Settle()
		s.playFor(span)
		simulated.Advance(span)
		if !s.position.Before(s.nextLook) {
			s.nextLook = s.position.Add(cameraTime)
			s.look()
		}
		defer simulated.Settle()
	} else {
		time.Sleep(time.Until(s.position))
	}
	if s.hearing == nil || span > frameTime {
		return ctx.Err()
	}
	frame := make([]float32, audio.Samples(span))
	if n := copy(frame, s.microphone); n > 0 {
		s.microphone, s.lastSound = s.microphone[n:], s.position
	}
	if s.Realtime && s.senses.Eye != nil && (s.hearing.Busy() || s.room.Player.Busy()) {
		s.senses.Eye.Yield() // as for a real microphone
	}
	return errors.Join(s.hearing.Feed(frame, s.position), ctx.Err())
}
