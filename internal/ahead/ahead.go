// Package ahead lets work begin before it is known to be wanted, and be joined halfway.
package ahead

import (
	"context"
	"sync"
)

// A Work makes a series of pieces once, for any number of takers. The zero Work has not begun.
type Work[T any] struct {
	mu      sync.Mutex
	pieces  []T
	changed chan struct{} // nil until it has begun
	done    bool
	err     error
}

// Take hands over every piece from the first. The first taker makes them, with produce; the others follow.
func (w *Work[T]) Take(ctx context.Context, produce func(emit func(T)) error, take func(T)) error {
	w.mu.Lock()
	begun := w.changed != nil
	if !begun {
		w.changed = make(chan struct{})
	}
	w.mu.Unlock()
	if begun {
		return w.follow(ctx, take)
	}
	err := produce(func(piece T) {
		w.change(func() { w.pieces = append(w.pieces, piece) })
		take(piece)
	})
	w.change(func() { w.done, w.err = true, err })
	return err
}

func (w *Work[T]) change(f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f()
	close(w.changed)
	w.changed = make(chan struct{})
}

func (w *Work[T]) follow(ctx context.Context, take func(T)) error {
	for taken := 0; ctx.Err() == nil; {
		w.mu.Lock()
		pieces, changed, done, err := w.pieces, w.changed, w.done, w.err
		w.mu.Unlock()
		switch {
		case taken < len(pieces):
			take(pieces[taken])
			taken++
		case done:
			return err
		default:
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
	}
	return context.Cause(ctx)
}
