package room

import (
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

// A View is all that a room may see at one moment.
type View struct {
	Microphone conductor.Microphone `json:"microphone"`
	Secure     bool                 `json:"secure"`
	Busy       bool                 `json:"busy"`
	Holders    []string             `json:"holders"`
	// Company is the room as judged for whoever holds authority, or else for the viewer.
	Company  privacy.Room `json:"company"`
	Discreet bool         `json:"discreet"`
	Lines    []Line       `json:"lines"`
	Waiting  []Waiting    `json:"waiting"`
	Timers   []Timer      `json:"timers"`
	Notices  []event.Kind `json:"notices"`
	// Whether the viewer's own approvals and inbox may be open on this screen.
	ShowApprovals bool `json:"show_approvals"`
	ShowInbox     bool `json:"show_inbox"`
}

// A Line is a turn or a reply. One that the room may not see now has no text.
type Line struct {
	ID      int    `json:"id"`
	Reply   bool   `json:"reply"`
	Speaker string `json:"speaker,omitempty"`
	Text    string `json:"text,omitempty"`
}

// Waiting is one of the room's requests that wait for proof. One that the room may not see now has no description.
type Waiting struct {
	ID          string        `json:"id"`
	Tier        approval.Tier `json:"tier"`
	Description string        `json:"description,omitempty"`
	Words       string        `json:"words,omitempty"`
	Viewers     bool          `json:"viewers"` // the viewer's key may allow it
}

// A Timer is a countdown in the room.
type Timer struct {
	Label string    `json:"label"`
	Ends  time.Time `json:"ends"`
}

// View judges everything afresh. The viewer is the member who is signed in at the screen, or "".
func (s *Screen) View(viewer string) View {
	r := s.room
	now, state := r.Loop.Now(), r.State()
	v := View{
		Microphone: state.Microphone, Secure: state.Secure, Busy: state.Busy, Discreet: r.Config.Discreet,
		Holders: append([]string{}, state.Holders...), Lines: []Line{}, Waiting: []Waiting{}, Timers: s.timers(), Notices: []event.Kind{},
		Company: s.company(state.Holders, viewer),
		// The inbox does not keep its replies' sources, so each counts as secret.
		ShowInbox: viewer != "" && s.maySee(viewer, privacy.Secret),
	}
	s.lines = slices.DeleteFunc(s.lines, func(l line) bool { return now.Sub(l.at).Abs() >= shownTime })
	for _, l := range s.lines {
		if !s.maySee(l.member, l.level) {
			l.Text, l.Speaker = "", ""
		}
		v.Lines = append(v.Lines, l.Line)
	}
	for _, kind := range []event.Kind{event.Incident, event.Visitor} {
		if at, ok := s.notices[kind]; ok && now.Sub(at).Abs() < shownTime {
			v.Notices = append(v.Notices, kind)
		}
	}
	waiting := r.Gate.Waiting()
	s.rate(waiting)
	for _, request := range waiting {
		viewers := viewer != "" && request.Approver == viewer
		if viewers {
			s.viewersAt[s.requests[request.ID]] = now
		}
		if request.Asker.Room == r.Settings.Name {
			v.Waiting = append(v.Waiting, s.describe(request, viewers))
		}
	}
	for level, at := range s.viewersAt {
		if now.Sub(at).Abs() < outcomeTime {
			v.ShowApprovals = s.maySee(viewer, privacy.Level(level)) //nolint:gosec // it indexes the levels
		}
	}
	return v
}

func (s *Screen) describe(request approval.Request, viewers bool) Waiting {
	w := Waiting{ID: request.ID, Tier: request.Tier, Viewers: viewers}
	if s.maySee(request.Asker.User, s.requests[request.ID]) {
		w.Description = clip(request.Action.Describe())
		// An answer that begins before the read-back ends is no consent, so the words are not shown sooner.
		if words, _ := s.room.conductor.Awaiting(); words == request.Challenge && !s.room.mouth.Busy() {
			w.Words = words
		}
	}
	return w
}

// maySee is stricter than hearing. Headphones do not cover a screen, and a face that
// presence still takes for a bad frame already hides text, which can come back as speech cannot.
func (s *Screen) maySee(addressee string, level privacy.Level) bool {
	audience := s.room.Audience(addressee)
	audience.Headphones = false
	for _, at := range s.strangerAt {
		if addressee != "" && s.room.Loop.Now().Sub(at) < presence.CameraTimeout {
			audience = privacy.Audience{Room: privacy.Others}
		}
	}
	return audience.MayHear(level)
}

func (s *Screen) company(holders []string, viewer string) privacy.Room {
	r := s.room
	if len(holders) > 0 {
		return r.Audience(holders[0]).Room
	}
	if r.Audience(viewer).Room == privacy.Alone {
		return privacy.Alone
	}
	return privacy.Unknown
}
