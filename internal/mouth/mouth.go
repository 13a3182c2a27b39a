package mouth

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/privacy"
)

const lineNotForGuests = "I'd rather not say that aloud."

// A Reply is text for one person, which may arrive in pieces.
type Reply struct {
	ID      int
	To      string // a member, or "" for a guest
	Sources []privacy.Source
	Since   time.Time // when the request that it answers ended

	Chime     bool // one sounds before its first word
	Delivered bool // it is on the addressee's phone already
}

// Spoken tells what became of a Reply.
type Spoken struct {
	ID      int
	Text    string    // what was really played
	Whole   bool      // nothing was withheld, cut off or lost
	Ended   time.Time // when its last word did, if it was not stopped
	Stopped bool      // somebody interrupted it
}

// A Caption is a sentence as it begins to be spoken, for a screen.
// Its level is that of its whole passage so far; one without text only raises the level.
type Caption struct {
	Passage Passage
	To      string
	Text    string
	Level   privacy.Level
}

// A Passage is a reply, or what is said of it after some has been withheld.
type Passage struct{ Reply, Part int }

// A Synthesizer turns text into sound. *Voice is one.
type Synthesizer interface {
	Rate() int
	Speak(ctx context.Context, text string, chunk func([]float32)) error
}

// A Preparer is a Synthesizer that can make a sound before it is wanted.
type Preparer interface {
	Prepare(ctx context.Context, text string)
}

// Parts are what a Mouth works with. All the functions but Deliver are called on the loop.
type Parts struct {
	Loop     loop.Loop
	Guard    *privacy.Guard
	Voice    Synthesizer // nil in a room without sound, where text counts as said at once
	Player   *Player
	Audience func(addressee string) privacy.Audience
	Deliver  func(member, text string) error // to their inbox
	Report   func(event.Event)
	Done     func(Spoken)
	Pointer  func(member string) string // names their inbox; nil leaves that to the guard
	Show     func(Caption)
}

// A Mouth is the only way by which words reach a room. Call it on the loop.
type Mouth struct {
	Parts
	queue []*utterance // only the first is being played
}

// An utterance is a reply on its way through the check.
type utterance struct {
	Reply
	guard  *privacy.Guard // which points to the addressee's inbox
	stream *privacy.Stream
	text   strings.Builder
	floor  privacy.Level // of the sources
	level  privacy.Level // of what has been let through

	ended     bool // no more text will come
	complete  bool // no more will be let through
	silenced  bool // the room changed under it, so the rest is for the phone
	delivered bool
	flawed    bool
	before    string // what was played before it was silenced
	part      int    // of its passages
	stages    event.Stages

	playback
}

// New returns a silent mouth.
func New(p Parts) *Mouth { return &Mouth{Parts: p} }

// Begin opens a reply, which is played after those begun before it.
func (m *Mouth) Begin(r Reply) {
	guard := m.Guard
	if m.Pointer != nil && r.To != "" {
		guard = guard.PointingTo(m.Pointer(r.To))
	}
	stream := guard.Stream(r.Sources...)
	m.queue = append(m.queue, &utterance{
		Reply: r, guard: guard, stream: stream, floor: stream.Level(), delivered: r.Delivered,
		stages: event.Stages{Since: r.Since, Worded: m.Loop.Now()},
	})
}

// Write adds text to a reply, and ends it unless there is more.
func (m *Mouth) Write(id int, text string, more bool) {
	i := slices.IndexFunc(m.queue, func(u *utterance) bool { return u.ID == id && !u.ended })
	if i < 0 {
		return
	}
	u := m.queue[i]
	audience := m.Audience(u.To)
	say, err := u.stream.Write(text, audience)
	if err == nil {
		u.text.WriteString(text)
	}
	if say != "" && !u.silenced {
		u.level = max(u.level, m.levelOf(u, say, audience))
		u.release(say)
	}
	if u.ended = !more || err != nil; u.ended {
		m.end(u, audience)
	}
	m.Rejudge()
}

