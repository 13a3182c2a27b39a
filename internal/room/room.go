// Package room runs one room: it feeds the conductor what the ear, the eye and people report,
// and carries out the conductor's effects through the gate, the mouth, the model and the store.
package room

import (
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

// Shared is what all the rooms of a house have in common.
type Shared struct {
	Loop    loop.Loop
	Config  config.Config
	Members map[string]presence.Member
	Voices  ear.Gallery
	// Confirmable holds the members whose spoken answers can be checked.
	Confirmable map[string]bool
	Privacy     *privacy.Guard
	Gate        *gate.Gate
	Records     Records
	Model       conversation.Model         // nil when there is none
	Observe     func(event.Event)          // called on the loop
	Pointer     func(member string) string // where their withheld replies go; nil is their phone. The gate calls it off the loop
	Timers      Timers                     // nil when the house keeps none
	Agents      Agents                     // nil when it knows of none
	Trouble     func(error)
	// Latch holds a microphone off without the database. It may be nil.
	Latch func(name string, set bool) error

	language atomic.Pointer[Language]
	calls    calls
}

// A Room is called on the loop, except where a method says otherwise.
type Room struct {
	*Shared
	Settings config.Room
	// Player holds the room's speech, for its speaker to pull.
	Player *mouth.Player

	people    *presence.Room
	conductor *conductor.Conductor
	mouth     *mouth.Mouth
	chats     chats
	records   *loop.Lane
	snapshots [2]func() []byte // of the latest frame, by camera
	attention atomic.Pointer[attention]
	screen    *Screen             // nil while none is attached
	earshot   map[*Room]time.Time // when each last heard the same call as this room
	notices   []notice            // waiting for the room to be free
	giving    func(mouth.Spoken)  // ends the notice under way
	latching  chan struct{}       // nil unless the microphone's switch is on its way to the disk
	closed    bool

	guessing, priming, preparing headStart
	heard                        timeline
}

// New returns a room in which nobody holds authority. Until it is given a voice, replies are text only.
func New(shared *Shared, settings config.Room, microphone conductor.Microphone) *Room {
	r := &Room{
		Shared: shared, Settings: settings, Player: mouth.NewPlayer(),
		people: presence.NewRoom(shared.Members), records: loop.NewLane(shared.Loop), earshot: map[*Room]time.Time{},
	}
	r.conductor = conductor.New(conductor.Settings{
		Room: settings.Name, Name: shared.Config.Name, Microphone: microphone,
		SilentGuests: shared.Config.Guests == config.GuestsSilent, Discreet: shared.Config.Discreet,
		Understand: shared.understand, Pointer: shared.Pointer, HasNeighbours: len(shared.Config.Rooms) > 1,
		Ringing: r.ringing, MidTurn: func() bool { return shared.calls.midTurn[r] },
		Agents: shared.Agents, IsOwner: func(member string) bool { return shared.Members[member].Owner },
		CanConfirm: func(member string) bool { return r.mouth.Voice != nil && shared.Confirmable[member] },
	}, r.people)
	r.mouth = mouth.New(mouth.Parts{
		Loop: shared.Loop, Guard: shared.Privacy, Player: r.Player,
		Audience: r.Audience, Deliver: r.deliver, Report: r.report, Pointer: shared.Pointer, Show: r.caption,
		Done: func(s mouth.Spoken) { r.Post(conductor.Spoke(s)) },
	})
	r.publishAttention()
	return r
}

// SetVoice gives the room a voice while something pulls from its Player, and takes it away with nil.
func (r *Room) SetVoice(voice mouth.Synthesizer) {
	r.mouth.Hush("no_speaker")
	r.mouth.Voice = voice
	r.prepare(func() string { return conductor.LineYes })
}

// Post hands the room an input from anywhere.
func (r *Room) Post(in conductor.Input) { r.Loop.Post(func() { r.Handle(in) }) }

// Handle takes one input and carries out what follows from it.
func (r *Room) Handle(in conductor.Input) {
	_, isClosing := in.(conductor.Closing)
	defer r.nextNotice()
	if spoke, ok := in.(conductor.Spoke); ok {
		defer r.given(mouth.Spoken(spoke))
	}
	if _, isRuling := in.(conductor.Ruled); r.closed && !isRuling {
		return
	}
	r.closed = r.closed || isClosing
	switch in := in.(type) {
	case conductor.Heard:
		r.heard = timeline{in.Ended, r.Loop.Now(), in.Stages}
		defer r.guessing.drop() // unless a round has taken it over
	case conductor.Ruled:
		if r.closed && in.Cause == gate.Unknown && in.Member != "" { // the room can no longer say it
			r.keep(conductor.Deliver{Member: in.Member, Text: in.Result.Say})
		}
	case conductor.Closing:
		r.DropGuess()
		r.priming.drop()
	}
	for _, effect := range r.conductor.Step(r.Loop.Now(), in) {
		r.carryOut(effect)
	}
	if r.conductor.Microphone == conductor.Off {
		r.guessing.drop() // its turn will never end
	}
	r.mouth.Rejudge()
	r.endIdleChats()
	r.publishAttention()
	r.refreshScreen(in)
	r.calls.settle(r.Loop.Now())
}

func (r *Room) carryOut(effect conductor.Effect) {
	switch e := effect.(type) {
	case conductor.Begin:
		if !r.closed {
			r.mouth.Begin(mouth.Reply(e))
		}
	case conductor.Say:
		r.mouth.Write(e.Reply, e.Text, e.More)
	case conductor.Hush:
		r.mouth.Hush(e.Reason)
	case conductor.Silence:
		r.Timers.Silence(r.Settings.Name, e.For)
	case conductor.Claim:
		r.calls.claim(r, conductor.Turn(e))
	case conductor.Objection:
		r.passOn(e)
	case conductor.Propose:
		e.Pointer = r.Pointer
		r.Gate.Propose(gate.Proposal(e), r.Audience(e.Member), func(ruling gate.Ruling) { r.Handle(conductor.Ruled(ruling)) })
	case conductor.ReadBackEnded:
		r.Gate.ReadBackEnded(e.Ticket, e.At)
	case conductor.Answer:
		r.Gate.Answer(e.Ticket, e.Spoken)
	case conductor.StepUp:
		r.Gate.StepUp(e.Ticket)
	case conductor.Withdraw:
		r.Gate.Withdraw(e.Ticket, e.Cause)
	case conductor.DenyHeld:
		r.Agents.Deny(e.Requests, e.Reason)
	case conductor.PauseAgents:
		r.Agents.Pause(e.Agents)
	case conductor.Ask:
		r.ask(e)
	case conductor.Abandon:
		r.chats.abandon()
	case conductor.Tell:
		r.chat(e.Chat).Record(e.Results)
	case conductor.Amend:
		r.chat(e.Chat).Spoken(e.Text)
	case conductor.Report:
		r.report(event.Event(e))
	default:
		r.keep(effect)
	}
}

// Audience judges who would hear a text meant for this member.
func (r *Room) Audience(addressee string) privacy.Audience {
	a := r.people.Audience(r.Loop.Now(), addressee)
	a.Headphones, a.Discreet = r.Settings.Headphones, r.Config.Discreet
	return a
}

// A State is how a room stands at one moment.
type State struct {
	Microphone conductor.Microphone
	Secure     bool
	Holders    []string
	Busy       bool // a reply is being made or spoken
	Sounding   bool // and it has begun to play
}

// State describes the room.
func (r *Room) State() State {
	now := r.Loop.Now()
	return State{
		Microphone: r.conductor.Microphone, Secure: r.people.Secure(now), Holders: r.people.Holders(now),
		Busy: r.mouth.Busy() || r.conductor.Thinking(), Sounding: r.mouth.Sounding(),
	}
}
