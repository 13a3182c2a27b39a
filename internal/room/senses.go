package room

import (
	"errors"
	"image"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/presence"
)

// Speech that starts this soon after a gap may be the rest of a sentence.
const runOnTime = 400 * time.Millisecond

// attention is what the ear, off the loop, needs to know of the room.
type attention struct {
	off, speaking, pending, dictating bool
	challenge                         string
	reply                             int // the one being spoken
}

func (r *Room) publishAttention() {
	challenge, _ := r.conductor.Awaiting()
	now := attention{
		off: r.conductor.Microphone == conductor.Off, speaking: r.mouth.Busy(), challenge: challenge, reply: r.mouth.Current(),
		pending: r.conductor.Pending() || r.conductor.InvitesDenial(), dictating: r.conductor.Dictating(),
	}
	if before := r.attention.Load(); before == nil || *before != now {
		r.attention.Store(&now)
	}
}

// MicrophoneOff may be called from anywhere.
func (r *Room) MicrophoneOff() bool { return r.attention.Load().off }

// A Hearing turns one microphone's sound into turns. Use it from one goroutine, off the loop.
type Hearing struct {
	// SpeakerLag is how far the room's speaker is known to play behind its Player.
	SpeakerLag time.Duration

	room     *Room
	listener *ear.Listener
	fed      int           // samples
	voidTo   time.Duration // a turn that starts before this, in stream time, runs on from a gap
	midTurn  bool          // as the loop was last told
	holds    holds
}

// Listen connects an ear to the room.
func (r *Room) Listen(e *ear.Ear) *Hearing { return &Hearing{room: r, listener: e.NewListener()} }

// Feed takes the next samples, the last of which was captured at the given time.
func (h *Hearing) Feed(samples []float32, at time.Time) error {
	r, attention := h.room, h.room.attention.Load()
	if attention.off {
		h.listener.Gap()
		h.tellMidTurn()
		return nil
	}
	language := r.language.Load()
	grammar := language.Parser.Grammar(r.Config.Name, r.Settings.Name)
	hints := ear.Hints{
		Name: r.Config.Name, Phrases: language.phrases, Complete: grammar.Complete, Grammar: grammar,
		Speaking: attention.speaking, Voices: r.Voices,
	}
	if attention.pending {
		hints.Answers = approval.ExpectedAnswers()
	}
	if attention.challenge != "" {
		hints.Answers = append([]string{attention.challenge}, hints.Answers...)
	}
	if attention.dictating {
		hints = ear.Hints{Speaking: hints.Speaking, Voices: hints.Voices} // nothing is expected, so nothing bends the words
	}
	h.fed += len(samples)
	events, err := h.listener.Feed(samples, hints)
	origin := at.Add(-audio.Duration(h.fed))
	for _, e := range events {
		if e.Kind == ear.Voided && !errors.Is(e.Turn.Err, ear.ErrNoWords) {
			r.Post(conductor.Lost{})
		}
		if e.Kind == ear.Voided || e.Kind == ear.Resumed {
			r.Loop.Post(r.DropGuess)
		}
		if e.Turn.Start < h.voidTo && !conductor.Objects(e.Turn.Text) {
			continue
		}
		turn := conductor.Turn{Turn: e.Turn, Began: origin.Add(e.Turn.Start), Ended: origin.Add(e.Turn.End)}
		switch e.Kind {
		case ear.Ended:
			h.midTurn = false
			r.Loop.Call(func() {
				r.calls.hearing(r, false)
				r.Handle(conductor.Heard(turn))
			})
		case ear.Guessed:
			r.Loop.Post(func() { r.Guess(turn) })
		case ear.Partial:
			turn.Resuming = h.resuming(at)
			r.Loop.Call(func() { r.Handle(conductor.Overheard(turn)) })
		}
	}
	h.mindOvertalk(samples, at)
	h.tellMidTurn()
	return err
}

func (h *Hearing) tellMidTurn() {
	if midTurn := h.Busy(); midTurn != h.midTurn {
		h.midTurn = midTurn
		h.room.Loop.Post(func() { h.room.calls.hearing(h.room, midTurn) })
	}
}

// Gap voids the turn under way, and the rest of it: lost audio could have held the word "don't".
func (h *Hearing) Gap() {
	h.listener.Gap()
	h.room.Loop.Post(h.room.DropGuess)
	if h.fed > 0 {
		h.voidTo = audio.Duration(h.fed) + runOnTime
	}
	if h.room.attention.Load().dictating {
		h.room.Post(conductor.Lost{})
	}
	h.tellMidTurn()
}

// Busy reports whether a turn is under way.
func (h *Hearing) Busy() bool { return h.listener.Hearing() }

// A Sight turns one camera's frames into faces. Use it from one goroutine, off the loop.
type Sight struct {
	room    *Room
	camera  presence.Camera
	watcher *eye.Watcher
	faces   eye.Gallery
	last    conductor.Seen
}

// Watch connects an eye to one of the room's cameras.
func (r *Room) Watch(e *eye.Eye, faces eye.Gallery, camera presence.Camera) *Sight {
	masks := r.Settings.Masks
	if camera == presence.DoorCamera {
		masks = r.Settings.DoorMasks
	}
	return &Sight{room: r, camera: camera, watcher: e.NewWatcher(masks), faces: faces}
}

// Look takes a fresh frame, which the caller must not change afterwards.
func (s *Sight) Look(frame image.Image) error {
	faces, err := s.watcher.Look(frame)
	if err != nil {
		return err
	}
	seen := conductor.Seen{Camera: s.camera}
	for _, face := range faces {
		seen.Faces = append(seen.Faces, s.faces.Stamp(face))
	}
	s.last = seen
	s.room.Loop.Call(func() {
		s.room.snapshots[s.camera] = func() []byte { return eye.Snapshot(s.watcher.Masked(frame)) }
		s.room.Handle(seen)
	})
	return nil
}

// Again takes a fresh frame that the caller knows to be the same as the last.
func (s *Sight) Again() { s.room.Loop.Call(func() { s.room.Handle(s.last) }) }
