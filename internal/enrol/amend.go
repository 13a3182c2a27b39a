package enrol

import (
	"context"
	"time"

	"github.com/sotto/sotto/internal/store"
)

// Amend adds a member who has no profile yet, or changes one's role and sharing in either direction, and records that.
func Amend(ctx context.Context, s *store.Store, now time.Time, m store.Member) error {
	before, _, err := s.Member(ctx, m.Name)
	if err != nil {
		return err
	}
	parts := standingChanges(before, m)
	if len(parts) == 0 {
		return nil
	}
	if _, err := s.Append(ctx, store.Entry{Time: now, Kind: store.KindEnrolled, Member: m.Name, Targets: parts}); err != nil {
		return err
	}
	return s.PutMember(context.WithoutCancel(ctx), m)
}

// standingChanges names, for the ledger, how a member's role and sharing have changed.
func standingChanges(before, after store.Member) (parts []string) {
	if after.Role != before.Role {
		parts = append(parts, "role_"+after.Role)
	}
	if after.SharesPersonal != before.SharesPersonal {
		parts = append(parts, map[bool]string{true: "sharing_on", false: "sharing_off"}[after.SharesPersonal])
	}
	return parts
}
