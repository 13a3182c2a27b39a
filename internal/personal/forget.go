// Package personal deals with all that is kept of one member: it exports it, brings it back, and forgets it.
package personal

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/notify"
	"github.com/sotto/sotto/internal/store"
)

// Why someone cannot be exported or forgotten.
var (
	ErrNoMember  = errors.New("there is no member of that name")
	ErrLastOwner = errors.New("the household needs an owner who can sign in: first make someone else an owner, with a passkey")
)

// CheckForgettable admits a member, or someone whose enrolment still waits, but not the last owner.
func CheckForgettable(ctx context.Context, s *store.Store, name string) error {
	m, found, err := s.Member(ctx, name)
	if err != nil {
		return err
	}
	if held, err := heldFor(ctx, s, name); err != nil {
		return err
	} else if !found && len(held) == 0 {
		return ErrNoMember
	}
	return CheckNotLastOwner(ctx, s, m)
}

// Forget erases someone who passes CheckForgettable, and records that it did.
func Forget(ctx context.Context, s *store.Store, now time.Time, name string) error {
	if err := CheckForgettable(ctx, s, name); err != nil {
		return err
	}
	if _, err := s.Append(ctx, store.Entry{Time: now, Kind: store.KindForgotten}); err != nil {
		return err
	}
	return Erase(context.WithoutCancel(ctx), s, name)
}

// Erase is the work of Forget, with no check and no record. It may be repeated.
func Erase(ctx context.Context, s *store.Store, name string) error {
	err := errors.Join(
		identity.Forget(ctx, s, name),
		notify.Forget(ctx, s, name),
		desk.EraseAllows(ctx, s, func(allow desk.Standing) bool { return store.SameName(allow.Owner, name) }),
		enrol.DropHeld(ctx, s, func(h enrol.Held) bool { return store.SameName(h.Name, name) }),
	)
	if err != nil {
		return err
	}
	return s.ForgetMember(ctx, name)
}

// CheckNotLastOwner refuses to leave a guarded house with no owner who has a passkey.
// Nobody could sign the next change, and the next start would offer the house to whoever opens its link.
func CheckNotLastOwner(ctx context.Context, s *store.Store, leaving store.Member) error {
	if guarded, err := identity.Guarded(ctx, s); err != nil || !guarded || leaving.Role != store.RoleOwner {
		return err
	}
	members, err := s.Members(ctx)
	if err != nil {
		return err
	}
	for _, m := range members {
		if m.Role == store.RoleOwner && m.Name != leaving.Name {
			if has, err := HasPasskey(ctx, s, m.Name); err != nil || has {
				return err
			}
		}
	}
	return ErrLastOwner
}

// HasPasskey reports whether a member can sign in. The name is spelled as it is stored.
func HasPasskey(ctx context.Context, s *store.Store, name string) (has bool, err error) {
	approvals, err := s.Approvals(ctx)
	if err != nil {
		return false, err
	}
	err = approvals.View(ctx, func(tx approval.Tx) error {
		keys, err := tx.Keys(name)
		has = slices.ContainsFunc(keys, func(key approval.Key) bool { return key.Passkey != nil })
		return err
	})
	return has, err
}

func heldFor(ctx context.Context, s *store.Store, name string) ([]enrol.Held, error) {
	held, err := enrol.AllHeld(ctx, s)
	return slices.DeleteFunc(held, func(h enrol.Held) bool { return !store.SameName(h.Name, name) }), err
}
