package desk

import (
	"context"
	"slices"

	"github.com/sotto/sotto/internal/store"
)

// StoredAllows lists the standing allows that a member has signed for good.
func StoredAllows(ctx context.Context, s *store.Store, owner string) (theirs []Standing, err error) {
	var k kept
	_, err = s.Setting(ctx, setting, &k)
	for _, allow := range k.Always {
		if store.SameName(allow.Owner, owner) {
			theirs = append(theirs, allow.Standing)
		}
	}
	return theirs, err
}

// EraseAllows erases the stored allows that match. An attached desk drops those of a revoked key by itself.
func EraseAllows(ctx context.Context, s *store.Store, matches func(Standing) bool) error {
	return store.EditSetting(ctx, s, setting, func(k *kept) {
		k.Always = slices.DeleteFunc(k.Always, func(allow standing) bool { return matches(allow.Standing) })
	})
}
