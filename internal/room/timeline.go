package room

import (
	"time"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
)

// A timeline is how the latest turn reached the room.
type timeline struct {
	ended, heard time.Time
	ear          ear.Stages
}

// before adds the turn's stages to those of a reply, if that is the turn which it answers.
func (t timeline) before(s event.Stages) event.Stages {
	if !s.Since.Equal(t.ended) {
		return s
	}
	s.Heard = t.heard
	if t.heard.Sub(t.ear.Began).Abs() < time.Minute { // the ear's clock is the machine's, even where the room's is simulated
		s.Began, s.Recognised, s.Stamped, s.Judged = t.ear.Began, t.ear.Recognised, t.ear.Stamped, t.ear.Judged
	}
	return s
}
