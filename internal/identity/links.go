package identity

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

// The kinds of link.
const (
	linkFirst    = "first"    // makes an owner, while none has a passkey
	linkRecovery = "recovery" // gives an owner a passkey
	linkKey      = "key"      // gives one member a passkey
)

var keyNames = map[string]string{linkFirst: "From set-up", linkRecovery: "From a recovery", linkKey: "From a link"}

const (
	linkLife = time.Hour
	maxLinks = 32 // used ones are kept, to say so
)

// A link enrols one passkey.
type link struct {
	Token   string    `json:"token"` // hashed
	Kind    string    `json:"kind"`
	Member  string    `json:"member"`
	By      string    `json:"by"`      // the key whose session asked for it, and with which it ends
	Expires time.Time `json:"expires"` // zero for the first, which the next start replaces
	Used    bool      `json:"used"`
}

// issue adds a link in place of an unused one for the same purpose.
func (st *state) issue(l link) (token string) {
	token, l.Token = newSecret()
	st.Links = slices.DeleteFunc(st.Links, func(old link) bool { return !old.Used && old.Kind == l.Kind && old.Member == l.Member })
	st.Links = append(st.Links[max(0, len(st.Links)+1-maxLinks):], l)
	return token
}

func linkURL(origin, token string) string { return origin + "/#/setup/" + token }

// keyURL skips the page that settles the address.
func keyURL(origin, token string) string { return linkURL(origin, token) + "/passkey" }

// Listening takes the loopback listener's address, if there is one. While no owner has a passkey, it returns a new set-up link.
func (s *Service) Listening(ctx context.Context, listener string) (setupLink string, err error) {
	origin := s.Address()
	if listener != "" {
		origin = localOrigin(listener) // which works through ssh -L too, whatever became of the address
		if err := s.moveKeys(ctx, origin); err != nil {
			return "", err
		}
	}
	r, err := s.roll(ctx)
	if err != nil || origin == "" || r.ownerHasPasskey() {
		return "", err
	}
	err = s.update(ctx, func(st *state) error {
		setupLink = linkURL(origin, st.issue(link{Kind: linkFirst}))
		if st.Claimed { // the last key was revoked
			return st.announceRecovery(ctx, s.store, s.now())
		}
		return nil
	})
	return setupLink, err
}

// An Invitation is a link, to open here or on another device.
type Invitation struct {
	URL     string    `json:"url"`
	QR      qrCode    `json:"qr"`
	Expires time.Time `json:"expires"`
}

// invite returns a link by which a member enrols a passkey at an origin. The caller has checked a signature.
func (s *Service) invite(ctx context.Context, member, origin string) (Invitation, error) {
	var token string
	expires := s.now().Add(linkLife)
	err := s.update(ctx, func(st *state) error {
		token = st.issue(link{Kind: linkKey, Member: member, By: s.sessionOf(ctx).keyID, Expires: expires})
		return nil
	})
	if err != nil {
		return Invitation{}, err
	}
	return invitation(keyURL(origin, token), expires)
}

func (s *Service) openLink(ctx context.Context, token string) (link, roll, error) {
	links, hash := s.state.Load().Links, hashOf(token)
	i := slices.IndexFunc(links, func(l link) bool { return l.Token == hash })
	if i < 0 {
		return link{}, roll{}, errLinkUnknown
	}
	r, err := s.roll(ctx)
	switch l := links[i]; {
	case err != nil:
		return l, r, err
	case l.Used:
		return l, r, errLinkUsed
	case l.Kind == linkFirst && r.ownerHasPasskey(), l.Kind != linkFirst && !s.now().Before(l.Expires),
		l.By != "" && !r.actsFor(l.By, l.Member):
		return l, r, errLinkExpired
	default:
		return l, r, nil
	}
}

type (
	linkToken struct {
		Token string `json:"token"`
	}
	linkOffer struct {
		Address  string   `json:"address"`
		Recovery bool     `json:"recovery"` // the household is set up, and only a passkey is wanted
		Member   string   `json:"member,omitempty"`
		Owners   []string `json:"owners"`
	}
	linkAddress struct {
		Token   string `json:"token"`
		Address string `json:"address" maxLength:"300"`
	}
	linkName struct {
		Token string `json:"token"`
		Name  string `json:"name,omitempty" maxLength:"300"`
	}
	tokenAnswer struct {
		Token      string          `json:"token"`
		Credential json.RawMessage `json:"credential"`
	}
	settled struct {
		Address string `json:"address"`
		URL     string `json:"url"` // where to go on
	}
)

