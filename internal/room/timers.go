package room

import (
	"time"

	"github.com/sotto/sotto/privacy"
)

// Timers is what the rooms need of the house's timers and alarms. It is called on the loop.
type Timers interface {
	Running(room string) []Countdown
	Ringing(room string) bool
	Silence(room string, snooze time.Duration) // zero is for good
}

// A Countdown is a running timer. Its name is its member's, and anyone may see what it is called without it.
type Countdown struct {
	ID                  int64
	Member, Name, Plain string
	Sources             []privacy.Source
	Ends                time.Time
}

func (r *Room) ringing() bool { return r.Timers != nil && r.Timers.Ringing(r.Settings.Name) }

func (s *Screen) timers() []Timer {
	r, timers := s.room, []Timer{}
	if r.Timers == nil {
		return timers
	}
	levels := map[int64]privacy.Level{}
	for _, c := range r.Timers.Running(r.Settings.Name) {
		level, known := s.timerNames[c.ID]
		if !known {
			level = r.rateText(c.Name, c.Sources)
		}
		levels[c.ID] = level
		timer := Timer{Label: c.Plain, Ends: c.Ends}
		if c.Member == "" && level == privacy.Public || r.here(c.Member) && s.maySee(c.Member, max(level, privacy.Personal)) {
			timer.Label = c.Name
		}
		timers = append(timers, timer)
	}
	s.timerNames = levels
	return timers
}
