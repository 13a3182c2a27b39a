package app

import (
	"context"
	"fmt"
	"time"

	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
)

// identity lets the household's browsers and passkeys in.
func (l *live) identity(ctx context.Context, api *server.API) (*identity.Service, error) {
	people, err := identity.Open(ctx, l, time.Now)
	if err != nil {
		return nil, err
	}
	people.Register(api)
	go people.Watch(ctx, l.setup.Trouble)
	return people, nil
}

// setupLink is empty once an owner has a passkey.
func (l *live) setupLink(ctx context.Context, people *identity.Service, listener string) string {
	link, err := people.Listening(ctx, listener)
	if err != nil {
		l.daemon.Note(fmt.Sprintf("Passkeys are not ready: %v", err))
	}
	return link
}
