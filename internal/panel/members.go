package panel

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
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

var errLastOwner = server.Refuse(http.StatusConflict, "last_owner", "the household needs an owner who can sign in: first make someone else an owner, with a passkey")

func (p *panel) memberRoutes() {
	server.Route(p.api, server.Session, http.MethodGet, "/v1/members", "List the members; for all but owners, only the caller", p.members)
	changeRoute(p, server.Owner, http.MethodPost, "/v1/members", "Add a member", p.addMember)
	changeRoute(p, server.Session, http.MethodPut, "/v1/members/{name}", "Change a member's role or sharing", p.changeMember)
	changeRoute(p, server.Owner, http.MethodDelete, "/v1/members/{name}", "Forget a member", p.forget)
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
		keys, err := p.house.Guard().Keys(ctx, m.Name)
		if err != nil {
			return nil, err
		}
		passkey := slices.ContainsFunc(keys, func(key approval.Key) bool { return key.Passkey != nil })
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

// checkNotLastOwner counts only owners with a passkey, since no other could sign the next change.
func (p *panel) checkNotLastOwner(ctx context.Context, leaving store.Member) error {
	all, err := p.members(ctx, nil)
	if err == nil && leaving.Role == store.RoleOwner && !slices.ContainsFunc(all, func(m member) bool {
		return m.Role == store.RoleOwner && m.Name != leaving.Name && m.Passkey
	}) {
		return errLastOwner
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
	err = p.apply(ctx, func(ctx context.Context, s *store.Store) error {
		// Keys go first: without their member, they would pass to whoever next takes the name.
		// Sessions and phones end with them.
		if err := revokeKeys(ctx, p.house.Guard(), m.Name); err != nil {
			return err
		}
		if err := enrol.DropHeld(ctx, s, func(h enrol.Held) bool { return store.SameName(h.Name, m.Name) }); err != nil {
			return err
		}
		if _, err := s.Append(ctx, store.Entry{Time: time.Now(), Kind: store.KindForgotten}); err != nil {
			return err
		}
		return s.ForgetMember(ctx, m.Name)
	})
	if err != nil {
		return err
	}
	// Again, for what the old rooms wrote as they closed.
	return p.house.Store().ForgetMember(context.WithoutCancel(ctx), m.Name)
}

func revokeKeys(ctx context.Context, guard *approval.Guard, name string) error {
	keys, err := guard.Keys(ctx, name)
	for _, key := range keys {
		err = errors.Join(err, guard.RevokeKey(ctx, key.ID))
	}
	return err
}
