package room

import (
	"time"

	"github.com/sotto/sotto/internal/ear/overtalk"
)

const (
	// Long enough to recognise a few words, or a member's voice.
	holdTime = 1200 * time.Millisecond
	// The ear reports on a talker at least once in this last part of a hold.
	lastReportTime = 400 * time.Millisecond
	// After talk that was no interruption, nothing is held for this long.
	backOffTime = time.Minute
)

// holds pauses a reply as soon as somebody talks over it. Whether it then stops is for their words and voice to decide.
type holds struct {
	reply int
	watch *overtalk.Watch
	spent bool // the reply has been talked over, and went on

	began   time.Time // of the talk that is in doubt, or zero
	holding bool
	backOff time.Time // until when

	played   float64 // the speaker's power, kept until the microphone has caught up with it
	playedBy time.Time
}

// resuming reports that a reply is held, and that the ear may learn no more of the talker before it goes on.
func (h *Hearing) resuming(at time.Time) bool {
	return h.holds.holding && (at.Sub(h.holds.began) >= holdTime-lastReportTime || !h.listener.HearsSpeech())
}

// mindOvertalk takes samples that the ear has just heard, once their events have been handled.
func (h *Hearing) mindOvertalk(samples []float32, at time.Time) {
	r, s := h.room, &h.holds
	reply := r.attention.Load().reply
	if reply != s.reply {
		r.Player.Loudest()
		*s = holds{reply: reply, watch: overtalk.NewWatch(h.SpeakerLag), backOff: s.backOff}
	}
	if reply == 0 {
		return
	}
	if !at.Before(s.playedBy) {
		s.watch.Played(s.played)
		s.played, s.playedBy = r.Player.Loudest(), r.Loop.Now()
	}
	talk := s.watch.Hear(samples) && h.listener.HearsSpeech()
	switch {
	case s.began.IsZero() && talk:
		// While it backs off, talk is still followed, so that a television keeps it backed off.
		if !s.spent && at.After(s.backOff) {
			if r.Loop.Call(func() { s.holding = r.mouth.Hold(reply, holdTime) }); !s.holding {
				return
			}
		}
		s.began = at
	case !s.began.IsZero() && (!h.Busy() || at.Sub(s.began) >= holdTime):
		if s.holding {
			r.Loop.Post(r.mouth.Resume)
		}
		s.began, s.holding, s.spent, s.backOff = time.Time{}, false, true, at.Add(backOffTime)
	}
}
