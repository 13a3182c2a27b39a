package identity

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/store"
)

const stateSetting = "identity"

// The kinds of paired browser.
const (
	Wall  = "wall"
	Phone = "phone"
)

// A Browser is paired: a room's Wall or a member's phone.
type Browser struct {
	ID     string    `json:"id"`
	Kind   string    `json:"kind"`
	Name   string    `json:"name"`
	Room   string    `json:"room"`
	Member string    `json:"member"`
	Origin string    `json:"origin"`
	KeyID  string    `json:"key_id"` // of the passkey that a phone made
	Paired time.Time `json:"paired"`
}

type keptBrowser struct {
	Browser
	Cookie string `json:"cookie"` // hashed
}

// state is what outlasts a restart. A published one is never changed.
type state struct {
	Claimed      bool          `json:"claimed"` // an owner has had a passkey
	Address      string        `json:"address"`
	Former       []string      `json:"former"` // earlier addresses, while a key or browser still needs them
	Browsers     []keptBrowser `json:"browsers"`
	Watchers     []watcher     `json:"watchers"`
	Links        []link        `json:"links"`
	HardwareOnly bool          `json:"hardware_only"`
	Recovered    time.Time     `json:"recovered"` // until an owner dismisses the notice
	Restored     time.Time     `json:"restored"`  // likewise
}

func loadState(ctx context.Context, s *store.Store) (*state, error) {
	kept := &state{}
	_, err := s.Setting(ctx, stateSetting, kept)
	return kept, err
}

// update publishes an edit once it is saved.
func (s *Service) update(ctx context.Context, edit func(*state) error) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	before := s.state.Load()
	next := *before
	next.Former, next.Browsers, next.Links = slices.Clone(next.Former), slices.Clone(next.Browsers), slices.Clone(next.Links)
	next.Watchers = slices.Clone(next.Watchers)
	if err := edit(&next); err != nil || reflect.DeepEqual(before, &next) {
		return err
	}
	if err := s.store.PutSetting(context.WithoutCancel(ctx), stateSetting, &next); err != nil {
		return err
	}
	s.state.Store(&next)
	return nil
}

func (st *state) browser(match func(keptBrowser) bool) *keptBrowser {
	if i := slices.IndexFunc(st.Browsers, match); i >= 0 {
		return &st.Browsers[i]
	}
	return nil
}

func withID(id string) func(keptBrowser) bool { return func(b keptBrowser) bool { return b.ID == id } }

// Browsers lists the paired browsers, oldest first.
func (s *Service) Browsers() []Browser {
	list := []Browser{}
	for _, b := range s.state.Load().Browsers {
		list = append(list, b.Browser)
	}
	return list
}

// HasPhone reports whether a phone is paired for the member. It does not block.
func (s *Service) HasPhone(member string) bool {
	return s.state.Load().browser(func(b keptBrowser) bool { return b.Kind == Phone && store.SameName(b.Member, member) }) != nil
}

// sweep ends whatever rests on a member, room, key or browser that is gone.
func (s *Service) sweep(ctx context.Context) error {
	s.keying.Lock()
	defer s.keying.Unlock()
	r, err := s.roll(ctx)
	if err != nil {
		return err
	}
	s.sessions.end(func(open *session) bool { return r.key(open.keyID) == nil })
	err = s.update(ctx, func(st *state) error {
		st.Browsers = slices.DeleteFunc(st.Browsers, func(b keptBrowser) bool {
			if b.Kind == Wall {
				_, err := s.roomName(b.Room)
				return err != nil
			}
			return r.role(b.Member) == "" || b.KeyID != "" && r.key(b.KeyID) == nil
		})
		st.Watchers = slices.DeleteFunc(st.Watchers, func(w watcher) bool { return r.key(w.KeyID) == nil || !s.now().Before(w.Expires) })
		st.Links = slices.DeleteFunc(st.Links, func(l link) bool {
			return l.Member != "" && r.role(l.Member) == "" || l.By != "" && r.key(l.By) == nil
		})
		st.Former = slices.DeleteFunc(st.Former, func(origin string) bool {
			return len(r.passkeys("", origin)) == 0 && st.browser(func(b keptBrowser) bool { return b.Origin == origin }) == nil
		})
		return nil
	})
	s.pairings.drop(func(p *pairing) bool { return r.key(p.by) == nil || p.Kind == Phone && r.role(p.Member) == "" })
	s.endUnpaired()
	return err
}

func (s *Service) unpair(ctx context.Context, match func(Browser) bool) error {
	s.pairings.drop(func(p *pairing) bool { return match(p.Browser) })
	err := s.update(ctx, func(st *state) error {
		st.Browsers = slices.DeleteFunc(st.Browsers, func(b keptBrowser) bool { return match(b.Browser) })
		return nil
	})
	s.endUnpaired()
	return err
}

func (s *Service) endUnpaired() {
	s.sessions.endBrowsers(func(id string) bool { return !s.state.Load().knows(id) })
}
