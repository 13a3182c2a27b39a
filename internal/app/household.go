package app

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/store"
)

const tickTime = 250 * time.Millisecond

// live is the daemon's household: an assistant on the machine's devices, built anew after each change.
type live struct {
	daemon  Daemon
	life    context.Context
	clients *clients.Registry
	chat    swappableChat
	current atomic.Pointer[build]

	changing sync.Mutex
	setup    Setup
	retired  []*Senses // a screen may still be using them
	frees    []func()  // of the privacy guards made since the start

	listeners   sync.Map // of *func(event.Event)
	lent        sync.Map // the rooms whose microphone and speaker are a screen's
	downloads   downloads
	unreachable atomic.Pointer[[]string]         // the listeners that could not be opened
	people      atomic.Pointer[identity.Service] // set once the server is made
}

// A build is one assistant, with the devices that feed it.
type build struct {
	*devices
	stop    context.CancelFunc
	rebuilt chan struct{}
}

var _ household.Household = (*live)(nil)

// start builds the assistant from the set-up as it stands. The caller holds changing.
func (l *live) start() error {
	assistant, err := Start(l.life, l.setup)
	if err != nil {
		return err
	}
	l.setup.Desk = assistant.Agents()
	ctx, stop := context.WithCancel(l.life)
	next := &build{newDevices(assistant, &l.lent), stop, make(chan struct{})}
	if !l.daemon.AgentsOnly {
		for _, r := range next.Rooms {
			next.open(ctx, r)
		}
	}
	next.running.Go(func() { Every(ctx, tickTime, next.Tick) })
	next.tried.Wait()
	next.announceTo(l.daemon.Note)
	if before := l.current.Swap(next); before != nil {
		close(before.rebuilt)
	}
	return nil
}

func (b *build) end() {
	b.Stop()
	b.stop()
	b.running.Wait()
}

// Change leaves the rooms as they were if the edit fails. A file that no longer reads stays as it was in force, since
// it must not keep a forgotten member in the rooms. If the store then fails they stay closed, which allows nothing.
func (l *live) Change(ctx context.Context, edit func() error) error {
	l.changing.Lock()
	defer l.changing.Unlock()
	if err := errors.Join(l.life.Err(), ctx.Err()); err != nil {
		return err
	}
	if err := edit(); err != nil {
		return err
	}
	if err := l.rereadSettings(); err != nil {
		l.daemon.Note(fmt.Sprintf("The settings stay as they were: %v", err))
	}
	if policy, err := l.daemon.loadPolicy(l.life, l.setup.Store); err != nil {
		l.daemon.Note(fmt.Sprintf("The policy stays as it was: %v", err))
	} else {
		l.setup.Policy = policy
		l.clients.SetPolicy(policy)
	}
	before := l.current.Load()
	before.end()
	l.setup.Microphones = map[string]conductor.Microphone{}
	before.Loop.Call(func() {
		for _, r := range before.Rooms {
			l.setup.Microphones[r.Settings.Name] = r.State().Microphone
		}
	})
	return l.start()
}

func (l *live) close() {
	l.changing.Lock()
	defer l.changing.Unlock()
	l.current.Load().end()
}

func (l *live) observe(e event.Event) {
	l.daemon.Observe(e)
	l.listeners.Range(func(listener, _ any) bool {
		(*listener.(*func(event.Event)))(e)
		return true
	})
}

func (l *live) Subscribe(listener func(event.Event)) (cancel func()) {
	l.listeners.Store(&listener, nil)
	return func() { l.listeners.Delete(&listener) }
}

func (l *live) UseOwnDevices(room string, own bool) {
	if own {
		l.lent.Delete(room)
		return
	}
	l.lent.Store(room, nil)
	l.current.Load().awaitSpeakerClosed(room)
}

func (l *live) Senses() household.Senses {
	b := l.current.Load()
	return household.Senses{Ear: b.Senses.Ear, Eye: b.Senses.Eye, Voice: b.Senses.Voice, Faces: b.Faces}
}

func (l *live) Rebuilt() <-chan struct{}             { return l.current.Load().rebuilt }
func (l *live) Rooms() []*room.Room                  { return l.current.Load().Rooms }
func (l *live) Room(name string) (*room.Room, error) { return l.current.Load().Room(name) }
func (l *live) Settings() config.Config              { return l.current.Load().Config }
func (l *live) Policy() *approval.Policy             { return l.current.Load().Policy }
func (l *live) Guard() *approval.Guard               { return l.current.Load().guard }
func (l *live) Store() *store.Store                  { return l.current.Load().Store }
func (l *live) Home() home.Home                      { return l.daemon.Home }
func (l *live) Waiting() []approval.Request          { return l.current.Load().Waiting() }
func (l *live) Deny(id string) error                 { return l.current.Load().Deny(id) }
func (l *live) Unlock(member, room string) error     { return l.current.Load().Unlock(member, room) }

func (l *live) Type(member, room, text string) error {
	return l.current.Load().Type(member, room, text)
}

func (l *live) Press(room, button string, signed bool) error {
	return l.current.Load().Press(room, button, signed)
}

func (l *live) Allow(ctx context.Context, id string, s approval.Signature) error {
	return l.current.Load().Allow(ctx, id, s)
}

func (l *live) Inbox(ctx context.Context, member string) ([]store.Message, error) {
	return l.current.Load().Inbox(ctx, member)
}

func (l *live) VerifySignature(ctx context.Context, message []byte, s approval.Signature) (string, error) {
	return l.current.Load().VerifySignature(ctx, message, s)
}

func (l *live) hasPhone(member string) bool {
	people := l.people.Load()
	return people != nil && people.HasPhone(member)
}
