package approval

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

// Config sets up a Guard. Only Store is required.
type Config struct {
	Store   Store
	Policy  *Policy        // by default DefaultPolicy
	Signer  Signer         // by default a random key, so that permits end with the process
	Privacy *privacy.Guard // checks read-backs; by default one with the zero Options

	// VoiceCuts, if set, make a command support a short answer only when the weighted mean
	// of their scores is accepted.
	VoiceCuts presence.Cuts
	// Random makes simulations repeatable. It must be safe for concurrent use. By default crypto/rand.
	Random io.Reader
}

// A Guard takes requests from asking to a spent permit. It is safe for concurrent use.
//
// Methods that move a request return it as it then stands. With a nil error, this call moved it or
// found it still waiting. With ErrSettled, something else got there first.
type Guard struct {
	config Config
	policy atomic.Pointer[Policy]
	vetoes sync.Map // request id to veto
}

// New returns a Guard.
func New(c Config) (_ *Guard, err error) {
	if c.Store == nil {
		return nil, errors.New("a guard needs a store")
	}
	if c.Random == nil {
		c.Random = rand.Reader
	}
	if c.Signer == nil {
		c.Signer = newHMAC([]byte(rand.Text() + rand.Text()))
	}
	if c.Privacy == nil {
		if c.Privacy, err = privacy.New(privacy.Options{}); err != nil {
			return nil, err
		}
	}
	g := &Guard{config: c}
	g.SetPolicy(c.Policy)
	return g, nil
}

// Policy returns the policy in force.
func (g *Guard) Policy() *Policy { return g.policy.Load() }

// SetPolicy replaces the policy, also for permits not yet spent. Nil means the default.
func (g *Guard) SetPolicy(p *Policy) { g.policy.Store(cmp.Or(p, DefaultPolicy())) }

// Get returns a request as it stands at now, and changes nothing.
// Ten minutes after it is settled, a request may be forgotten.
func (g *Guard) Get(ctx context.Context, now time.Time, id string) (Request, error) {
	var r Record
	err := g.config.Store.View(ctx, func(tx Tx) (err error) {
		r, err = tx.Record(id)
		return err
	})
	if err != nil {
		return Request{}, err
	}
	g.catchUp(wallClock(now), &r)
	return r.request(), nil
}

// Waiting lists the requests that wait for an answer, oldest first.
func (g *Guard) Waiting(ctx context.Context, now time.Time, f Filter) ([]Request, error) {
	var records []Record
	err := g.config.Store.View(ctx, func(tx Tx) (err error) {
		records, err = tx.Records(ShelfWaiting, endOfTime)
		return err
	})
	return oldestFirst(slices.DeleteFunc(records, func(r Record) bool {
		return !f.picks(&r.Request) || g.catchUp(wallClock(now), &r)
	})), err
}

// Expire returns the requests that have run out of time, and that no earlier call has reported.
// Deadlines hold whether or not it is called.
func (g *Guard) Expire(ctx context.Context, now time.Time) ([]Request, error) {
	now = wallClock(now)
	return g.closeAll(ctx, Deferred, func(tx Tx) ([]Record, error) {
		if err := sweep(tx, now); err != nil {
			return nil, err
		}
		return tx.Records(ShelfUnreported, endOfTime)
	}, func(r *Record) { r.close(now) })
}

// VoidWaiting rejects a client's waiting requests and unspent permits, as after its restart,
// and returns them.
func (g *Guard) VoidWaiting(ctx context.Context, now time.Time, client string) ([]Request, error) {
	return g.closeAll(ctx, Durable, func(tx Tx) ([]Record, error) {
		records, err := openRecords(tx, endOfTime)
		return slices.DeleteFunc(records, func(r Record) bool { return r.Asker.Client != client }), err
	}, func(r *Record) { r.end(wallClock(now), Rejected, CauseVoided) })
}

func (g *Guard) closeAll(ctx context.Context, d Durability, find func(Tx) ([]Record, error), end func(*Record)) ([]Request, error) {
	var records []Record
	err := g.config.Store.Update(ctx, d, func(tx Tx) (err error) {
		records, err = find(tx)
		for i := 0; err == nil && i < len(records); i++ {
			end(&records[i])
			err = save(tx, &records[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return oldestFirst(records), nil
}

func oldestFirst(records []Record) (requests []Request) {
	for i := range records {
		requests = append(requests, records[i].request())
	}
	slices.SortFunc(requests, func(a, b Request) int {
		return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID))
	})
	return requests
}

// change applies step to an open request, in one transaction. If step fails, nothing changes.
func (g *Guard) change(ctx context.Context, d Durability, now time.Time, id string, step func(Tx, *Record) error) (Request, error) {
	var r Record
	err := g.config.Store.Update(ctx, d, func(tx Tx) (err error) {
		if r, err = tx.Record(id); err != nil {
			return err
		}
		if !r.open() {
			return ErrSettled
		}
		if !g.catchUp(now, &r) {
			if err := step(tx, &r); err != nil {
				return err
			}
		}
		return save(tx, &r)
	})
	if err != nil && !errors.Is(err, ErrSettled) {
		return Request{}, err
	}
	return r.request(), err
}

// catchUp ends a request that the store still holds open, if a no or its deadline has come.
func (g *Guard) catchUp(now time.Time, r *Record) (ended bool) {
	if v, vetoed := g.vetoes.Load(r.ID); vetoed && r.open() {
		r.end(now, Rejected, v.(veto).cause)
		return true
	}
	if ended = r.overdue(now); ended {
		r.expire(now)
	}
	return ended
}

// wallClock drops the monotonic reading, which stands still while a laptop sleeps.
func wallClock(now time.Time) time.Time { return now.Round(0).UTC() }
