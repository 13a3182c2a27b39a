package identity

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/server"
)

const (
	sessionCookie = "sotto-session"
	browserCookie = "sotto-browser"
	claimCookie   = "sotto-claim"

	browserCookieAge = 400 * 24 * 60 * 60 // the most that browsers allow; each visit renews it
	untilClosed      = 0
	removeCookie     = -1
)

// Identify implements server.Browsers. What cannot be read from the store proves nothing.
func (s *Service) Identify(r *http.Request, origin string) (c server.Caller) {
	cookie := hashOf(server.CookieOf(r, browserCookie, origin))
	paired := s.state.Load().browser(func(b keptBrowser) bool { return b.Cookie == cookie && hostOf(b.Origin) == hostOf(origin) })
	if paired != nil {
		c = server.Caller{Browser: paired.ID, Room: paired.Room, Member: paired.Member, Done: s.sessions.browserDone(paired.ID)}
	}
	if open, ok := s.sessions.find(s.now(), server.CookieOf(r, sessionCookie, origin), origin, paired); ok {
		c.Session, c.Member, c.Done = true, open.member, open.done
	}
	if paired != nil && s.state.Load().browser(withID(paired.ID)) == nil { // revoked meanwhile, so Done would never close
		return server.Caller{}
	}
	if paired == nil && !c.Session {
		c = s.identifyWatcher(r, origin)
	}
	if c.Member != "" {
		member, found, _ := s.store.Member(r.Context(), c.Member)
		if !found {
			return server.Caller{}
		}
		c.Role = member.Role
	}
	return c
}

func (s *Service) sessionOf(ctx context.Context) session {
	open, _ := s.sessions.find(s.now(), server.Cookie(ctx, sessionCookie), server.CallerOf(ctx).Origin, nil)
	return open
}

// standing is who a browser is to Sotto.
type standing struct {
	SetupNeeded bool     `json:"setup_needed"`
	Member      string   `json:"member"`
	Role        string   `json:"role"`
	SignedIn    bool     `json:"signed_in"`
	Browser     *Browser `json:"browser"`
	Address     string   `json:"address"`
	AgentsOf    string   `json:"agents_of"` // whose agents it may see
	AgentsOnly  bool     `json:"agents_only"`
	Notice      string   `json:"notice,omitempty"`
}

type answer struct {
	Credential json.RawMessage `json:"credential"`
}

func (s *Service) sessionRoutes(api *server.API) {
	server.Route(api, server.Open, http.MethodGet, "/v1/session", "Who this browser is", s.standing)
	server.Route(api, server.Open, http.MethodPost, "/v1/signin/begin", "Ask to sign in", func(ctx context.Context, _ *server.Nothing) (ceremony, error) {
		origin := server.CallerOf(ctx).Origin
		return ceremony{requestOptions(s.challenges.issue(s.now(), subject{purpose: purposeSignIn, who: origin}, ""), origin, nil)}, nil
	})
	server.Route(api, server.Open, http.MethodPost, "/v1/signin/finish", "Sign in", s.signIn)
	server.Route(api, server.Open, http.MethodPost, "/v1/signout", "Sign out", func(ctx context.Context, _ *server.Nothing) (server.Done, error) {
		s.endSession(ctx)
		server.SetCookie(ctx, sessionCookie, "", removeCookie)
		return server.Done{}, s.stopWatching(ctx)
	})
	server.Route(api, server.Owner, http.MethodPost, "/v1/notice/dismiss", "Dismiss the notice of a recovery or a restore",
		func(ctx context.Context, _ *server.Nothing) (server.Done, error) {
			return server.Done{}, s.update(ctx, func(st *state) error {
				st.Recovered, st.Restored = time.Time{}, time.Time{}
				return nil
			})
		})
}

func (s *Service) standing(ctx context.Context, _ *server.Nothing) (standing, error) {
	r, err := s.roll(ctx)
	c, st := server.CallerOf(ctx), s.state.Load()
	now := standing{SetupNeeded: !r.ownerHasPasskey(), Member: c.Member, Role: c.Role, SignedIn: c.Session, Address: st.Address}
	now.AgentsOf, now.AgentsOnly = c.Member, s.house.AgentsOnly()
	if paired := st.browser(withID(c.Browser)); paired != nil {
		now.Browser = &paired.Browser
		server.SetCookie(ctx, browserCookie, server.Cookie(ctx, browserCookie), browserCookieAge)
		_ = s.stopWatching(ctx) // the cookie is removed in any case
	} else if !c.Session {
		now.AgentsOf = s.watcher(server.Cookie(ctx, watchCookie), c.Origin).Member
	}
	if !st.Recovered.IsZero() {
		now.Notice = recoveryNotice(st.Recovered)
	}
	if !st.Restored.IsZero() {
		now.Notice = strings.TrimSpace(now.Notice + " " + restoreNotice(st.Restored))
	}
	return now, err
}

func (s *Service) signIn(ctx context.Context, in *server.Body[answer]) (server.Done, error) {
	s.keying.Lock() // or a key revoked meanwhile would keep this session
	defer s.keying.Unlock()
	r, err := s.roll(ctx)
	if err != nil {
		return server.Done{}, err
	}
	key, err := s.verify(ctx, r, in.Body.Credential, subject{purpose: purposeSignIn, who: server.CallerOf(ctx).Origin})
	if err != nil {
		return server.Done{}, err
	}
	s.startSession(ctx, key.User, key.ID)
	return server.Done{}, s.regainPhone(ctx, key.ID)
}

// regainPhone renews the pairing of a phone that has its cookie but not its page's key, as an iPhone's Home Screen app
// has at first. The proof is the passkey that the phone made. A laptop to which that was synced has no such cookie.
func (s *Service) regainPhone(ctx context.Context, keyID string) error {
	phone := s.state.Load().browser(func(b keptBrowser) bool { return b.Kind == Phone && b.KeyID == keyID })
	if phone == nil || !server.HasLostKey(ctx, browserCookie) {
		return nil
	}
	cookie, hash := newSecret()
	err := s.update(ctx, func(st *state) error {
		if kept := st.browser(withID(phone.ID)); kept != nil {
			kept.Cookie = hash
		}
		return nil
	})
	if err == nil {
		server.SetCookie(ctx, browserCookie, cookie, browserCookieAge)
	}
	return err
}

func (s *Service) startSession(ctx context.Context, member, keyID string) {
	s.endSession(ctx)
	c := server.CallerOf(ctx)
	cookie := s.sessions.start(s.now(), member, keyID, c.Origin)
	s.sessions.find(s.now(), cookie, c.Origin, s.state.Load().browser(withID(c.Browser)))
	server.SetCookie(ctx, sessionCookie, cookie, untilClosed)
	s.startWatching(ctx, member, keyID)
}

func (s *Service) endSession(ctx context.Context) {
	done := s.sessionOf(ctx).done
	s.sessions.end(func(open *session) bool { return open.done == done })
}
