package identity

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/server"
)

// AgentsPath is where the routes about coding agents are. A watcher is admitted there and nowhere else.
const AgentsPath = "/v1/agents"

const (
	watchCookie = "sotto-agents"
	watchLife   = 30 * 24 * time.Hour
	maxWatchers = 64
)

// A watcher is a browser where a member signed in and has not signed out. When the session lapses, or the
// daemon restarts, it still sees that member's agents, so that no held call goes unnoticed. It allows nothing.
type watcher struct {
	Cookie  string    `json:"cookie"` // hashed
	Member  string    `json:"member"`
	KeyID   string    `json:"key_id"` // of the passkey that signed in, with which it ends
	Origin  string    `json:"origin"`
	Expires time.Time `json:"expires"`
}

func (s *Service) watcher(cookie, origin string) (found watcher) {
	hash := hashOf(cookie)
	for _, w := range s.state.Load().Watchers {
		if w.Cookie == hash && w.Origin == origin && s.now().Before(w.Expires) {
			found = w
		}
	}
	return found
}

func (s *Service) identifyWatcher(r *http.Request, origin string) server.Caller {
	if !strings.HasPrefix(r.URL.Path+"/", AgentsPath+"/") {
		return server.Caller{}
	}
	cookie := server.CookieOf(r, watchCookie, origin)
	w := s.watcher(cookie, origin)
	if w.Member == "" {
		return server.Caller{}
	}
	c := server.Caller{Browser: w.Cookie, Member: w.Member, Done: s.sessions.browserDone(w.Cookie)}
	if s.watcher(cookie, origin) != w { // ended meanwhile, so Done would never close
		return server.Caller{}
	}
	return c
}

// startWatching follows a sign-in. A paired browser never watches: a phone has no need, and a Wall is everyone's.
// If it cannot be saved, the session alone must do.
func (s *Service) startWatching(ctx context.Context, member, keyID string) {
	c := server.CallerOf(ctx)
	if s.stopWatching(ctx) != nil || c.Browser != "" {
		return
	}
	cookie, hash := newSecret()
	err := s.update(ctx, func(st *state) error {
		st.Watchers = append(st.Watchers[max(0, len(st.Watchers)+1-maxWatchers):], watcher{hash, member, keyID, c.Origin, s.now().Add(watchLife)})
		return nil
	})
	age := untilClosed // the browser may be a borrowed one
	if s.house.AgentsOnly() {
		age = int(watchLife.Seconds())
	}
	if err == nil {
		server.SetCookie(ctx, watchCookie, cookie, age)
	}
}

func (s *Service) stopWatching(ctx context.Context) error {
	cookie := server.Cookie(ctx, watchCookie)
	if cookie == "" {
		return nil
	}
	server.SetCookie(ctx, watchCookie, "", removeCookie)
	defer s.endUnpaired()
	return s.update(ctx, func(st *state) error {
		st.Watchers = slices.DeleteFunc(st.Watchers, func(w watcher) bool { return w.Cookie == hashOf(cookie) })
		return nil
	})
}

// knows reports whether an id is that of a paired browser or a watcher.
func (st *state) knows(id string) bool {
	return st.browser(withID(id)) != nil || slices.ContainsFunc(st.Watchers, func(w watcher) bool { return w.Cookie == id })
}
