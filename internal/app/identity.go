package app

import (
	"context"
	"fmt"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

const whereToSign = "An owner signs it in the control panel, under Devices and keys."

// identity lets the household's browsers and passkeys in.
func (l *live) identity(ctx context.Context, api *server.API) (*identity.Service, error) {
	people, err := identity.Open(ctx, l, time.Now)
	if err != nil {
		return nil, err
	}
	l.people.Store(people)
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

// loadPolicy reads the policy that is in force.
func (d Daemon) loadPolicy(ctx context.Context, s *store.Store) (*approval.Policy, error) {
	policy, waits, err := identity.SignedPolicy(ctx, s, d.Home.PolicyFile)
	if waits {
		d.Note("The edited policy is not in force. " + whereToSign)
	}
	return policy, err
}

// AgentsOnly tells the pages to leave out what only the assistant needs.
func (l *live) AgentsOnly() bool { return l.daemon.AgentsOnly }
