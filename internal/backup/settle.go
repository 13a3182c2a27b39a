package backup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/store"
)

const revokedAreBack = ", so any key or token that was revoked after the backup is back."

// settle makes the restored store safe to start on: nothing in it that was spent, or that allows without a key, is still good.
func (report *Report) settle(ctx context.Context, s *store.Store, present home.Home, now time.Time) error {
	guarded, err := identity.Guarded(ctx, s)
	if err != nil {
		return err
	}
	if store.Exists(present) {
		err := withStore(ctx, present, func(there *store.Store) error {
			was, err := identity.Guarded(ctx, there)
			if guarded = guarded || was; was {
				err = errors.Join(report.keepSigned(ctx, s, there), report.nameRaised(ctx, s, there))
			}
			return errors.Join(err, report.keepRevoked(ctx, s, there))
		})
		if store.IsLost(err) { // which is often why a backup is wanted
			report.warn("The home that was there could not be read" + revokedAreBack)
		} else if err != nil {
			return fmt.Errorf("what has been revoked and signed here could not be carried over (mend that, or move the data folder away): %w", err)
		}
	}
	if err := errors.Join(s.VoidRequests(ctx), desk.EraseAllows(ctx, s, func(desk.Standing) bool { return true })); err != nil {
		return err
	}
	return identity.Restored(ctx, s, now, guarded)
}

func (report *Report) keepSigned(ctx context.Context, s, there *store.Store) error {
	differed, err := identity.KeepSigned(ctx, s, there)
	if differed {
		report.warn("The policy and settings last signed here stay in force. " +
			"A different policy.yaml, and whatever is looser in config.yaml, wait for an owner's signature.")
	}
	return err
}

// nameRaised tells of each member who comes back, or comes back with a higher role.
func (report *Report) nameRaised(ctx context.Context, s, there *store.Store) error {
	members, err := s.Members(ctx)
	var raised []string
	for _, m := range members {
		present, _, failed := there.Member(ctx, m.Name)
		if err = errors.Join(err, failed); enrol.Rank(m.Role) > enrol.Rank(present.Role) {
			raised = append(raised, m.Name+" ("+m.Role+")")
		}
	}
	if len(raised) > 0 {
		report.warn("The backup gives roles that this home did not, so check Members: " + strings.Join(raised, ", ") + ".")
	}
	return err
}

// keepRevoked can tell a revoked key from one that was never there only in a later state of the same home.
func (report *Report) keepRevoked(ctx context.Context, s, there *store.Store) error {
	if !s.LedTo(ctx, there) {
		report.warn("The home that was there did not follow from this backup" + revokedAreBack)
		return nil
	}
	return errors.Join(s.CatchUp(ctx, there), dropRevokedTokens(ctx, s, there))
}

func dropRevokedTokens(ctx context.Context, s, later *store.Store) error {
	restored, err := clients.LoadTokens(ctx, s)
	if err != nil {
		return err
	}
	current, err := clients.LoadTokens(ctx, later)
	if err != nil {
		return err
	}
	for _, token := range restored.List() {
		if !slices.ContainsFunc(current.List(), func(t clients.Token) bool { return slices.Equal(t.Hash, token.Hash) }) {
			err = errors.Join(err, restored.Revoke(ctx, token.Name))
		}
	}
	return err
}
