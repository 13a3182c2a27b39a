package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

const (
	tickTime     = 250 * time.Millisecond
	loopbackName = "The loopback address"
)

// A Daemon is the assistant on a machine's own devices.
type Daemon struct {
	Home    home.Home
	Library *model.Library
	Version string
	// GuardOnly serves the clients' API alone, with no senses, devices or house.
	GuardOnly bool
	Observe   func(event.Event)
	Note      func(string) // a line for the person who runs it; never private text
	Ready     func(status server.Status, address string)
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
	var free func()
	if setup.Privacy, free, err = NewPrivacy(d.Library, setup.Config.Privacy); err != nil {
		return err
	}
	defer free()
	if setup.Store, err = store.Open(ctx, d.Home); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, setup.Store.Close()) }()
	registry, release, err := openClients(ctx, setup)
	if err != nil {
		return err
	}
	defer release()
	if !d.GuardOnly {
		return d.runAssistant(ctx, setup, registry)
	}
	return d.serveAPI(ctx, setup, server.Parts{Clients: registry}, func(address string, off error) {
		status := server.Status{Off: []string{}}
		if off != nil {
			status.Off = append(status.Off, fmt.Sprintf("%s is off: %v", loopbackName, off))
		}
		d.Ready(status, address)
	})
}

func (d Daemon) runAssistant(ctx context.Context, setup Setup, registry *clients.Registry) (err error) {
	hasCamera := slices.ContainsFunc(setup.Config.Rooms, func(r config.Room) bool { return r.Camera+r.DoorCamera != "" })
	if setup.Senses, err = LoadSenses(ctx, d.Library, setup.Config.Voice, hasCamera); err != nil {
		return err
	}
	defer setup.Senses.Close()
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
	return d.serve(ctx, running{&devices{Assistant: assistant, off: map[string]string{}, note: func(string) {}}, chat}, registry)
}

func (d Daemon) serve(ctx context.Context, r running, registry *clients.Registry) error {
	ctx, stop := context.WithCancel(ctx)
	defer r.running.Wait()
	defer stop()
	for _, room := range r.Rooms {
		r.open(ctx, room)
	}
	r.running.Go(func() { Every(ctx, tickTime, r.Tick) })
	return d.serveAPI(ctx, r.Setup, server.Parts{House: r, Senses: lentSenses{r.Senses, r.Rooms[0].Voices}, Clients: registry}, func(address string, off error) {
		if off != nil {
			r.mark(loopbackName, off)
		}
		r.tried.Wait()
		d.Ready(r.Status(), address)
		r.announceTo(d.Note)
	})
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
