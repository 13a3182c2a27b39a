package conductor

import (
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/presence"
)

// An Effect is something that the room must do for the conductor.
type Effect interface{ effect() }

// For the mouth.
type (
	// Begin opens a reply.
	Begin mouth.Reply
	// Say adds text to a reply, and ends it unless More is set.
	Say struct {
		Reply int
		Text  string
		More  bool
	}
	// Hush stops speech and drops what was waiting to be said.
	Hush struct{ Reason string }
	// Silence ends the ringing of the room's timers and alarms, for good unless For is set.
	Silence struct{ For time.Duration }
	// Deliver puts text in a member's inbox without a word in the room.
	Deliver struct{ Member, Text string }
)

// For the other rooms.
type (
	// Claim asks to be the room that answers a call. It replaces the room's earlier claim.
	Claim Turn
	// Objection passes on a no or a stop, which may be meant for the room that answered.
	Objection struct{ Text string }
)

// For the gate.
type (
	// Propose asks for an action.
	Propose gate.Proposal
	// ReadBackEnded starts the time in which to answer.
	ReadBackEnded struct {
		Ticket gate.Ticket
		At     time.Time
	}
	// Answer passes on what was said after a read-back.
	Answer struct {
		Ticket gate.Ticket
		Spoken approval.Spoken
	}
	// StepUp moves a spoken approval to the phone.
	StepUp struct{ Ticket gate.Ticket }
	// Withdraw stops a proposal that has not run.
	Withdraw struct {
		Ticket gate.Ticket
		Cause  approval.Cause
	}
)

// For the coding agents.
type (
	// DenyHeld denies calls that wait for a signature. The reason reaches their agents.
	DenyHeld struct {
		Requests []string
		Reason   string
	}
	// PauseAgents stops runs from using any more tools.
	PauseAgents struct{ Agents []commands.Agent }
)

// A Chat names a conversation. The zero Chat is the guests'.
type Chat struct {
	Member string
	Open   bool // tools and names are open, since the member holds authority
}

// For the language model.
type (
	// Ask starts a round: on the person's words, or else on the results of its look-ups.
	Ask struct {
		Exchange int
		Chat     Chat
		Text     string
		Results  []conversation.Outcome
	}
	// Abandon cancels the round under way.
	Abandon struct{}
	// Tell gives a conversation the results that the assistant has reported itself.
	Tell struct {
		Chat    Chat
		Results []conversation.Outcome
	}
	// Amend tells a conversation what was really said of its last reply.
	Amend struct {
		Chat Chat
		Text string
	}
)

// For the records.
type (
	// Report publishes an event.
	Report event.Event
	// Transcribe keeps a line of the transcript.
	Transcribe struct {
		Member, Text string
		Idle, Reply  bool
	}
	// NoteRefusal puts in the ledger a refusal that never reached the gate.
	NoteRefusal struct {
		Member string
		Cause  approval.Cause
	}
	// NoteVisitor keeps a snapshot and a log line.
	NoteVisitor struct{ Camera presence.Camera }
	// NoteIncident writes an incident file.
	NoteIncident struct{ Refusals []Refusal }
)

// A Refusal is one request for what the assistant cannot or may not do.
type Refusal struct {
	Time           time.Time
	Member, Reason string
	Asked          string
}

func (Begin) effect()         {}
func (Say) effect()           {}
func (Hush) effect()          {}
func (Silence) effect()       {}
func (Deliver) effect()       {}
func (Claim) effect()         {}
func (Objection) effect()     {}
func (Propose) effect()       {}
func (ReadBackEnded) effect() {}
func (Answer) effect()        {}
func (StepUp) effect()        {}
func (Withdraw) effect()      {}
func (DenyHeld) effect()      {}
func (PauseAgents) effect()   {}
func (Ask) effect()           {}
func (Abandon) effect()       {}
func (Tell) effect()          {}
func (Amend) effect()         {}
func (Report) effect()        {}
func (Transcribe) effect()    {}
func (NoteRefusal) effect()   {}
func (NoteVisitor) effect()   {}
func (NoteIncident) effect()  {}
