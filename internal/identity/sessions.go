package identity

import (
	"maps"
	"sync"
	"time"
)

const (
	sessionLife = 8 * time.Hour
	// wallSessionLife is short, since whoever walks up to the Wall next inherits the session.
	wallSessionLife = 15 * time.Minute
)

type session struct {
	member, keyID, origin string
	browser               string // the paired browser that it was last seen in
	expires               time.Time
	timer                 *time.Timer
	done                  chan struct{}
}

// sessions holds what ends with the process: the passkey sessions, and a signal for each paired browser.
type sessions struct {
	mu       sync.Mutex
	open     map[string]*session // by the hash of the cookie
	browsers map[string]chan struct{}
}

func newSessions() sessions {
	return sessions{open: map[string]*session{}, browsers: map[string]chan struct{}{}}
}

func (ss *sessions) start(now time.Time, member, keyID, origin string) (cookie string) {
	cookie, hash := newSecret()
	started := &session{member: member, keyID: keyID, origin: origin, expires: now.Add(sessionLife), done: make(chan struct{})}
	ss.mu.Lock()
	defer ss.mu.Unlock()
	started.timer = time.AfterFunc(sessionLife, func() { ss.end(func(s *session) bool { return s == started }) })
	ss.open[hash] = started
	return cookie
}

// find returns a copy of a cookie's session, and notes the paired browser, if any, that holds it.
func (ss *sessions) find(now time.Time, cookie, origin string, in *keptBrowser) (session, bool) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	s := ss.open[hashOf(cookie)]
	if s == nil || s.origin != origin || !now.Before(s.expires) {
		return session{}, false
	}
	if in != nil {
		s.browser = in.ID
		if soon := now.Add(wallSessionLife); in.Kind == Wall && soon.Before(s.expires) {
			s.expires = soon
			s.timer.Reset(wallSessionLife)
		}
	}
	return *s, true
}

func (ss *sessions) end(match func(*session) bool) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	maps.DeleteFunc(ss.open, func(_ string, s *session) bool {
		if !match(s) {
			return false
		}
		s.timer.Stop()
		close(s.done)
		return true
	})
}

func (ss *sessions) browserDone(id string) <-chan struct{} {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	if ss.browsers[id] == nil {
		ss.browsers[id] = make(chan struct{})
	}
	return ss.browsers[id]
}

func (ss *sessions) endBrowsers(match func(id string) bool) {
	ss.end(func(s *session) bool { return s.browser != "" && match(s.browser) })
	ss.mu.Lock()
	defer ss.mu.Unlock()
	for id, done := range ss.browsers {
		if match(id) {
			close(done)
			delete(ss.browsers, id)
		}
	}
}
