package app

import (
	"context"
	"fmt"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

// latchPatience is how long a stalled disk may hold up the answer to a click.
const latchPatience = 2 * time.Second

// VerifySignature returns the member whose enrolled key signed the message.
// The methods below that take a member trust that it came from here.
func (a *Assistant) VerifySignature(ctx context.Context, message []byte, s approval.Signature) (member string, err error) {
	return a.guard.VerifySignature(ctx, message, s)
}

// Unlock gives a member authority in a room.
func (a *Assistant) Unlock(member, room string) error {
	return a.send(room, conductor.Unlocked{Member: member})
}

// Type is a member's typed turn. It returns before the answer.
func (a *Assistant) Type(member, room, text string) error {
	return a.send(room, conductor.Typed{Member: member, Text: text})
}

func (a *Assistant) send(name string, in conductor.Input) error {
	r, err := a.Room(name)
	if err == nil {
		a.Loop.Call(func() { r.Handle(in) })
	}
	return err
}

// Waiting lists every request that waits for proof, oldest first.
func (a *Assistant) Waiting() (waiting []approval.Request) {
	a.Loop.Call(func() { waiting = a.gate.Waiting() })
	return waiting
}

// Press is a click from outside the room. Unsigned, it may only make the room hear or hold less.
func (a *Assistant) Press(name, label string, signed bool) error {
	r, err := a.Room(name)
	if err != nil {
		return err
	}
	button, err := conductor.ParseButton(label)
	if err != nil {
		return fmt.Errorf("%w: %w", server.ErrBadRequest, err)
	}
	var latching <-chan struct{}
	a.Loop.Call(func() {
		loosens := button == conductor.Listen || button == conductor.SecureOn || button == conductor.Pause && r.MicrophoneOff()
		if loosens && !signed {
			err = server.ErrUnsigned
			return
		}
		r.Handle(conductor.Pressed{Button: button})
		if button == conductor.MicOff {
			latching = r.Latching()
		}
	})
	if latching != nil { // it is off already; the answer also promises that it stays so
		select {
		case <-latching:
		case <-time.After(latchPatience):
		}
	}
	return err
}

// Allow settles a request by its approver's signature.
func (a *Assistant) Allow(ctx context.Context, id string, s approval.Signature) error {
	return a.gate.Tap(ctx, id, s)
}

// Deny refuses a request. Anyone may.
func (a *Assistant) Deny(id string) (err error) {
	a.Loop.Call(func() { err = a.gate.Deny(id) })
	return err
}

// Inbox returns what was kept from the room for a member.
func (a *Assistant) Inbox(ctx context.Context, member string) ([]store.Message, error) {
	return a.Store.Inbox(ctx, member)
}
