package identity

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

type (
	shownKey struct {
		ID      string    `json:"id"`
		Member  string    `json:"member"`
		Passkey bool      `json:"passkey"`
		Name    string    `json:"name"`
		Host    string    `json:"host"`
		Synced  bool      `json:"synced"`
		Created time.Time `json:"created,omitzero"`
		Current bool      `json:"current"` // it opened the caller's session
	}
	devices struct {
		Browsers     []Browser  `json:"browsers"`
		Keys         []shownKey `json:"keys"`
		Members      []string   `json:"members"` // whom the caller may act for
		Rooms        []string   `json:"rooms"`
		HardwareOnly bool       `json:"hardware_only"`
	}
	memberChoice struct {
		Member string `json:"member,omitempty"`
	}
	addressChoice struct {
		Address string `json:"address" maxLength:"300"`
	}
	movedAddress struct {
		Address string      `json:"address"`
		Link    *Invitation `json:"link,omitempty"` // if the caller has no passkey under the new name
	}
	toggle struct {
		On bool `json:"on"`
	}
)

func (s *Service) deviceRoutes(api *server.API) {
	server.Route(api, server.Session, http.MethodGet, "/v1/devices", "List browsers and keys", s.devices)
	server.Route(api, server.Session, http.MethodPost, "/v1/devices/links", "Get a link that adds a passkey", s.addPasskey)
	server.Route(api, server.Personal, http.MethodDelete, "/v1/devices/keys/{id}", "Revoke a key", s.revokeKey)
	server.Route(api, server.Paired, http.MethodDelete, "/v1/browsers/{id}", "Unpair a browser", s.revokeBrowser)
	server.Route(api, server.Owner, http.MethodPut, "/v1/devices/hardware-only", "Admit only hardware-bound keys", s.setHardwareOnly)
	server.Route(api, server.Owner, http.MethodPut, "/v1/address", "Change the address", s.changeAddress)
}

// mayManage is true of a member's own things, and of everything in an owner's session.
func mayManage(c server.Caller, holder string) bool {
	return c.Session && c.Role == store.RoleOwner || c.Member != "" && store.SameName(c.Member, holder)
}

func (s *Service) devices(ctx context.Context, _ *server.Nothing) (devices, error) {
	r, err := s.roll(ctx)
	c, current := server.CallerOf(ctx), s.sessionOf(ctx).keyID
	list := devices{Keys: []shownKey{}, HardwareOnly: s.state.Load().HardwareOnly}
	list.Browsers = slices.DeleteFunc(s.Browsers(), func(b Browser) bool { return !mayManage(c, b.Member) })
	for _, m := range r.members {
		if mayManage(c, m.Name) {
			list.Members = append(list.Members, m.Name)
		}
	}
	for _, room := range s.house.Settings().Rooms {
		list.Rooms = append(list.Rooms, room.Name)
	}
	for _, key := range r.keys {
		shown := shownKey{ID: key.ID, Member: key.User, Current: key.ID == current}
		if p := key.Passkey; p != nil {
			shown.Passkey, shown.Name, shown.Host, shown.Synced, shown.Created = true, p.Name, p.RPID, p.Synced, p.Created
		}
		if mayManage(c, key.User) {
			list.Keys = append(list.Keys, shown)
		}
	}
	slices.SortStableFunc(list.Keys, func(a, b shownKey) int { return cmp.Or(cmp.Compare(a.Member, b.Member), a.Created.Compare(b.Created)) })
	return list, err
}

func (s *Service) addPasskey(ctx context.Context, in *server.Body[memberChoice]) (Invitation, error) {
	member, err := s.memberName(ctx, in.Body.Member)
	if err != nil {
		return Invitation{}, err
	}
	if err := server.RequireSignature(ctx, "Add a passkey for "+member); err != nil {
		return Invitation{}, err
	}
	return s.invite(ctx, member, s.shareableOrigin(server.CallerOf(ctx)))
}

func (s *Service) changeAddress(ctx context.Context, in *server.Body[addressChoice]) (moved movedAddress, err error) {
	if moved.Address, err = ParseAddress(in.Body.Address); err != nil {
		return moved, err
	}
	if err := server.RequireSignature(ctx, "Answer at "+moved.Address); err != nil {
		return moved, err
	}
	moved.Link, err = s.Move(ctx, moved.Address)
	return moved, err
}

// Move settles an address from ParseAddress, once the caller has signed for it. If they have no
// passkey under that name, it returns a link that enrols one.
func (s *Service) Move(ctx context.Context, address string) (*Invitation, error) {
	if err := s.Settle(ctx, address); err != nil {
		return nil, err
	}
	member := server.CallerOf(ctx).Member
	r, err := s.roll(ctx)
	if err != nil || len(r.passkeys(member, address)) > 0 {
		return nil, err
	}
	link, err := s.invite(ctx, member, address)
	return &link, err
}

func (s *Service) revokeKey(ctx context.Context, in *server.ByID) (server.Done, error) {
	r, err := s.roll(ctx)
	if err != nil {
		return server.Done{}, err
	}
	key := r.key(in.ID)
	if key == nil {
		return server.Done{}, errNotFound
	}
	if !mayManage(server.CallerOf(ctx), key.User) {
		return server.Done{}, errNotYours
	}
	return server.Done{}, s.revoke(ctx, "a key of "+key.User, key.ID, "")
}

func (s *Service) revokeBrowser(ctx context.Context, in *server.ByID) (server.Done, error) {
	c, b := server.CallerOf(ctx), s.state.Load().browser(withID(in.ID))
	switch {
	case b == nil:
		return server.Done{}, errNotFound
	case b.ID != c.Browser && !mayManage(c, b.Member):
		return server.Done{}, errNotYours
	case b.Kind == Wall:
		return server.Done{}, s.revoke(ctx, "a Wall in the "+b.Room, "", b.ID)
	}
	return server.Done{}, s.revoke(ctx, "a phone of "+b.Member, b.KeyID, b.ID)
}

// revoke takes every step even if one fails, and records last: taking away must not wait for the ledger.
func (s *Service) revoke(ctx context.Context, what, keyID, browser string) (err error) {
	ctx = context.WithoutCancel(ctx)
	if keyID != "" {
		s.keying.Lock()
		err = s.house.Guard().RevokeKey(ctx, keyID)
		s.keying.Unlock()
	}
	if err := errors.Join(err, s.unpair(ctx, func(b Browser) bool { return b.ID == browser }), s.sweep(ctx)); err != nil {
		return err
	}
	return s.record(ctx, store.Entry{Kind: store.KindRevoked, Member: server.CallerOf(ctx).Member, Type: store.Phrase(what)})
}

func (s *Service) setHardwareOnly(ctx context.Context, in *server.Body[toggle]) (server.Done, error) {
	s.keying.Lock()
	defer s.keying.Unlock()
	r, err := s.roll(ctx)
	switch {
	case err != nil:
	case !in.Body.On:
		err = server.RequireSignature(ctx, "Admit synced passkeys")
	case r.find(func(k approval.Key) bool { return k.Passkey == nil || k.Passkey.Synced }) != nil:
		err = conflict("synced_key", "first add a hardware-bound passkey, and revoke every synced passkey and device key")
	}
	if err != nil {
		return server.Done{}, err
	}
	return server.Done{}, s.update(ctx, func(st *state) error {
		st.HardwareOnly = in.Body.On
		return nil
	})
}
