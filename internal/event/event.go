// Package event describes what the assistant did, for scenes, the demo and the daemon's log.
package event

import (
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/presence"
)

// A Kind names an event.
type Kind string

// The kinds of event.
const (
	Heard       Kind = "heard"
	Asked       Kind = "asked"
	Acted       Kind = "acted"
	Failed      Kind = "failed"
	Refused     Kind = "refused"
	Said        Kind = "said"
	Stopped     Kind = "stopped"
	SentToPhone Kind = "sent_to_phone"
	Authority   Kind = "authority"
	Secure      Kind = "secure"
	Microphone  Kind = "microphone"
	Visitor     Kind = "visitor"
	Incident    Kind = "incident"
)

// Kinds lists every kind.
var Kinds = []Kind{
	Heard, Asked, Acted, Failed, Refused, Said, Stopped, SentToPhone, Authority, Secure, Microphone, Visitor, Incident,
}

// An Event is one thing that happened in a room. Text, Detail, Member, Approver and Challenge are
// private: they are never logged.
type Event struct {
	Kind      Kind
	Time      time.Time
	Room      string
	Member    string
	Approver  string // whose key may allow what is Asked
	Text      string
	Voice     presence.Stamp
	Action    approval.Action
	Tier      approval.Tier
	Request   string
	Challenge string
	Reason    string // a short fixed code
	Detail    string // the reason in words
	On        bool
	Latency   time.Duration
	Stages    Stages // of what was Said
}

// Stages says when each step from a request to its first sound ended. One that did not happen is zero.
type Stages struct {
	Since                              time.Time // the end of the request
	Began, Recognised, Stamped, Judged time.Time // in the ear
	Heard                              time.Time // the room has the turn
	Worded                             time.Time // the tool, or the language model, has given the first words
	Checked                            time.Time // the privacy check has let them through
	Sounded                            time.Time
}

// Milliseconds gives the stages by name, counted from the end of the request.
func (s Stages) Milliseconds() map[string]int64 {
	stages := map[string]int64{}
	for name, at := range map[string]time.Time{
		"began": s.Began, "recognised": s.Recognised, "stamped": s.Stamped, "judged": s.Judged,
		"heard": s.Heard, "worded": s.Worded, "checked": s.Checked, "sounded": s.Sounded,
	} {
		if !at.IsZero() {
			stages[name] = at.Sub(s.Since).Milliseconds()
		}
	}
	return stages
}

// Fields returns the event's public form.
func (e Event) Fields() map[string]any {
	f := map[string]any{"event": string(e.Kind)}
	switch e.Kind {
	case Heard:
		f["text"], f["speaker"], f["band"], f["score"] = e.Text, orNull(e.Member), e.Voice.Band.String(), e.Voice.Score
	case Asked, Acted, Failed, Refused:
		f["type"], f["targets"], f["params"], f["member"] = orNull(e.Action.Type), e.Action.TargetIDs(), e.Action.Params, orNull(e.Member)
		f["reason"], f["detail"] = e.Reason, e.Detail
		if e.Request != "" {
			f["tier"], f["source"] = e.Tier.String(), e.Action.Source.String()
		}
	case Said:
		f["text"], f["member"], f["latency_ms"] = e.Text, orNull(e.Member), e.Latency.Milliseconds()
		f["stages_ms"] = e.Stages.Milliseconds()
	case SentToPhone:
		f["text"], f["member"] = e.Text, e.Member
	case Authority:
		f["member"], f["reason"] = orNull(e.Member), e.Reason
	case Secure:
		f["on"], f["reason"] = e.On, e.Reason
	case Microphone:
		f["state"] = e.Reason
	case Stopped:
		f["reason"] = e.Reason
	}
	return f
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}
