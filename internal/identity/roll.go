package identity

import (
	"context"
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/store"
)

// A roll is the members and their keys, as the store had them at one moment.
type roll struct {
	members []store.Member
	keys    []approval.Key
}

func (s *Service) roll(ctx context.Context) (roll, error) {
	return loadRoll(ctx, s.store, s.house.Guard())
}

func loadRoll(ctx context.Context, s *store.Store, guard *approval.Guard) (r roll, err error) {
	if r.members, err = s.Members(ctx); err != nil {
		return r, err
	}
	for _, m := range r.members {
		keys, err := guard.Keys(ctx, m.Name)
		if err != nil {
			return r, err
		}
		r.keys = append(r.keys, keys...)
	}
	return r, nil
}

// member returns the zero Member for a stranger.
func (r roll) member(name string) store.Member {
	if i := slices.IndexFunc(r.members, func(m store.Member) bool { return store.SameName(m.Name, name) }); i >= 0 {
		return r.members[i]
	}
	return store.Member{}
}

func (r roll) role(name string) string { return r.member(name).Role }

func (r roll) owners() []string {
	names := []string{}
	for _, m := range r.members {
		if m.Role == store.RoleOwner {
			names = append(names, m.Name)
		}
	}
	return names
}

func (r roll) find(match func(approval.Key) bool) *approval.Key {
	if i := slices.IndexFunc(r.keys, match); i >= 0 {
		return &r.keys[i]
	}
	return nil
}

func (r roll) key(id string) *approval.Key {
	return r.find(func(k approval.Key) bool { return k.ID == id })
}

// actsFor reports whether a key's holder may still act for a member, or with "" for the household.
func (r roll) actsFor(keyID, member string) bool {
	key := r.key(keyID)
	return key != nil && (r.role(key.User) == store.RoleOwner || store.SameName(key.User, member))
}

func (r roll) credential(id []byte) *approval.Key {
	return r.find(func(k approval.Key) bool { return k.Passkey != nil && slices.Equal(k.Passkey.CredentialID, id) })
}

// passkeys returns a member's, or everyone's, that a browser at the origin could offer.
func (r roll) passkeys(member, origin string) []approval.Key {
	return slices.DeleteFunc(slices.Clone(r.keys), func(k approval.Key) bool {
		return k.Passkey == nil || k.Passkey.RPID != hostOf(origin) || member != "" && k.User != member
	})
}

func (r roll) ownerHasPasskey() bool {
	return r.find(func(k approval.Key) bool { return k.Passkey != nil && r.role(k.User) == store.RoleOwner }) != nil
}
