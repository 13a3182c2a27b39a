package identity

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"math/big"
	"net/http"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

type (
	pairingWish struct {
		Kind   string `json:"kind" enum:"wall,phone"`
		Member string `json:"member,omitempty"`
		Room   string `json:"room,omitempty"`
	}
	pairingOffer struct {
		ID string `json:"id"`
		Invitation
	}
	pairingClaim struct {
		Token string `json:"token"`
		Name  string `json:"name,omitempty" maxLength:"64"`
	}
	pairingCode struct {
		Code string `json:"code" maxLength:"20"`
		Kind string `json:"kind,omitempty"`
	}
	pairingProgress struct {
		State   string `json:"state"`
		Name    string `json:"name,omitempty"`
		Options any    `json:"options,omitempty"`
	}
	roomChoice struct {
		Room string `json:"room,omitempty"`
		Name string `json:"name,omitempty" maxLength:"64"`
	}
)

func (s *Service) pairingRoutes(api *server.API) {
	server.Route(api, server.Session, http.MethodPost, "/v1/pairings", "Offer to pair a browser", s.offerPairing)
	server.Route(api, server.Open, http.MethodPost, "/v1/pairings/claim", "Take up an offer", s.claimPairing)
	server.Route(api, server.Session, http.MethodGet, "/v1/pairings/{id}", "How far a pairing is", s.watchPairing)
	server.Route(api, server.Session, http.MethodPost, "/v1/pairings/{id}/confirm", "Confirm the other browser's code", s.confirmPairing)
	server.Route(api, server.Open, http.MethodPost, "/v1/pairings/finish", "Become paired, once confirmed", s.finishPairing)
	server.Route(api, server.Open, http.MethodPost, "/v1/pairings/key", "Enrol a new phone's passkey", s.keyPairing)
	server.Route(api, server.Owner, http.MethodPost, "/v1/browsers/this", "Make this browser a room's Wall", s.becomeWall)
	server.Route(api, server.Session, http.MethodDelete, "/v1/pairings/{id}", "Withdraw an offer", func(ctx context.Context, in *server.ByID) (server.Done, error) {
		s.pairings.drop(offeredBy(ctx, in.ID))
		return server.Done{}, nil
	})
}

func (s *Service) roomName(name string) (string, error) {
	for _, room := range s.house.Settings().Rooms {
		if name == "" || store.SameName(room.Name, name) {
			return room.Name, nil
		}
	}
	return "", invalid("there is no such room")
}

// memberName finds the member whom a caller acts for: themselves or, for an owner, anyone.
func (s *Service) memberName(ctx context.Context, name string) (string, error) {
	c := server.CallerOf(ctx)
	if name = cmp.Or(name, c.Member); !mayManage(c, name) {
		return "", errNotYours
	}
	m, found, err := s.store.Member(ctx, name)
	if err == nil && !found {
		err = invalid("there is no such member")
	}
	return m.Name, err
}

func (s *Service) offerPairing(ctx context.Context, in *server.Body[pairingWish]) (_ pairingOffer, err error) {
	c := server.CallerOf(ctx)
	p := &pairing{Browser: Browser{ID: rand.Text(), Kind: in.Body.Kind}, offerer: c.Member, by: s.sessionOf(ctx).keyID, expires: s.now().Add(pairingLife)}
	switch {
	case p.Kind == Phone:
		p.Member, err = s.memberName(ctx, in.Body.Member)
	case c.Role == store.RoleOwner:
		p.Room, err = s.roomName(in.Body.Room)
	default:
		err = forbid("not_owner", "only an owner may pair a Wall")
	}
	if err != nil {
		return pairingOffer{}, err
	}
	var token string
	token, p.token = newSecret()
	offer := pairingOffer{ID: p.ID}
	offer.Invitation, err = invitation(s.shareableOrigin(c)+"/#/pair/"+token, p.expires)
	s.pairings.add(p)
	return offer, err
}

// shareableOrigin is the settled address, unless that is localhost, where the caller knows the port best.
func (s *Service) shareableOrigin(c server.Caller) string {
	if address := s.Address(); strings.HasPrefix(address, "https:") {
		return address
	}
	return c.Origin
}

func (s *Service) claimPairing(ctx context.Context, in *server.Body[pairingClaim]) (shown pairingCode, err error) {
	err = s.asClaimant(ctx, in.Body.Token, func(p *pairing) error {
		if p.claim == "" {
			number, err := rand.Int(rand.Reader, big.NewInt(1e6))
			if err != nil {
				return err
			}
			var cookie string
			cookie, p.claim = newSecret()
			p.code, p.Name, p.Origin = fmt.Sprintf("%06d", number), strings.TrimSpace(in.Body.Name), server.CallerOf(ctx).Origin
			server.SetCookie(ctx, claimCookie, cookie, untilClosed)
		}
		shown = pairingCode{p.code, p.Kind}
		return nil
	})
	return shown, err
}

