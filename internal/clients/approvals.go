package clients

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

// A Refusal is why a permit was not spent. Its text is a fixed code.
type Refusal struct{ error }

func (r Refusal) Unwrap() error { return r.error }

var refusals = []error{
	approval.ErrBadSignature, approval.ErrActionChanged, approval.ErrExpired, approval.ErrReplayed,
	approval.ErrCancelled, approval.ErrKeyRevoked, approval.ErrPolicyChanged,
}

// detach lets a change and its record both finish, even if the caller hangs up between them.
func detach(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
}

// Start opens a request for one of the client's users.
func (c *Client) Start(ctx context.Context, ask approval.Ask) (approval.Request, error) {
	ctx, done := detach(ctx)
	defer done()
	ask.Asker.Client, ask.Voice.Member = string(c.space()), ask.Asker.User
	r, err := c.guard.Start(ctx, c.Now(), ask)
	if err != nil {
		return approval.Request{}, err
	}
	return c.recorded(ctx, r)
}

// ReadBackEnded starts the answer's clock.
func (c *Client) ReadBackEnded(ctx context.Context, id string) (approval.Request, error) {
	return c.move(ctx, id, func(ctx context.Context, _ approval.Request) (approval.Request, error) {
		return c.guard.ReadBackEnded(ctx, c.Now(), id)
	})
}

// Answer judges what was said. Its voice was scored against the request's user, by the host's own cuts if it gives any.
func (c *Client) Answer(ctx context.Context, id string, said approval.Spoken, cuts presence.Cuts) (approval.Request, error) {
	return c.move(ctx, id, func(ctx context.Context, r approval.Request) (_ approval.Request, err error) {
		said.Voice.Member = r.Asker.User
		judge := c.guard // which remembers a no that the store could not take
		if r.State == approval.Waiting && approval.ClassifyAnswer(said.Text) != approval.No {
			config := c.config
			config.Policy = c.guard.Policy()
			config.VoiceCuts = cuts
			if judge, err = approval.New(config); err != nil {
				return r, err
			}
		}
		return judge.Answer(ctx, c.Now(), id, said)
	})
}

// Tap approves a request by the signature of a key that this client registered.
func (c *Client) Tap(ctx context.Context, id string, s approval.Signature) (approval.Request, error) {
	return c.move(ctx, id, func(ctx context.Context, _ approval.Request) (approval.Request, error) {
		return c.guard.Tap(ctx, c.Now(), id, s)
	})
}

// Cancel rejects a request whose permit is not yet spent.
func (c *Client) Cancel(ctx context.Context, id string) (approval.Request, error) {
	return c.move(ctx, id, func(ctx context.Context, _ approval.Request) (approval.Request, error) {
		return c.guard.Cancel(ctx, c.Now(), id)
	})
}

// move takes one step, records what it decided, and only then lets those who wait see it.
func (c *Client) move(ctx context.Context, id string, step func(context.Context, approval.Request) (approval.Request, error)) (approval.Request, error) {
	ctx, done := detach(ctx)
	defer done()
	w := c.watches.of(id)
	w.Lock()
	defer w.Unlock()
	defer w.wake()
	before, _ := c.guard.Get(ctx, c.Now(), id) // the step meets the same error, and a no must reach it
	after, err := step(ctx, before)
	switch {
	case err != nil:
		return approval.Request{}, err
	case after.State == approval.Waiting && after.Tier == before.Tier:
		return after, nil
	}
	return c.recorded(ctx, after)
}

// recorded returns a request once the ledger has it. What cannot be recorded is cancelled.
func (c *Client) recorded(ctx context.Context, r approval.Request) (approval.Request, error) {
	if err := c.recordDecision(ctx, r); err != nil {
		_, _ = c.guard.Cancel(ctx, c.Now(), r.ID) // it holds in memory if the store fails too
		return approval.Request{}, err
	}
	return r, nil
}

// Verify spends a permit. It returns nil at most once, when the ledger has that, and a Refusal if the permit will not do.
func (c *Client) Verify(ctx context.Context, permit string, a approval.Action) error {
	ctx, done := detach(ctx)
	defer done()
	now, r := c.Now(), approval.Request{Action: a}
	id, err := approval.CheckPermit(c.config.Signer, now, permit, a)
	if err == nil {
		r, err = c.guard.Get(ctx, now, id)
	}
	if err == nil {
		err = c.guard.Verify(ctx, now, permit, a)
	}
	if err == nil {
		return c.record(ctx, c.entry(kindSpent, r))
	}
	for _, reason := range refusals {
		if errors.Is(err, reason) {
			entry := c.entry(store.KindRefused, r)
			entry.Cause = reason.Error()
			if err := c.record(ctx, entry); err != nil {
				return err
			}
			return Refusal{reason}
		}
	}
	return err
}

// RegisterKey lets a key sign for one of the client's users.
func (c *Client) RegisterKey(ctx context.Context, user string, key *ecdsa.PublicKey) (id string, err error) {
	ctx, done := detach(ctx)
	defer done()
	if id, err = c.guard.RegisterKey(ctx, user, key); err != nil {
		return "", err
	}
	return id, c.record(ctx, store.Entry{Kind: store.KindEnrolled, Member: c.who(user), Targets: []string{"key:" + id}})
}

// RevokeKey forgets a key, and so voids the unspent permits that it approved.
func (c *Client) RevokeKey(ctx context.Context, id string) error {
	ctx, done := detach(ctx)
	defer done()
	if err := c.guard.RevokeKey(ctx, id); err != nil {
		return err
	}
	return c.record(ctx, store.Entry{Kind: kindKeyRevoked, Member: c.who(""), Targets: []string{"key:" + id}})
}
