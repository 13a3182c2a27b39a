// Package app is the one place where the parts are wired together.
package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

// Without a phone or a device key, what is withheld or waits is in the member's passkey session.
const inboxPointer = "your inbox in Sotto"

// Setup is what an assistant is made from.
type Setup struct {
	Loop        loop.Loop
	Store       *store.Store
	Config      config.Config
	Policy      *approval.Policy
	Privacy     *privacy.Guard
	Senses      *Senses
	World       World
	Desk        *desk.Desk         // outlasts a rebuild; nil makes a new one
	Model       conversation.Model // nil when there is none
	Observe     func(event.Event)  // called on the loop
	Trouble     func(error)
	HasPhone    func(member string) bool        // whether one is paired; must not block; nil in a scene
	Microphones map[string]conductor.Microphone // by room: states that are newer than the store's
	Random      io.Reader                       // nil but in a scene that must repeat itself
}

// An Assistant is a house's rooms around one gate. Call its methods off the loop.
type Assistant struct {
	Setup
	Rooms []*room.Room
	Faces eye.Gallery

	learning sync.Mutex // so that the latest language wins
	guard    *approval.Guard
	gate     *gate.Gate
	desk     *desk.Desk
	shared   *room.Shared
	tools    []tools.Tool
}

// OpenGuard returns the house's approval guard, which keeps its state in the store.
func OpenGuard(ctx context.Context, s *store.Store, c approval.Config) (*approval.Guard, error) {
	kept, signer, err := homeApprovals(ctx, s)
	if err != nil {
		return nil, err
	}
	c.Store, c.Signer = clients.HouseStore(kept), signer
	return approval.New(c)
}

// Start wires an assistant together. Nobody holds authority, and nothing from before is waiting.
func Start(ctx context.Context, setup Setup) (_ *Assistant, err error) {
	a := &Assistant{Setup: setup, desk: setup.Desk}
	if a.desk == nil {
		a.desk = desk.New(a.Loop)
	}
	policy := a.Config.Tools.Over(cmp.Or(a.Policy, approval.DefaultPolicy()))
	if a.guard, err = OpenGuard(ctx, a.Store, approval.Config{Policy: policy, Privacy: a.Privacy, Random: a.Random}); err != nil {
		return nil, err
	}
	for _, client := range []string{gate.Client, gate.AgentClient} {
		if _, err := a.guard.VoidWaiting(ctx, a.Loop.Now(), client); err != nil {
			return nil, err
		}
	}
	shared, err := a.share(ctx)
	if err != nil {
		return nil, err
	}
	for _, settings := range a.Config.Rooms {
		microphone := conductor.Paused
		if _, err := a.Store.Setting(ctx, room.MicrophoneSetting(settings.Name), &microphone); err != nil {
			return nil, err
		}
		if a.Store.Latched(room.MicrophoneSetting(settings.Name)) {
			microphone = conductor.Off
		}
		a.Rooms = append(a.Rooms, room.New(shared, settings, cmp.Or(a.Microphones[settings.Name], microphone)))
	}
	each(a.World, func(p starter) { p.Started(a) })
	return a, nil
}

func (a *Assistant) share(ctx context.Context) (*room.Shared, error) {
	shared := &room.Shared{
		Loop: a.Loop, Config: a.Config, Privacy: a.Privacy, Records: a.Store, Model: a.Model, Observe: a.Observe, Trouble: a.Trouble,
		Members: map[string]presence.Member{}, Confirmable: map[string]bool{}, Latch: a.Store.Latch,
	}
	a.shared = shared
	members, err := a.Store.Members(ctx)
	if err != nil {
		return nil, err
	}
	if shared.Voices, a.Faces, err = enrol.Galleries(ctx, a.Store); err != nil {
		return nil, err
	}
	shared.Voices.Own = a.Senses.own
	roles, comforts, hasDevice := map[string]string{}, map[string]string{}, map[string]bool{}
	shared.Pointer = func(member string) string {
		if hasDevice[member] || a.HasPhone == nil || a.HasPhone(member) {
			return privacy.DefaultPointer
		}
		return inboxPointer
	}
	for _, m := range members {
		keys, err := a.guard.Keys(ctx, m.Name)
		if err != nil {
			return nil, err
		}
		hasDevice[m.Name] = slices.ContainsFunc(keys, func(k approval.Key) bool { return k.Passkey == nil })
		roles[m.Name] = m.Role
		shared.Members[m.Name] = presence.Member{Owner: m.Role == store.RoleOwner, SharesPersonal: m.SharesPersonal}
		shared.Confirmable[m.Name] = len(m.Voice) > 0 && a.Senses.CanStamp()
	}
	for _, r := range a.Config.Rooms {
		comforts[r.Name] = r.Comforts
	}
	if a.tools, err = a.World.join(ctx, a); err != nil {
		return nil, err
	}
	a.gate = gate.New(gate.Parts{
		Loop: a.Loop, Guard: a.guard, Ledger: a.Store, Tools: append(slices.Clip(a.tools), desk.Tool{}), Roles: roles, Comforts: comforts, Trouble: a.Trouble,
	})
	shared.Gate = a.gate
	if err := a.desk.Attach(ctx, a.gate, a.Store); err != nil {
		return nil, err
	}
	a.Relearn()
	return shared, nil
}

// Room finds a room by name; the empty name is the first.
func (a *Assistant) Room(name string) (*room.Room, error) {
	i := slices.IndexFunc(a.Rooms, func(r *room.Room) bool { return name == "" || strings.EqualFold(r.Settings.Name, name) })
	if i < 0 {
		return nil, fmt.Errorf("%w: there is no room %.40q", server.ErrBadRequest, name)
	}
	return a.Rooms[i], nil
}

// Tick lets time pass. Call it a few times a second.
func (a *Assistant) Tick() {
	a.Loop.Call(func() {
		a.gate.Tick()
		a.desk.Tick()
		for _, r := range a.Rooms {
			r.Handle(conductor.Tick{})
		}
		each(a.World, func(p ticker) { p.Tick(a) })
	})
}

// Stop ends speech, authority and whatever is waiting. Let the loop settle before closing the store.
func (a *Assistant) Stop() {
	a.desk.Detach()
	a.Loop.Call(func() {
		for _, r := range a.Rooms {
			r.Handle(conductor.Closing{})
		}
	})
}