func (m *Mouth) end(u *utterance, audience privacy.Audience) {
	decision, err := u.stream.Close(audience)
	switch {
	case err != nil || u.silenced:
		m.withholdRest(u)
	case decision.SendToPhone == "":
		u.level, u.complete = max(u.level, decision.Level), true
		u.release(decision.Say)
	default:
		m.withhold(u, decision.Say, decision.Undelivered)
	}
}

// levelOf rates text that the check has let through to this audience, for when the audience changes.
func (m *Mouth) levelOf(u *utterance, say string, audience privacy.Audience) privacy.Level {
	if level := u.stream.Level(); audience.MayHear(level) {
		return level
	}
	decision, err := m.Guard.Check(say, audience)
	if err != nil {
		return privacy.Secret
	}
	if audience.MayHear(u.floor) {
		return max(decision.Level, u.floor)
	}
	return decision.Level
}

func (m *Mouth) withholdRest(u *utterance) {
	u.silenced = true
	line, undelivered := u.guard.Withheld()
	m.withhold(u, line, undelivered)
}

// withhold sends the whole reply to the phone first, so that what is then said of it is true.
func (m *Mouth) withhold(u *utterance, say, undelivered string) {
	u.flawed = true
	m.closePassage(u)
	if u.To == "" {
		u.complete = true
		u.release(lineNotForGuests)
		return
	}
	wasSilenced := u.silenced
	if !wasSilenced {
		u.level = max(u.level, m.levelOf(u, say, m.Audience(u.To)))
	}
	m.deliver(u, func() {
		if u.silenced && !wasSilenced {
			say, undelivered = u.guard.Withheld()
		}
		if !u.delivered {
			say = undelivered
		}
		u.complete = true
		u.release(say)
		m.Rejudge()
	})
}

func (m *Mouth) deliver(u *utterance, then func()) {
	if u.delivered {
		m.Loop.Post(then)
		return
	}
	text := strings.TrimSpace(u.text.String())
	m.Loop.Go(func() {
		err := m.Deliver(u.To, text)
		m.Loop.Post(func() {
			if u.delivered = err == nil; u.delivered {
				m.Report(event.Event{Kind: event.SentToPhone, Member: u.To, Text: text})
			}
			then()
		})
	})
}

// Rejudge silences every reply that its room may no longer hear. Call it whenever presence may have changed.
func (m *Mouth) Rejudge() {
	for _, u := range m.queue {
		m.caption(u, "", u.level)
		if u.level == privacy.Public || m.Audience(u.To).MayHear(u.level) {
			continue
		}
		m.closePassage(u)
		u.before, u.silenced, u.level = m.cut(u, "room_not_private"), true, privacy.Public
		if u.complete {
			u.complete = false
			m.withholdRest(u)
		}
	}
	m.play()
}

func (m *Mouth) caption(u *utterance, text string, level privacy.Level) {
	m.Show(Caption{Passage{u.ID, u.part}, u.To, text, level})
}

// closePassage rates what has been shown as the whole reply, since withheld words can give it its meaning.
func (m *Mouth) closePassage(u *utterance) {
	m.caption(u, "", max(u.level, u.stream.Level()))
	u.part++
}

// Hush stops speech at once and drops every reply.
func (m *Mouth) Hush(reason string) {
	for _, u := range m.queue {
		m.Done(Spoken{ID: u.ID, Text: join(u.before, m.cut(u, reason)), Stopped: true})
	}
	m.queue = nil
}

// Busy reports whether any reply is unfinished.
func (m *Mouth) Busy() bool { return len(m.queue) > 0 }

// Sounding reports whether a reply has begun to play and is unfinished.
func (m *Mouth) Sounding() bool { return m.Busy() && !m.queue[0].firstSound.IsZero() }

func join(first, second string) string { return strings.TrimSpace(first + " " + second) }
