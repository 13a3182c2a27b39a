package clients

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/store"
)

// Whether a client then ran its action is not known here, so the ledger says only that the permit was spent.
const (
	kindSpent      = "permit_spent"
	kindKeyRevoked = "key_revoked"
)

// maxRecordedTargets keeps an entry small. The action's hash covers them all.
const maxRecordedTargets = 100

func (c *Client) record(ctx context.Context, e store.Entry) error {
	e.Time = c.Now()
	_, err := c.Ledger.Append(ctx, e)
	return err
}

func (c *Client) recordDecision(ctx context.Context, r approval.Request) error {
	e := c.entry(store.KindRefused, r)
	e.Cause = string(r.Cause)
	switch {
	case r.State == approval.Waiting:
		e.Kind = store.KindAsked
	case r.State == approval.Approved && r.Cause == approval.CausePolicy:
		e.Kind = store.KindAllowed
	case r.State == approval.Approved:
		e.Kind, e.Proof, e.Cause = store.KindAllowed, e.Cause, ""
	}
	return c.record(ctx, e)
}

func (c *Client) recordExpired(ctx context.Context) error {
	ctx, done := detach(ctx)
	defer done()
	expired, err := c.guard.Expire(ctx, c.Now())
	for _, r := range expired {
		err = errors.Join(err, c.recordDecision(ctx, r))
	}
	return err
}

func (c *Client) entry(kind string, r approval.Request) store.Entry {
	e := store.Entry{Kind: kind, Member: c.who(r.Asker.User), Type: code(r.Action.Type, 255), Source: r.Action.Source.String()}
	for _, target := range r.Action.Targets[:min(len(r.Action.Targets), maxRecordedTargets)] {
		e.Targets = append(e.Targets, code(target.ID, 255))
	}
	if r.ID != "" {
		e.Request, e.ActionHash, e.Tier, e.Rule = r.ID, r.Hash[:], r.Tier.String(), r.Rule
	}
	return e
}

// who names a client's user so that the ledger never shows them as a member of the house.
func (c *Client) who(user string) string {
	if user == "" {
		return "client " + c.name
	}
	return c.name + "'s " + code(user, 29)
}

// code fits a client's own name for something to the ledger, which takes no free text.
func code(text string, length int) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, fmt.Sprintf("%.*s", length, text))
}
