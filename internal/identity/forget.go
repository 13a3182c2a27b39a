package identity

import (
	"context"
	"slices"

	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/store"
)

// RevokeMember ends a member's sessions, phones, links and held enrolments. Their keys are the guard's to revoke.
// It may be called within House.Change.
func (s *Service) RevokeMember(ctx context.Context, member string) error {
	s.sessions.end(func(open *session) bool { return store.SameName(open.member, member) })
	if err := s.unpair(ctx, func(b Browser) bool { return b.Kind == Phone && store.SameName(b.Member, member) }); err != nil {
		return err
	}
	err := s.update(ctx, func(st *state) error {
		st.Links = slices.DeleteFunc(st.Links, func(l link) bool { return store.SameName(l.Member, member) })
		return nil
	})
	if err != nil {
		return err
	}
	return enrol.DropHeld(ctx, s.store, func(h enrol.Held) bool { return store.SameName(h.Name, member) })
}

// RevokeRoom unpairs a room's Walls. It may be called within House.Change.
func (s *Service) RevokeRoom(ctx context.Context, room string) error {
	return s.unpair(ctx, func(b Browser) bool { return b.Kind == Wall && store.SameName(b.Room, room) })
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
	s.sessions.endBrowsers(func(id string) bool { return s.state.Load().browser(withID(id)) == nil })
}
