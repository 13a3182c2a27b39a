// Package conductor is one room's turn-taking: inputs in, effects out, no I/O and no clock.
//
// It decides whether words were meant for the assistant, whose they are and what they propose.
// It runs nothing and speaks nothing: proposals go to the gate and text goes to the mouth.
package conductor

import (
	"cmp"
	"time"

	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

// Settings are what stays the same while a conductor runs.
type Settings struct {
	Room         string
	Name         string // the assistant's spoken name
	SilentGuests bool
	Discreet     bool
	Microphone   Microphone // its state at the start
	Understand   func(text string, c commands.Context) commands.Understanding
	// CanConfirm reports whether the room can read back to this member and check their spoken answer.
	CanConfirm func(member string) bool
	// Pointer names where a member finds what is withheld or waits for them. Nil is their phone.
	Pointer func(member string) string
	// Ringing reports that a timer or an alarm is going off in the room. Nil is never.
	Ringing func() bool
	// HasNeighbours says that other rooms may hear the same call, so it is claimed before it is answered.
	HasNeighbours bool
	// MidTurn reports that somebody is speaking. Nil is never.
	MidTurn func() bool
	// Agents is nil in a house that knows of none. IsOwner says who may direct them.
	Agents  Agents
	IsOwner func(member string) bool
}

// A Conductor runs one room. It is not safe for concurrent use.
type Conductor struct {
	Settings
	people *presence.Room

	now     time.Time
	effects []Effect
	serial  int // the last id given to an exchange, a reply or a ticket

	followUp  followUp
	claimed   *call // the one that waits to be won
	previous  understood
	recalled  recalled
	thinking  *exchange // the one that waits for the language model
	tickets   map[gate.Ticket]*ticket
	awaited   *ticket // the one that waits for a spoken answer
	replies   map[int]reply
	lastSpoke time.Time
	lately    string // its own latest words, to know their echo
	refusals  []Refusal
	silenced  time.Time // when a ring was last stopped
	announced announced
	dictation *dictation // the one being spoken
	choosing  *dictation // the one that waits for its agent's name
}

// New returns a conductor that keeps the given presence up to date.
func New(s Settings, people *presence.Room) *Conductor {
	return &Conductor{Settings: s, people: people, tickets: map[gate.Ticket]*ticket{}, replies: map[int]reply{}}
}

// Step takes one input and returns what must now be done, in order.
func (c *Conductor) Step(now time.Time, in Input) []Effect {
	c.now, c.effects = now, nil
	c.notice(c.people.Advance(now), presence.RoomCamera)
	switch in := in.(type) {
	case Heard:
		c.hear(Turn(in))
	case Overheard:
		c.overhear(Turn(in))
	case Awarded:
		c.awarded(in)
	case Objected:
		c.objected(in.Text)
	case Typed:
		c.typed(in)
	case Seen:
		c.notice(c.people.See(now, in.Camera, in.Faces), in.Camera)
	case Unlocked:
		c.notice(c.people.Unlock(now, in.Member), presence.RoomCamera)
	case Occupied:
		if in.Others {
			c.people.Occupied(now)
		}
	case Pressed:
		c.press(in.Button)
	case Ruled:
		c.ruled(gate.Ruling(in))
	case Drafted:
		c.drafted(in)
	case Considered:
		c.considered(in)
	case Spoke:
		c.spoke(in)
	case Unprompted:
		c.volunteer(in)
	case Lost:
		if c.Dictating() {
			c.dropDictation(lineDictationLost)
		}
	case Tick:
		c.awaitDictation()
	case Closing:
		c.close()
	}
	return c.effects
}

// Awaiting reports whether a spoken answer is awaited, and the one-time words if they are it.
func (c *Conductor) Awaiting() (challenge string, awaiting bool) {
	if c.awaited == nil {
		return "", false
	}
	return c.awaited.challenge, true
}

// Pending reports whether there is anything that a "no" would stop.
func (c *Conductor) Pending() bool {
	return len(c.tickets) > 0 || c.claimed != nil || c.dictation != nil
}

func (c *Conductor) pointer(member string) string {
	if c.Pointer == nil {
		return privacy.DefaultPointer
	}
	return cmp.Or(c.Pointer(member), privacy.DefaultPointer)
}

func (c *Conductor) do(e Effect) { c.effects = append(c.effects, e) }

func (c *Conductor) report(e event.Event) { c.do(Report(e)) }

func (c *Conductor) nextID() int {
	c.serial++
	return c.serial
}

// notice reports changes of presence.
func (c *Conductor) notice(changes []presence.Change, camera presence.Camera) {
	for _, change := range changes {
		e := event.Event{Member: change.Member, Reason: string(change.Why)}
		switch change.Kind {
		case presence.AuthorityGained:
			e.Kind, e.On = event.Authority, true
		case presence.AuthorityLost:
			e.Kind, e.Member = event.Authority, ""
			if holders := c.people.Holders(c.now); len(holders) > 0 {
				e.Member = holders[0]
			}
		case presence.SecureOn, presence.SecureOff:
			e.Kind, e.On = event.Secure, change.Kind == presence.SecureOn
		case presence.Visitor:
			c.do(NoteVisitor{Camera: camera})
			continue
		}
		c.report(e)
	}
}

func (c *Conductor) close() {
	c.stop(gate.Restarted)
	c.notice(c.people.Close(c.now), presence.RoomCamera)
}
