// Package https gives Sotto the trusted name that phones and tablets need: with its own certificate
// authority, with the owner's certificate, or behind `tailscale serve`.
//
// It is the only part that listens beyond loopback, and it does so only on the owner's choice.
package https

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
)

// Addresses is what decides the names that Sotto answers to: identity.Service.
type Addresses interface {
	CheckLink(ctx context.Context, token string) error
	Settle(ctx context.Context, address string) error
	Move(ctx context.Context, address string) (*identity.Invitation, error)
	Withdraw(ctx context.Context, address string) error
}

// Parts are what a Front is made from.
type Parts struct {
	Settings  Settings
	Serve     func(net.Listener) error // the server's own, so that every rule holds here too
	Addresses Addresses
	Now       func() time.Time
	Trouble   func(error)
}

// A Front keeps the TLS listener in step with the owner's choice. It is safe for concurrent use.
type Front struct {
	Parts
	certificate atomic.Pointer[source]

	mu       sync.Mutex
	kept     Kept
	loopback string // where the server listens for Tailscale; empty if nowhere
	listener net.Listener
	failure  error // why the kept choice has no listener
}

// A source gives each handshake its certificate.
type source func() (*tls.Certificate, error)

// New returns a front that does not yet listen.
func New(ctx context.Context, p Parts) (*Front, error) {
	kept, err := Load(ctx, p.Settings)
	return &Front{Parts: p, kept: kept}, err
}

// Start takes up the kept choice. Call it once the server has all its routes; closing the server ends it.
// A failure leaves loopback working, where the owner can choose again.
func (f *Front) Start(loopback string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.loopback = loopback
	f.failure = f.switchTo(f.kept, func() error { return nil })
	return f.failure
}

// A settler makes an origin Sotto's address.
type settler func(ctx context.Context, address string) error

// choose leaves everything as it was if it fails.
func (f *Front) choose(ctx context.Context, c Choice, settle settler) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	next, err := f.kept.with(c, f.Now())
	if err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx) // a page that goes away must not leave half a change
	return f.switchTo(next, func() error {
		if err := f.Settings.PutSetting(ctx, settingName, next); err != nil {
			return err
		}
		err := settle(ctx, next.Address())
		if old := f.kept.Address(); err == nil && old != "" && old != next.Address() {
			err = f.Addresses.Withdraw(ctx, old)
		}
		if err != nil {
			return errors.Join(err, f.Settings.PutSetting(ctx, settingName, f.kept))
		}
		return nil
	})
}

// turnOff closes the port first, so that it works on a full disk too.
func (f *Front) turnOff(ctx context.Context) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closeListener()
	old := f.kept.Address()
	f.kept.Choice, f.failure = Choice{}, nil
	ctx = context.WithoutCancel(ctx)
	return errors.Join(f.Addresses.Withdraw(ctx, old), f.Settings.PutSetting(ctx, settingName, f.kept))
}

// switchTo serves on the next choice's port once record has succeeded.
func (f *Front) switchTo(next Kept, record func() error) error {
	address := next.listenAddress()
	if address == "" {
		err := record()
		if err == nil {
			f.closeListener()
			f.kept, f.failure = next, nil
		}
		return err
	}
	certificate, err := next.source(f.Now)
	if err != nil {
		return err
	}
	var opened net.Listener
	if f.listener == nil || address != f.kept.listenAddress() {
		if opened, err = listen(address); err != nil {
			return fmt.Errorf("%w: port %d cannot be opened: %w", server.ErrBadRequest, next.Port, err)
		}
	}
	if err := record(); err != nil {
		if opened != nil {
			_ = opened.Close()
		}
		return err
	}
	f.certificate.Store(&certificate)
	f.kept, f.failure = next, nil
	if opened != nil {
		f.closeListener()
		f.listener = opened
		go f.serve(opened)
	}
	return nil
}

func (f *Front) serve(l net.Listener) {
	err := f.Serve(tls.NewListener(l, &tls.Config{
		MinVersion:     tls.VersionTLS12,
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return (*f.certificate.Load())() },
	}))
	if err != nil && !errors.Is(err, net.ErrClosed) {
		f.Trouble(fmt.Errorf("HTTPS has stopped: %w", err))
	}
}

func (f *Front) closeListener() {
	if f.listener != nil {
		_ = f.listener.Close() // the server may have closed it
		f.listener = nil
	}
}

// source renews the authority's certificates as they are needed, so nothing has to run on time.
func (k Kept) source(now func() time.Time) (source, error) {
	held, err := k.pair().parse()
	if k.Mode == Own {
		return func() (*tls.Certificate, error) { return &held, nil }, err
	}
	var mu sync.Mutex
	var current *tls.Certificate
	return func() (_ *tls.Certificate, err error) {
		mu.Lock()
		defer mu.Unlock()
		if at := now(); current == nil || at.Before(current.Leaf.NotBefore) || at.Add(RenewalTime).After(current.Leaf.NotAfter) {
			current, err = issue(held, k.Host, at)
		}
		return current, err
	}, err
}
