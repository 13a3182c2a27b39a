// Package notify tells a member's phone that something waits, by Web Push or ntfy.
//
// Notices pass through other people's servers, so every one is the same: a neutral line and a link.
package notify

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Line is all that a notice says.
const Line = "Something is waiting for you."

const (
	title       = "Sotto"
	sendTimeout = 10 * time.Second

	// Past a burst, a member gets one notice at each interval, which stands for all that came since the last.
	// The interval is well inside an approval's two minutes.
	burst    = 5
	interval = 20 * time.Second
)

var errNoChannel = errors.New("no notices are set up")

// Settings is the encrypted store, as far as notices need it.
type Settings interface {
	Setting(ctx context.Context, key string, into any) (found bool, err error)
	PutSetting(ctx context.Context, key string, value any) error
}

// Parts are what a Notifier is made from.
type Parts struct {
	Settings Settings
	Link     func() string             // the phone's page
	Paired   func(browser string) bool // false once a browser is revoked
	Trouble  func(error)
}

// A Notifier is safe for concurrent use.
type Notifier struct {
	Parts
	life       context.Context
	key        pushKey
	pushClient *http.Client
	pace       rate.Limit

	editing sync.Mutex // of the channels in the store

	mu     sync.Mutex
	queues map[string]*queue // by member
}

// A queue holds at most one notice, since they are all alike.
type queue struct {
	due     chan struct{}
	limiter *rate.Limiter
}

// New returns a notifier that works until ctx ends.
func New(ctx context.Context, p Parts) (*Notifier, error) {
	key, err := loadPushKey(ctx, p.Settings)
	if err != nil {
		return nil, err
	}
	return &Notifier{Parts: p, life: ctx, key: key, pushClient: reach(public).client(), pace: rate.Every(interval), queues: map[string]*queue{}}, nil
}

// Notify returns at once. A member who has set up no notices gets none.
func (n *Notifier) Notify(member string) {
	select {
	case n.queueOf(member).due <- struct{}{}:
	default:
	}
}

// queueOf gives each member a sender of their own, so that one's slow server holds up nobody else.
func (n *Notifier) queueOf(member string) *queue {
	n.mu.Lock()
	defer n.mu.Unlock()
	q := n.queues[member]
	if q == nil {
		q = &queue{make(chan struct{}, 1), rate.NewLimiter(n.pace, burst)}
		n.queues[member] = q
		go n.drain(member, q)
	}
	return q
}

func (n *Notifier) drain(member string, q *queue) {
	for {
		select {
		case <-n.life.Done():
			return
		case <-q.due:
		}
		c, err := n.channelsOf(n.life, member)
		if !c.empty() && q.limiter.Wait(n.life) == nil {
			err = n.send(n.life, member)
		}
		if err != nil && !errors.Is(err, errNoChannel) && n.life.Err() == nil {
			n.Trouble(fmt.Errorf("a notice was not sent: %w", err))
		}
	}
}

// send tries all of a member's channels at once.
func (n *Notifier) send(ctx context.Context, member string) error {
	c, err := n.channelsOf(ctx, member)
	if err != nil {
		return err
	} else if c.empty() {
		return errNoChannel
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	link, failures := n.Link(), make([]error, len(c.Push)+1)
	var all sync.WaitGroup
	for i, to := range c.Push {
		all.Go(func() {
			if failures[i] = n.push(ctx, to.Subscription, link); errors.Is(failures[i], errGone) {
				failures[i] = errors.Join(errGone, n.unsubscribe(ctx, member, to.Endpoint))
			}
		})
	}
	if c.Ntfy != nil {
		failures[len(c.Push)] = c.Ntfy.send(ctx, link)
	}
	all.Wait()
	return errors.Join(failures...)
}
