package main

import (
	"context"
	"errors"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/store"
)

// storeAccess says whether a command may share the store with a running daemon.
type storeAccess bool

const (
	besideDaemon  storeAccess = true
	daemonStopped storeAccess = false
)

// withStore lends out the home's store. If there is none yet and ifEmpty is given,
// that answers instead, and the home is left as it is.
func withStore(ctx context.Context, access storeAccess, use func(*store.Store) error, ifEmpty func() error) error {
	h, err := home.Find()
	if err != nil {
		return err
	}
	if ifEmpty != nil && !store.Exists(h) {
		return ifEmpty()
	}
	if access == daemonStopped {
		unlock, err := h.Lock()
		if err != nil {
			return err
		}
		defer unlock()
	}
	s, err := store.Open(ctx, h)
	if err != nil {
		return err
	}
	return errors.Join(use(s), s.Close())
}