func (s *Service) linkRoutes(api *server.API) {
	server.Route(api, server.Open, http.MethodPost, "/v1/setup/check", "What a link offers", s.checkLink)
	server.Route(api, server.Open, http.MethodPost, "/v1/setup/address", "Settle the address", s.settleByLink)
	server.Route(api, server.Open, http.MethodPost, "/v1/setup/begin", "Ask to make a passkey", s.beginLink)
	server.Route(api, server.Open, http.MethodPost, "/v1/setup/finish", "Enrol the passkey and sign in", s.finishLink)
}

func (s *Service) checkLink(ctx context.Context, in *server.Body[linkToken]) (linkOffer, error) {
	l, r, err := s.openLink(ctx, in.Body.Token)
	offer := linkOffer{Address: s.Address(), Recovery: s.state.Load().Claimed, Member: l.Member, Owners: r.owners()}
	if l.Member != "" {
		offer.Owners = []string{l.Member}
	}
	return offer, err
}

// CheckLink returns nil for the token of a link that may settle the address: the first, or a recovery's.
func (s *Service) CheckLink(ctx context.Context, token string) error {
	l, _, err := s.openLink(ctx, token)
	if err == nil && l.Kind == linkKey {
		return forbid("not_owner", "this link only adds a passkey: an owner changes the address in the control panel")
	}
	return err
}

func (s *Service) settleByLink(ctx context.Context, in *server.Body[linkAddress]) (settled, error) {
	address, malformed := ParseAddress(in.Body.Address)
	if err := cmp.Or(s.CheckLink(ctx, in.Body.Token), malformed); err != nil {
		return settled{}, err
	}
	return settled{address, linkURL(address, in.Body.Token)}, s.Settle(ctx, address)
}

func (s *Service) beginLink(ctx context.Context, in *server.Body[linkName]) (ceremony, error) {
	l, r, err := s.openLink(ctx, in.Body.Token)
	if err != nil {
		return ceremony{}, err
	}
	name := cmp.Or(l.Member, strings.Join(strings.Fields(in.Body.Name), " "))
	if err := (store.Member{Name: name, Role: store.RoleOwner}).Check(); err != nil {
		return ceremony{}, invalid(err.Error())
	}
	if l.Kind == linkRecovery && r.role(name) != store.RoleOwner && len(r.owners()) > 0 {
		return ceremony{}, invalid("this link is for an owner: " + strings.Join(r.owners(), " or "))
	}
	options, err := s.creationOptions(server.CallerOf(ctx).Origin, in.Body.Token, cmp.Or(r.member(name).Name, name))
	return ceremony{options}, err
}

func (s *Service) finishLink(ctx context.Context, in *server.Body[tokenAnswer]) (server.Done, error) {
	s.keying.Lock()
	defer s.keying.Unlock()
	l, r, err := s.openLink(ctx, in.Body.Token)
	if err != nil {
		return server.Done{}, err
	}
	origin := server.CallerOf(ctx).Origin
	key, err := s.checkCreation(r, origin, in.Body.Token, in.Body.Credential)
	if err != nil {
		return server.Done{}, err
	}
	if l.Kind != linkKey && r.role(key.member) != store.RoleOwner {
		if err := s.makeOwner(ctx, key.member); err != nil {
			return server.Done{}, err
		}
	}
	err = s.update(ctx, func(st *state) error {
		i := slices.IndexFunc(st.Links, func(kept link) bool { return kept.Token == l.Token })
		if i < 0 {
			return errLinkUnknown
		}
		st.Links[i].Used, st.Claimed, st.Address = true, true, cmp.Or(st.Address, origin)
		return nil
	})
	if err != nil {
		return server.Done{}, err
	}
	keyID, err := s.enrol(ctx, key, keyNames[l.Kind])
	if err == nil {
		s.startSession(ctx, key.member, keyID)
	}
	return server.Done{}, err
}

func (s *Service) makeOwner(ctx context.Context, name string) error {
	return s.house.Change(ctx, func() error {
		m, _, err := s.store.Member(ctx, name)
		if err != nil {
			return err
		}
		m.Name, m.Role = name, store.RoleOwner
		if err := s.record(ctx, store.Entry{Kind: store.KindEnrolled, Member: name, Targets: []string{"role_owner"}}); err != nil {
			return err
		}
		return s.store.PutMember(ctx, m)
	})
}
