package identity

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/server"
)

const (
	pairingLife = 10 * time.Minute
	maxPairings = 32
	codeTries   = 3
)

// A pairing is offered by a QR code, claimed by the first browser to open it, and confirmed by a
// member who reads that browser's code. So someone who only sees the QR code gains nothing.
type pairing struct {
	Browser                  // what the claimant becomes
	token, claim      string // hashed
	offerer, by       string // a member, and their session's key
	expires           time.Time
	code              string
	wrong             int
	confirmed, paired bool
}

type pairings struct {
	mu   sync.Mutex
	list []*pairing
}

func (ps *pairings) add(p *pairing) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.list = append(ps.list[max(0, len(ps.list)+1-maxPairings):], p)
}

func (ps *pairings) drop(match func(*pairing) bool) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.list = slices.DeleteFunc(ps.list, match)
}

// withPairing lends out the open pairing that matches.
func (s *Service) withPairing(ctx context.Context, match func(*pairing) bool, use func(*pairing) error) error {
	r, err := s.roll(ctx)
	if err != nil {
		return err
	}
	s.pairings.mu.Lock()
	defer s.pairings.mu.Unlock()
	for _, p := range s.pairings.list {
		if match(p) && s.now().Before(p.expires) && p.wrong < codeTries && r.actsFor(p.by, p.Member) {
			return use(p)
		}
	}
	return errPairingOver
}

func offeredBy(ctx context.Context, id string) func(*pairing) bool {
	return func(p *pairing) bool { return p.ID == id && p.offerer == server.CallerOf(ctx).Member }
}

// asClaimant lends a token's pairing to the browser that claimed it, or to any if none has.
func (s *Service) asClaimant(ctx context.Context, token string, use func(*pairing) error) error {
	return s.withPairing(ctx, func(p *pairing) bool { return p.token == hashOf(token) }, func(p *pairing) error {
		if p.claim != "" && p.claim != hashOf(server.Cookie(ctx, claimCookie)) {
			return errPairingClaimed
		}
		return use(p)
	})
}
