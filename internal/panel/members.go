package panel

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/personal"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/privacy"
)

type member struct {
	Name    string `json:"name"`
	Role    string `json:"role"`
	Shares  bool   `json:"shares_personal"`
	Voice   bool   `json:"voice"`
	Face    bool   `json:"face"`
	Passkey bool   `json:"passkey"`
}

type newMember struct {
	Name string `json:"name"`
	Role string `json:"role" enum:"owner,member,child"`
}

type memberChange struct {
	Role   string `json:"role,omitempty" enum:"owner,member,child"`
	Shares *bool  `json:"shares_personal,omitempty"`
}

func (p *panel) memberRoutes() {
	server.Route(p.api, server.Session, http.MethodGet, "/v1/members", "List the members; for all but owners, only the caller", p.members)
	changeRoute(p, server.Owner, http.MethodPost, "/v1/members", "Add a member", p.addMember)
	changeRoute(p, server.Session, http.MethodPut, "/v1/members/{name}", "Change a member's role or sharing", p.changeMember)
	changeRoute(p, server.Owner, http.MethodDelete, "/v1/members/{name}", "Forget a member", p.forget)
	server.Route(p.api, server.Session, http.MethodGet, "/v1/me/export", "Everything that is kept of the caller",
		server.Private(privacy.Secret, func(ctx context.Context, _ *server.Nothing) (personal.Export, error) {
			return personal.Gather(ctx, p.house.Store(), time.Now(), server.CallerOf(ctx).Member)
		}))
}

func mayManage(ctx context.Context, name string) bool {
	return isOwner(ctx) || store.SameName(name, server.CallerOf(ctx).Member)
}

// member finds someone whom the caller may manage. The refusal does not say whether they exist.
func (p *panel) member(ctx context.Context, name string) (store.Member, error) {
	if !mayManage(ctx, name) {
		return store.Member{}, errNotYours
	}
	m, found, err := p.house.Store().Member(ctx, name)
	if err == nil && !found {
		err = notFound("there is no member of that name")
	}
	return m, err
}

func (p *panel) members(ctx context.Context, _ *server.Nothing) ([]member, error) {
	all, err := p.house.Store().Members(ctx)
	if err != nil {
		return nil, err
	}
	list := []member{}
	for _, m := range slices.DeleteFunc(all, func(m store.Member) bool { return !mayManage(ctx, m.Name) }) {
		passkey, err := personal.HasPasskey(ctx, p.house.Store(), m.Name)
		if err != nil {
			return nil, err
		}
		list = append(list, member{m.Name, m.Role, m.SharesPersonal, len(m.Voice) > 0, len(m.Face) > 0, passkey})
	}
	return list, nil
}

func (p *panel) addMember(ctx context.Context, in *server.Body[newMember]) error {
	m := store.Member{Name: strings.Join(strings.Fields(in.Body.Name), " "), Role: in.Body.Role}
	if err := m.Check(); err != nil {
		return invalid(err)
	}
	if _, taken, err := p.house.Store().Member(ctx, m.Name); err != nil {
		return err
	} else if taken {
		return server.Refuse(http.StatusConflict, "taken", "someone already has that name")
	}
	if err := server.RequireSignature(ctx, fmt.Sprintf("Add %s to the household, with the role %s", m.Name, m.Role)); err != nil {
		return err
	}
	return p.amend(ctx, m)
}

func (p *panel) changeMember(ctx context.Context, in *bodyByName[memberChange]) error {
	before, err := p.member(ctx, in.Name)
	if err != nil {
		return err
	}
	after, loosenings := before, []string(nil)
	if role := in.Body.Role; role != "" && role != before.Role {
		if after.Role = role; !isOwner(ctx) {
			return errNotYours
		}
		if err := p.checkNotLastOwner(ctx, before); err != nil {
			return err
		}
		if enrol.Rank(role) > enrol.Rank(before.Role) {
			loosenings = append(loosenings, fmt.Sprintf("Give %s the role %s", before.Name, role))
		}
	}
	if in.Body.Shares != nil {
		if after.SharesPersonal = *in.Body.Shares; after.SharesPersonal && !before.SharesPersonal {
			loosenings = append(loosenings, fmt.Sprintf("Let other members hear what is personal to %s", before.Name))
		}
	}
	if err := signIfAny(ctx, loosenings); err != nil {
		return err
	}
	return p.amend(ctx, after)
}

func signIfAny(ctx context.Context, loosenings []string) error {
	if len(loosenings) == 0 {
		return nil
	}
	return server.RequireSignature(ctx, strings.Join(loosenings, ". "))
}

func (p *panel) amend(ctx context.Context, m store.Member) error {
	return p.apply(ctx, func(ctx context.Context, s *store.Store) error { return enrol.Amend(ctx, s, time.Now(), m) })
}

func (p *panel) checkNotLastOwner(ctx context.Context, leaving store.Member) error {
	err := personal.CheckNotLastOwner(ctx, p.house.Store(), leaving)
	if errors.Is(err, personal.ErrLastOwner) {
		return server.Refuse(http.StatusConflict, "last_owner", err.Error())
	}
	return err
}

func (p *panel) forget(ctx context.Context, in *byName) error {
	m, err := p.member(ctx, in.Name)
	if err != nil {
		return err
	}
	if err := p.checkNotLastOwner(ctx, m); err != nil {
		return err
	}
	if err := server.RequireSignature(ctx, fmt.Sprintf("Forget %s for good", m.Name)); err != nil {
		return err
	}
	err = p.apply(ctx, func(ctx context.Context, s *store.Store) error { return personal.Forget(ctx, s, time.Now(), m.Name) })
	if err != nil {
		return err
	}
	// Again, for what the old rooms wrote as they closed.
	return personal.Erase(context.WithoutCancel(ctx), p.house.Store(), m.Name)
}
