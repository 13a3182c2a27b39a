package room

import (
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/prose"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

const (
	shownTime    = 2 * time.Minute
	outcomeTime  = 7 * time.Second // the list of approvals names one for a moment after it is settled
	maxLines     = 8
	maxLineBytes = 1200
)

// A Screen holds what a room's display could show. Only View lets any of it out. Call it on the loop.
type Screen struct {
	room       *Room
	changed    func()
	serial     int
	lines      []line
	notices    map[event.Kind]time.Time
	requests   map[string]privacy.Level      // of those that wait, by id
	timerNames map[int64]privacy.Level       // of those that run, by id
	strangerAt [2]time.Time                  // by camera: when its latest frame came, if that held an unknown face
	viewersAt  [privacy.Secret + 1]time.Time // when a request of each level last waited for the viewer
}

type line struct {
	Line
	passage mouth.Passage // zero for a person's turn
	member  string        // for whom the room is judged
	level   privacy.Level
	at      time.Time
}

// Attach gives the room an empty screen in place of any other. Changed is called, on the loop, whenever its view may differ.
func (r *Room) Attach(changed func()) *Screen {
	r.screen = &Screen{room: r, changed: changed, notices: map[event.Kind]time.Time{}}
	return r.screen
}

// Detach stops the room from keeping text for this screen.
func (s *Screen) Detach() {
	if s.room.screen == s {
		s.room.screen = nil
	}
}

func (r *Room) refreshScreen(after conductor.Input) {
	s := r.screen
	if s == nil {
		return
	}
	if seen, ok := after.(conductor.Seen); ok {
		s.strangerAt[seen.Camera] = time.Time{}
		if slices.ContainsFunc(seen.Faces, func(face presence.Stamp) bool { return face.Band == presence.Reject }) {
			s.strangerAt[seen.Camera] = r.Loop.Now()
		}
	}
	s.changed()
}

func (r *Room) showNotice(kind event.Kind) {
	if r.screen != nil {
		r.screen.notices[kind] = r.Loop.Now()
		r.screen.changed()
	}
}

// showTurn shows what was said or typed to the assistant. A voice alone puts no name on the screen.
func (r *Room) showTurn(turn conductor.Transcribe) {
	if r.screen == nil || turn.Idle || turn.Reply || turn.Text == "" {
		return
	}
	l := r.screen.add(line{member: turn.Member, level: r.levelOf(turn.Text, turn.Member)})
	if l.Text = clip(turn.Text); r.people.Holds(l.at, turn.Member) {
		l.Speaker = turn.Member
	}
}

func (r *Room) caption(c mouth.Caption) {
	s := r.screen
	if s == nil {
		return
	}
	var l *line
	if i := slices.IndexFunc(s.lines, func(l line) bool { return l.passage == c.Passage }); i >= 0 {
		l = &s.lines[i]
	}
	if c.Text != "" {
		if l == nil || len(l.Text)+len(c.Text) > maxLineBytes {
			l = s.continuePassage(l, c)
		}
		l.Text, l.at = clip(strings.TrimSpace(l.Text+" "+c.Text)), r.Loop.Now()
	}
	if l != nil {
		l.level = max(l.level, c.Level)
		s.changed()
	}
}

// continuePassage starts a passage's line, or empties it once it is full.
func (s *Screen) continuePassage(full *line, c mouth.Caption) *line {
	if full != nil {
		full.Text = "…"
		return full
	}
	return s.add(line{Line: Line{Reply: true}, passage: c.Passage, member: c.To})
}

func (s *Screen) add(l line) *line {
	s.serial++
	l.ID, l.at = s.serial, s.room.Loop.Now()
	s.lines = append(slices.Delete(s.lines, 0, max(0, len(s.lines)+1-maxLines)), l)
	return &s.lines[len(s.lines)-1]
}

// levelOf rates text that did not come through the mouth. It may draw on whatever is in the member's conversation.
func (r *Room) levelOf(text, member string) privacy.Level {
	var sources []privacy.Source
	if c := r.chats.open[conductor.Chat{Member: member, Open: true}]; c != nil {
		sources = c.Sources()
	}
	return r.rateText(text, sources)
}

// rate gives each waiting request its level, once.
func (s *Screen) rate(waiting []approval.Request) {
	levels := make(map[string]privacy.Level, len(waiting))
	for _, request := range waiting {
		level, known := s.requests[request.ID]
		if !known {
			action, user := request.Action, request.Asker.User
			level = max(s.room.levelOf(action.Describe(), user), s.room.levelOf(action.Origin, user),
				s.room.Gate.Guard.Policy().ReadBackLevel(action.Type))
			if action.Amount != nil {
				level = max(level, s.room.levelOf(request.Reason, user))
			}
		}
		levels[request.ID] = level
	}
	s.requests = levels
}

func clip(text string) string { return prose.Clip(text, maxLineBytes, "…") }