func (s *Service) watchPairing(ctx context.Context, in *server.ByID) (progress pairingProgress, err error) {
	err = s.withPairing(ctx, offeredBy(ctx, in.ID), func(p *pairing) error {
		progress = pairingProgress{State: "offered", Name: p.Name}
		if p.paired {
			progress.State = "paired"
		} else if p.claim != "" {
			progress.State = "claimed"
		}
		return nil
	})
	return progress, err
}

func (s *Service) confirmPairing(ctx context.Context, in *server.BodyByID[pairingCode]) (server.Done, error) {
	return server.Done{}, s.withPairing(ctx, offeredBy(ctx, in.ID), func(p *pairing) error {
		if p.claim == "" {
			return errUnclaimed
		}
		if strings.NewReplacer(" ", "", "-", "").Replace(in.Body.Code) != p.code {
			p.wrong++
			return errWrongCode
		}
		summary := "Pair a phone for " + p.Member
		if p.Kind == Wall {
			summary = "Pair a Wall in the " + p.Room
		}
		if err := server.RequireSignature(ctx, summary); err != nil {
			return err
		}
		p.confirmed, p.expires = true, s.now().Add(pairingLife)
		return nil
	})
}

func (s *Service) finishPairing(ctx context.Context, in *server.Body[linkToken]) (progress pairingProgress, err error) {
	progress.State = "waiting"
	err = s.asClaimant(ctx, in.Body.Token, func(p *pairing) (err error) {
		if !p.confirmed {
			return nil
		}
		if !p.paired {
			if err := s.pair(ctx, p.Browser); err != nil {
				return err
			}
		}
		if p.paired, progress.State = true, "paired"; p.Kind == Phone {
			progress.Options, err = s.creationOptions(server.CallerOf(ctx).Origin, in.Body.Token, p.Member)
		}
		return err
	})
	return progress, err
}

// pair makes the caller's browser b, in place of whatever it was.
func (s *Service) pair(ctx context.Context, b Browser) error {
	cookie, hash := newSecret()
	before := server.CallerOf(ctx).Browser
	b.Paired = s.now()
	err := s.update(ctx, func(st *state) error {
		st.Browsers = append(slices.DeleteFunc(st.Browsers, withID(before)), keptBrowser{b, hash})
		return nil
	})
	if err == nil {
		// The session moves first, so that it outlives the old pairing.
		s.sessions.find(s.now(), server.Cookie(ctx, sessionCookie), b.Origin, &keptBrowser{Browser: b})
		s.endUnpaired()
		server.SetCookie(ctx, browserCookie, cookie, browserCookieAge)
	}
	return err
}

func (s *Service) keyPairing(ctx context.Context, in *server.Body[tokenAnswer]) (server.Done, error) {
	s.keying.Lock()
	defer s.keying.Unlock()
	r, err := s.roll(ctx)
	if err != nil {
		return server.Done{}, err
	}
	return server.Done{}, s.asClaimant(ctx, in.Body.Token, func(p *pairing) error {
		if p.Kind != Phone || s.state.Load().browser(func(b keptBrowser) bool { return b.ID == p.ID && b.KeyID == "" }) == nil {
			return errPairingOver
		}
		key, err := s.checkCreation(r, server.CallerOf(ctx).Origin, in.Body.Token, in.Body.Credential)
		if err != nil {
			return err
		}
		keyID, err := s.enrol(ctx, key, p.Name)
		if err != nil {
			return err
		}
		s.startSession(ctx, key.member, keyID)
		return s.update(ctx, func(st *state) error {
			if phone := st.browser(withID(p.ID)); phone != nil {
				phone.KeyID = keyID
			}
			return nil
		})
	})
}

func (s *Service) becomeWall(ctx context.Context, in *server.Body[roomChoice]) (server.Done, error) {
	room, err := s.roomName(in.Body.Room)
	if err != nil {
		return server.Done{}, err
	}
	if err := server.RequireSignature(ctx, "Make this browser the Wall in the "+room); err != nil {
		return server.Done{}, err
	}
	return server.Done{}, s.pair(ctx, Browser{ID: rand.Text(), Kind: Wall, Name: strings.TrimSpace(in.Body.Name), Room: room, Origin: server.CallerOf(ctx).Origin})
}
