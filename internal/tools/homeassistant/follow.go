package homeassistant

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/house"
)

const (
	debounceTime = 300 * time.Millisecond
	checkTime    = 20 * time.Second // between two proofs that the connection lives
	firstRetry   = 250 * time.Millisecond
	slowestRetry = 5 * time.Second
)

// ErrConnecting means that the first attempt has not ended yet.
var ErrConnecting = errors.New("still connecting to Home Assistant")

// A House is a Home Assistant that is followed through its restarts. It is safe for concurrent use.
type House struct {
	account Account
	stop    context.CancelFunc
	done    chan struct{}

	mu      sync.Mutex
	mirror  *mirror // nil while there is trouble
	trouble error
	layout  Layout
	away    *house.House // the layout, with everything unavailable
}

// Follow starts from the layout last known, and calls relaid whenever that changes. It does not wait for an answer.
func Follow(account Account, known Layout, relaid func(Layout)) *House {
	ctx, stop := context.WithCancel(context.Background())
	h := &House{account: account, stop: stop, done: make(chan struct{}), trouble: ErrConnecting}
	h.away, _ = Layout{}.house(nil)
	h.remember(known)
	go func() {
		defer close(h.done)
		for wait := firstRetry; ; wait = min(2*wait, slowestRetry) {
			m, err := openMirror(ctx, account)
			if err == nil {
				h.set(m, nil)
				err, wait = h.watch(ctx, m, relaid), firstRetry
				m.close()
			}
			h.set(nil, err)
			// Home Assistant bans an address that keeps failing to sign in.
			if errors.Is(err, ErrRejected) || !pause(ctx, wait) {
				return
			}
		}
	}()
	return h
}

func (h *House) watch(ctx context.Context, m *mirror, relaid func(Layout)) error {
	for {
		if layout := m.currentLayout(); h.remember(layout) {
			relaid(layout)
		}
		select {
		case <-m.outdated:
			pause(ctx, debounceTime)
		case <-time.After(checkTime):
		case <-m.closed:
			return ErrUnreachable
		case <-ctx.Done():
			return ErrUnreachable
		}
		if err := m.refresh(ctx); err != nil {
			return err
		}
	}
}

func pause(ctx context.Context, d time.Duration) (elapsed bool) {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func (h *House) remember(layout Layout) (changed bool) {
	if before, _ := h.State(); reflect.DeepEqual(layout, before) {
		return false
	}
	away, err := layout.house(nil)
	if err != nil {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.layout, h.away = layout, away
	return true
}

func (h *House) set(m *mirror, trouble error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.mirror, h.trouble = m, trouble
}

func (h *House) connection() (*mirror, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.mirror, h.trouble
}

// Account is the one that is followed.
func (h *House) Account() Account { return h.account }

// State returns the layout last known, and why Home Assistant cannot be used now, if so.
func (h *House) State() (Layout, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.layout, h.trouble
}

// Snapshot returns the house as it is now. While Home Assistant is away, everything is unavailable.
func (h *House) Snapshot() *house.House {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.mirror == nil {
		return h.away
	}
	return h.mirror.snapshot()
}

// Close ends the connection. After it, relaid is not called.
func (h *House) Close() {
	h.stop()
	<-h.done
}
