package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/server/socket"
	"github.com/sotto/sotto/internal/store"
)

const (
	tidyTime  = 5 * time.Second
	pruneTime = 10 * time.Minute
)

// homeApprovals returns the whole of the home's approval state, the house's and the clients'.
func homeApprovals(ctx context.Context, s *store.Store) (approval.Store, approval.Signer, error) {
	kept, err := s.Approvals(ctx)
	if err != nil {
		return nil, nil, err
	}
	signer, err := approval.NewHMACSigner(s.Secret("permits"))
	return kept, signer, err
}

func openClients(ctx context.Context, setup Setup) (r *clients.Registry, release func(), err error) {
	r = &clients.Registry{Parts: clients.Parts{Privacy: setup.Privacy, Policy: setup.Policy, Ledger: setup.Store, Now: time.Now}}
	if setup.Config.Guard == (config.Guard{}) {
		r.Store, r.Signer, err = homeApprovals(ctx, setup.Store)
		return r, func() {}, err
	}
	r.Store, r.Signer, release, err = openSharedApprovals(ctx, setup.Config.Guard)
	return r, release, err
}

// serveAPI answers, and looks after the store, until ctx ends. It calls ready once it listens,
// with the loopback address or with why there is none.
func (d Daemon) serveAPI(ctx context.Context, setup Setup, parts server.Parts, join func(*server.Server) error, ready func(address string, off error)) (err error) {
	parts.Version, parts.Trouble = d.Version, setup.Trouble
	if parts.Tokens, err = clients.LoadTokens(ctx, setup.Store); err != nil {
		return err
	}
	private, err := socket.Listen(d.Home.Socket)
	if err != nil {
		return err
	}
	listeners, address, off := []net.Listener{private}, "", error(nil)
	if len(setup.Config.Agents.Users) > 0 {
		shared, err := shareSocket(setup.Config.Agents)
		if err != nil {
			return errors.Join(err, private.Close())
		}
		listeners = append(listeners, shared)
	}
	if setup.Config.Listen != config.NoListener {
		if loopback, err := server.ListenOnLoopback(setup.Config.Listen); err != nil {
			off = fmt.Errorf("%w; set `listen` in the configuration to a free one", err)
		} else {
			listeners, address = append(listeners, loopback...), loopback[0].Addr().String()
		}
	}

	ctx, stop := context.WithCancelCause(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer stop(nil)
	api := server.New(parts)
	defer api.Close()
	if join != nil {
		if err := join(api); err != nil {
			for _, l := range listeners {
				_ = l.Close()
			}
			return err
		}
	}
	for _, l := range listeners {
		background.Go(func() { stop(api.Serve(l)) })
	}
	keepDoing := func(interval time.Duration, failure string, chore func() error) {
		failing := false
		once := func() {
			err := chore()
			if err != nil && !failing && ctx.Err() == nil {
				setup.Trouble(fmt.Errorf("%s: %w", failure, err))
			}
			failing = err != nil
		}
		background.Go(func() {
			once()
			Every(ctx, interval, once)
		})
	}
	keepDoing(pruneTime, "old records could not be erased", func() error { return setup.Store.Prune(ctx, time.Now()) })
	keepDoing(tidyTime, "expired requests could not be recorded", func() error { return parts.Clients.Tidy(ctx) })
	ready(address, off)
	<-ctx.Done()
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}
