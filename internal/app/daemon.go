package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

// A Daemon is the assistant on a machine's own devices.
type Daemon struct {
	Home    home.Home
	Library *model.Library
	Version string
	// GuardOnly serves the clients' API alone, with no senses, devices or house.
	GuardOnly bool
	// AgentsOnly guards coding agents through the web app, with no senses, devices, language model or house.
	AgentsOnly bool

	Observe func(event.Event)
	Note    func(string) // a line for the person who runs it; never private text
	Ready   func(Started)

	Fetch    []model.File // downloaded, if missing, while it already serves
	Progress io.Writer    // for their bars
	Fetched  func()       // called once all but the conversation model have arrived or failed
}

// Started tells how the daemon came up.
type Started struct {
	Off       []string
	House     string // "practice" or "Home Assistant"
	Address   string // on loopback, if there is one
	SetupLink string // while no passkey exists
}

// Run serves until ctx ends. What is missing is noted and left off; what is wrong is an error.
func (d Daemon) Run(ctx context.Context) (err error) {
	setup := Setup{Observe: d.Observe, Trouble: func(err error) { d.Note(store.Advise(err).Error()) }}
	file, err := config.Load(d.Home.ConfigFile)
	if err != nil {
		return err
	}
	if _, err = config.LoadPolicy(d.Home.PolicyFile); err != nil {
		return err // before anything is created
	}
	unlock, err := d.Home.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	if setup.Store, err = store.Open(ctx, d.Home); err != nil {
		return err
	}
	defer func() { err = store.Advise(errors.Join(err, setup.Store.Close())) }()
	if err := setup.Store.Check(ctx); err != nil {
		return err
	}
	free, err := d.adopt(ctx, &setup, file)
	if err != nil {
		return err
	}
	defer free()
	if setup.Policy, err = d.loadPolicy(ctx, setup.Store); err != nil {
		return err
	}
	registry, release, err := openClients(ctx, setup)
	if err != nil {
		return err
	}
	defer release()
	if !d.GuardOnly {
		return d.runAssistant(ctx, setup, registry)
	}
	return d.serveAPI(ctx, setup, server.Parts{Clients: registry}, nil, func(address string, off error) {
		d.Ready(Started{Off: loopbackOff(off), Address: address})
	})
}

func (d Daemon) runAssistant(ctx context.Context, setup Setup, registry *clients.Registry) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	told, err := d.reportUnfinished(ctx, setup.Store)
	if err != nil {
		return err
	}
	clock := loop.NewReal()
	l := &live{daemon: d, life: ctx, clients: registry, setup: setup}
	l.setup.Loop, l.setup.Model, l.setup.Observe, l.setup.HasPhone = clock, &l.chat, l.observe, l.hasPhone
	if l.setup.Senses, err = d.loadSenses(ctx, setup.Config.Voice); err != nil {
		return err
	}
	defer func() {
		for _, senses := range append(l.retired, l.setup.Senses) {
			senses.Close()
		}
		for _, free := range l.frees {
			free()
		}
	}()
	if err := l.chat.start(ctx, d, setup.Config.Conversation); err != nil {
		return err
	}
	defer func() { l.chat.Load().Close() }()
	l.setup.World = d.world()
	defer l.setup.World.Close()
	if err := l.start(); err != nil {
		return err
	}
	defer clock.Settle()
	defer l.close()

	var fetching sync.WaitGroup
	defer fetching.Wait()
	defer stop()
	l.planDownloads()
	var setupLink func(address string) string
	join := func(api *server.Server) (err error) {
		setupLink, err = l.web(ctx, api.API())
		return err
	}
	return d.serveAPI(ctx, setup, server.Parts{House: l, Senses: lentSenses{l}, Clients: registry}, join, func(address string, off error) {
		l.unreachable.Store(new(loopbackOff(off)))
		status := l.Status()
		d.Ready(Started{l.downloads.announce(status.Off), status.House, address, setupLink(address)})
		for _, member := range told {
			clock.Post(func() { l.observe(event.Event{Kind: event.SentToPhone, Time: clock.Now(), Member: member}) })
		}
		fetching.Go(func() { l.download(ctx) })
	})
}

func (d Daemon) loadSenses(ctx context.Context, voice string) (*Senses, error) {
	if d.AgentsOnly {
		return &Senses{}, nil
	}
	return LoadSenses(ctx, d.Library, voice, true)
}

func (d Daemon) world() World {
	if d.AgentsOnly {
		return PracticeWorld()
	}
	return World{House: newConnectedHouse(), Parts: NewParts(d.Library)}
}

func loopbackOff(cause error) []string {
	if cause == nil {
		return []string{}
	}
	return []string{fmt.Sprintf("The loopback address is off: %v", cause)}
}
