package clients

import (
	"context"
	"errors"
	"hash/crc32"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sotto/sotto/approval"
)

const (
	maxWaiters = 256
	// pollTime bounds how late a waiter learns of a deadline, or of another replica's change.
	pollTime = 200 * time.Millisecond
)

// ErrTooManyWaiters refuses a long poll.
var ErrTooManyWaiters = errors.New("this client already has 256 long polls open")

// watches spread requests over a fixed number of locks, so that a request costs no memory here.
type watches struct {
	each    [64]watch
	waiters atomic.Int32
}

type watch struct {
	sync.Mutex
	moved chan struct{}
}

func (w *watches) of(id string) *watch {
	return &w.each[crc32.ChecksumIEEE([]byte(id))%uint32(len(w.each))]
}

func (w *watch) wake() {
	if w.moved != nil {
		close(w.moved)
		w.moved = nil
	}
}

// Await returns a request once it no longer waits, or as it stands after the time given.
func (c *Client) Await(ctx context.Context, id string, atMost time.Duration) (approval.Request, error) {
	if atMost > 0 {
		defer c.watches.waiters.Add(-1)
		if c.watches.waiters.Add(1) > maxWaiters {
			return approval.Request{}, ErrTooManyWaiters
		}
	}
	for end := time.Now().Add(atMost); ; {
		r, moved, err := c.look(ctx, id)
		if err == nil && r.State == approval.Expired {
			err = c.recordExpired(ctx)
		}
		if err != nil || r.State != approval.Waiting || time.Until(end) <= 0 {
			return r, err
		}
		select {
		case <-moved:
		case <-time.After(min(pollTime, time.Until(end))):
		case <-ctx.Done():
			return approval.Request{}, ctx.Err()
		}
	}
}

func (c *Client) look(ctx context.Context, id string) (r approval.Request, moved <-chan struct{}, err error) {
	w := c.watches.of(id)
	w.Lock()
	defer w.Unlock()
	if w.moved == nil {
		w.moved = make(chan struct{})
	}
	r, err = c.guard.Get(ctx, c.Now(), id)
	return r, w.moved, err
}
