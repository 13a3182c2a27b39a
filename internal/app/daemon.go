package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/server/socket"
	"github.com/sotto/sotto/internal/store"
)

const (
	tickTime  = 250 * time.Millisecond
	pruneTime = 10 * time.Minute
)

// A Daemon is the assistant on a machine's own devices.
type Daemon struct {
	Home    home.Home
	Library *model.Library
	Version string
	Observe func(event.Event)
	Note    func(string) // a line for the person who runs it; never private text
	Ready   func(status server.Status, address string)
}

// running is a started daemon, as the server sees it.
type running struct {
	*devices
	chat *Chat
}

// Run serves until ctx ends. What is missing is noted and left off; what is wrong is an error.
func (d Daemon) Run(ctx context.Context) (err error) {
	setup := Setup{World: PracticeWorld(), Observe: d.Observe, Trouble: func(err error) { d.Note(err.Error()) }}
	if setup.Config, err = config.Load(d.Home.ConfigFile); err != nil {
		return err
	}
	if setup.Policy, err = config.LoadPolicy(d.Home.PolicyFile); err != nil {
		return err
	}
	unlock, err := d.Home.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	hasCamera := slices.ContainsFunc(setup.Config.Rooms, func(r config.Room) bool { return r.Camera+r.DoorCamera != "" })
	if setup.Senses, err = LoadSenses(ctx, d.Library, setup.Config.Voice, hasCamera); err != nil {
		return err
	}
	defer setup.Senses.Close()
	if setup.Store, err = store.Open(ctx, d.Home); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, setup.Store.Close()) }()
	chat, err := StartChat(ctx, d.Library, setup.Config.Conversation)
	if err != nil {
		return err
	}
	defer chat.Close()
	clock := loop.NewReal()
	setup.Loop, setup.Model = clock, chat.Model
	assistant, err := Start(ctx, setup)
	if err != nil {
		return err
	}
	defer clock.Settle()
	defer assistant.Stop()
	return d.serve(ctx, running{&devices{Assistant: assistant, off: map[string]string{}, note: func(string) {}}, chat})
}

func (d Daemon) serve(ctx context.Context, r running) error {
	private, err := socket.Listen(d.Home.Socket)
	if err != nil {
		return err
	}
	listeners, address := []net.Listener{private}, ""
	if loopback, err := net.Listen("tcp", r.Config.Listen); err != nil {
		r.mark("The loopback address", fmt.Errorf("%w; set `listen` in the configuration to a free one", err))
	} else {
		listeners, address = append(listeners, loopback), loopback.Addr().String()
	}

	ctx, stop := context.WithCancelCause(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer r.running.Wait()
	defer stop(nil)
	for _, room := range r.Rooms {
		r.open(ctx, room)
	}
	api := server.New(server.Parts{Version: d.Version, House: r})
	defer api.Close()
	for _, l := range listeners {
		background.Go(func() { stop(api.Serve(l)) })
	}
	prune := func() {
		if err := r.Store.Prune(ctx, time.Now()); err != nil && ctx.Err() == nil {
			r.Trouble(fmt.Errorf("old records could not be erased: %w", err))
		}
	}
	background.Go(func() { Every(ctx, tickTime, r.Tick) })
	background.Go(func() {
		prune()
		Every(ctx, pruneTime, prune)
	})
	r.tried.Wait()
	d.Ready(r.Status(), address)
	r.announceTo(d.Note)
	<-ctx.Done()
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// Status implements server.House.
func (r running) Status() server.Status {
	status := server.Status{House: "practice", Waiting: []string{}, Off: append(r.offLines(), r.Senses.Off...)}
	if off := r.chat.Off(); off != "" {
		status.Off = append(status.Off, off)
	}
	if !r.hasOwner() {
		status.Off = append(status.Off, "House commands are off, since no owner is enrolled: stop Sotto and run `sotto enroll NAME --owner`")
	}
	for _, request := range r.Waiting() {
		status.Waiting = append(status.Waiting, request.ID)
	}
	r.Loop.Call(func() {
		for _, room := range r.Rooms {
			state := room.State()
			status.Members = len(room.Members)
			status.Rooms = append(status.Rooms, server.RoomStatus{
				Name: room.Settings.Name, Microphone: string(state.Microphone), Secure: state.Secure, Authority: len(state.Holders) > 0,
			})
		}
	})
	return status
}

func (r running) hasOwner() bool {
	for _, member := range r.Rooms[0].Members {
		if member.Owner {
			return true
		}
	}
	return false
}
