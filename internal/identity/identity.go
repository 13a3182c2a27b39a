// Package identity knows who is behind a browser: passkeys, sessions, paired Walls and phones, and
// the one-time links by which they come to be. Passkeys live in the approval guard, which checks every signature.
package identity

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

// A House is what this package needs of household.Household.
type House interface {
	server.House
	Settings() config.Config
	AgentsOnly() bool
	Guard() *approval.Guard
	Store() *store.Store
	Home() home.Home
	Change(ctx context.Context, edit func() error) error
	Rebuilt() <-chan struct{}
}

// A Service is the household's server.Browsers.
type Service struct {
	house House
	store *store.Store
	now   func() time.Time

	state    atomic.Pointer[state]
	changing sync.Mutex // the state
	keying   sync.Mutex // the set of keys, and the links that add to it

	sessions   sessions
	pairings   pairings
	challenges challenges
}

// Open reads what is kept of the household's browsers.
func Open(ctx context.Context, house House, now func() time.Time) (*Service, error) {
	s := &Service{house: house, store: house.Store(), now: now, sessions: newSessions(), challenges: newChallenges()}
	kept, err := loadState(ctx, s.store)
	if err != nil {
		return nil, err
	}
	s.state.Store(kept)
	return s, s.sweep(ctx)
}

// Watch ends the sessions and phones of whoever is forgotten, and the Walls of removed rooms, until ctx ends.
func (s *Service) Watch(ctx context.Context, trouble func(error)) {
	for {
		rebuilt := s.house.Rebuilt()
		if err := s.sweep(ctx); err != nil && ctx.Err() == nil {
			trouble(err)
		}
		select {
		case <-rebuilt:
		case <-ctx.Done():
			return
		}
	}
}

// Register makes the server ask this service about browsers, and adds the routes.
func (s *Service) Register(api *server.API) {
	api.Admit(s)
	s.sessionRoutes(api)
	s.linkRoutes(api)
	s.pairingRoutes(api)
	s.deviceRoutes(api)
	s.heldRoutes(api)
	s.memberRoutes(api)
}

func (s *Service) record(ctx context.Context, e store.Entry) error {
	e.Time = s.now()
	_, err := s.store.Append(context.WithoutCancel(ctx), e)
	return err
}

// newSecret returns a cookie's or link's value, and the hash that is all that is kept of it.
func newSecret() (secret, hash string) {
	secret = rand.Text()
	return secret, hashOf(secret)
}

func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
