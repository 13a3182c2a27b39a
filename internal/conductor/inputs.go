package conductor

import (
	"time"

	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

// An Input is something that happened to a room.
type Input interface{ input() }

// A Turn is what one voice said, placed on the clock.
type Turn struct {
	ear.Turn
	Began, Ended time.Time
	Resuming     bool // the reply that paused for it is about to go on
}

type (
	// Heard is a finished turn.
	Heard Turn
	// Overheard is part of a turn that is going on while the assistant speaks. It can only interrupt, or show that somebody is there.
	Overheard Turn
	// Awarded settles the room's Claim: it answers the call, or another room does.
	Awarded struct{ Won bool }
	// Objected is an Objection from a room within earshot.
	Objected struct{ Text string }
	// Typed is text from a member whose key or passkey the caller has checked.
	Typed struct{ Member, Text string }
	// Unlocked is a member's signed request for authority, which the caller has checked.
	Unlocked struct{ Member string }
	// Seen is one fresh camera frame.
	Seen struct {
		Camera presence.Camera
		Faces  []presence.Stamp
	}
	// Occupied is a device's signal. With Others it says that more than one person is in the room, which
	// makes it count as shared for a while; a device that still finds so must say it again.
	Occupied struct{ Others bool }
	// Pressed is a click.
	Pressed struct{ Button Button }
	// Ruled is news from the gate.
	Ruled gate.Ruling
	// Drafted is a piece of the language model's reply.
	Drafted struct {
		Exchange int
		Text     string
		Sources  []privacy.Source
	}
	// Considered ends a round with the language model.
	Considered struct {
		Exchange int
		Turn     conversation.Turn
		Err      error
	}
	// Spoke is the mouth's word that it is done with a reply.
	Spoke mouth.Spoken
	// Unprompted is text to say outside any exchange. Give it only while the conductor is Free.
	Unprompted struct {
		To, Text  string
		Sources   []privacy.Source
		Chime     bool
		Rings     bool     // it repeats, so it is not transcribed
		Delivered bool     // it is on its member's phone already
		Held      []string // the requests of the agents' calls that it announces
	}
	// Lost says that some of what was said has not been heard.
	Lost struct{}
	// Tick lets time pass.
	Tick struct{}
	// Closing comes before the assistant stops.
	Closing struct{}
)

func (Heard) input()      {}
func (Overheard) input()  {}
func (Awarded) input()    {}
func (Objected) input()   {}
func (Typed) input()      {}
func (Unlocked) input()   {}
func (Seen) input()       {}
func (Occupied) input()   {}
func (Pressed) input()    {}
func (Ruled) input()      {}
func (Drafted) input()    {}
func (Considered) input() {}
func (Spoke) input()      {}
func (Unprompted) input() {}
func (Lost) input()       {}
func (Tick) input()       {}
func (Closing) input()    {}
