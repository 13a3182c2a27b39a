// Package clients is the guard as other programs use it. Each has a token, and its own users, keys,
// running totals, streams, requests and permits, which neither another client nor the house can reach.
package clients

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/privacy"
)

// A Ledger records decisions durably.
type Ledger interface {
	Append(context.Context, store.Entry) (int64, error)
}

// Parts are what all clients share.
type Parts struct {
	Privacy *privacy.Guard
	Policy  *approval.Policy
	Store   approval.Store
	Signer  approval.Signer
	Ledger  Ledger
	Now     func() time.Time
}

// A Registry hands out clients by name. It is safe for concurrent use, and so are they.
type Registry struct {
	Parts
	known  sync.Map   // name to *Client
	making sync.Mutex // so that no new client misses a new policy
}

// A Client is one program's own part of the guard.
type Client struct {
	Parts
	name    string
	config  approval.Config
	guard   *approval.Guard
	streams streams
	watches watches
}

// Client returns the client of a token's name.
func (r *Registry) Client(name string) (*Client, error) {
	if c, ok := r.known.Load(name); ok {
		return c.(*Client), nil
	}
	r.making.Lock()
	defer r.making.Unlock()
	c := &Client{Parts: r.Parts, name: name}
	c.config = approval.Config{
		Store: spaceStore{r.Store, c.space()}, Signer: spaceSigner{r.Signer, c.space()}, Policy: r.Policy, Privacy: r.Privacy,
	}
	var err error
	if c.guard, err = approval.New(c.config); err != nil {
		return nil, err
	}
	first, _ := r.known.LoadOrStore(name, c)
	return first.(*Client), nil
}

// SetPolicy replaces the policy of every client, also for permits not yet spent.
func (r *Registry) SetPolicy(p *approval.Policy) {
	r.making.Lock()
	defer r.making.Unlock()
	r.Policy = p
	for _, c := range r.known.Range {
		c.(*Client).guard.SetPolicy(p)
	}
}

func (c *Client) space() space { return space(c.name + separator) }

// Tidy drops idle streams and records the requests that have run out of time. Call it every few seconds.
func (r *Registry) Tidy(ctx context.Context) error {
	now := r.Now()
	for _, c := range r.known.Range {
		c.(*Client).streams.dropIdle(now)
	}
	overdue, err := r.withOverdue(ctx, now)
	for name := range overdue {
		c, failure := r.Client(name)
		if failure == nil {
			failure = c.recordExpired(ctx)
		}
		err = errors.Join(err, failure)
	}
	return err
}

// withOverdue asks the store, since a request may have outlived its token or its daemon.
func (r *Registry) withOverdue(ctx context.Context, now time.Time) (map[string]bool, error) {
	names := map[string]bool{}
	return names, r.Store.View(ctx, func(tx approval.Tx) error {
		for shelf, due := range map[approval.Shelf]time.Time{
			approval.ShelfWaiting: now, approval.ShelfPermitted: now, approval.ShelfUnreported: now.AddDate(1, 0, 0),
		} {
			records, err := tx.Records(shelf, due)
			if err != nil {
				return err
			}
			for _, record := range records {
				if name, _, isClient := strings.Cut(record.Asker.Client, separator); isClient {
					names[name] = true
				}
			}
		}
		return nil
	})
}
