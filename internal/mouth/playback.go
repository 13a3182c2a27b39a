package mouth

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/event"
)

const (
	// Speech is made this far ahead of the speaker at most.
	sentencesAhead = 3
	// The pace assumed for a sentence that is cut off before all its sound is made.
	timePerLetter = 60 * time.Millisecond
)

// playback is the part of an utterance that has passed the check.
type playback struct {
	waiting    []string
	sentences  []*sentence // given to the voice, in order
	finished   int         // how many of them have been played
	cancel     func()      // set while the voice is at work
	firstSound time.Time
}

type sentence struct {
	text    string
	started time.Time // by playTime
	length  time.Duration
	made    bool
	dropped bool
}

func (p *playback) release(text string) { p.waiting = append(p.waiting, Sentences(text)...) }

// play moves the first reply on, and the next when it is done.
func (m *Mouth) play() {
	for m.Busy() {
		u := m.queue[0]
		for len(u.waiting) > 0 && u.cancel == nil && len(u.sentences)-u.finished < sentencesAhead {
			s := &sentence{text: u.waiting[0]}
			u.waiting, u.sentences = u.waiting[1:], append(u.sentences, s)
			m.voice(u, s)
		}
		if !u.complete || len(u.waiting) > 0 || u.finished < len(u.sentences) {
			return
		}
		m.queue = m.queue[1:]
		m.Done(Spoken{ID: u.ID, Text: join(u.before, m.reportPlayed(u)), Whole: !u.flawed, Ended: m.Loop.Now().Add(-sentencePause)})
	}
}

func (m *Mouth) voice(u *utterance, s *sentence) {
	if u.stages.Checked.IsZero() {
		u.stages.Checked = m.Loop.Now()
	}
	if m.Voice == nil {
		m.begin(u, s, m.Loop.Now())
		u.finished++
		return
	}
	if u.Chime {
		u.Chime = false
		m.Player.push(queued{samples: chime(m.Voice.Rate()), tone: true})
	}
	ctx, cancel := context.WithCancel(context.Background())
	u.cancel = cancel
	voice := m.Voice // the room may lose it before the work starts
	// Whatever comes back for a sentence that was cut off meanwhile is ignored.
	post := func(f func()) {
		m.Loop.Post(func() {
			if !s.dropped {
				f()
			}
		})
	}
	m.Loop.Go(func() {
		defer cancel()
		err := voice.Speak(ctx, s.text, func(sound []float32) {
			post(func() {
				if s.length == 0 {
					m.Player.Mark(func() {
						now := m.Loop.Now()
						post(func() { m.begin(u, s, now) })
					})
				}
				s.length += time.Duration(len(sound)) * time.Second / time.Duration(voice.Rate())
				m.Player.Add(sound)
			})
		})
		post(func() {
			s.made, u.cancel, u.flawed = true, nil, u.flawed || err != nil
			m.Player.Mark(func() {
				post(func() {
					u.finished++
					m.Rejudge()
				})
			})
			m.Rejudge()
		})
	})
}

func (m *Mouth) begin(u *utterance, s *sentence, now time.Time) {
	s.started = m.playTime(now)
	if u.firstSound.IsZero() {
		u.firstSound = now
	}
	m.caption(u, s.text, u.level)
}

// cut stops an utterance where it is, and returns what was played of it.
func (m *Mouth) cut(u *utterance, reason string) string {
	if u == m.queue[0] {
		m.Player.Clear()
		m.Report(event.Event{Kind: event.Stopped, Reason: reason})
	}
	if u.cancel != nil {
		u.cancel()
	}
	for _, s := range u.sentences {
		s.dropped = true
	}
	played := m.reportPlayed(u)
	u.playback = playback{}
	return played
}

func (m *Mouth) reportPlayed(u *utterance) string {
	var parts []string
	for i, s := range u.sentences {
		switch {
		case s.started.IsZero():
		case i < u.finished:
			parts = append(parts, s.text)
		default:
			parts = append(parts, s.playedBy(m.playTime(m.Loop.Now())))
		}
	}
	text := strings.Join(parts, " ")
	if text != "" {
		u.stages.Sounded = u.firstSound
		m.Report(event.Event{Kind: event.Said, Member: u.To, Text: text, Latency: u.firstSound.Sub(u.Since), Stages: u.stages})
	}
	return text
}

// playedBy estimates the words played so far, counting one that has begun.
func (s *sentence) playedBy(now time.Time) string {
	length := s.length
	if !s.made {
		length = max(length, time.Duration(len(s.text))*timePerLetter)
	}
	share := min(1, max(0, now.Sub(s.started).Seconds()/length.Seconds()))
	end := int(math.Ceil(share * float64(len(s.text))))
	if space := strings.IndexByte(s.text[end:], ' '); space >= 0 {
		return s.text[:end+space]
	}
	return s.text
}
