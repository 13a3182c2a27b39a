package gate

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/presence"
)

// The user under whom a request from nobody in particular is shown to the owner.
const (
	unattributedUser = "unattributed"
	guestUser        = "guest"
)

// admit applies the rules about who may ask, which come before any policy.
func (g *Gate) admit(ctx context.Context, p Proposal) (approval.Ask, error) {
	if p.Agent != "" {
		return g.admitAgent(ctx, p)
	}
	role, isMember := g.Roles[p.Member]
	ask := approval.Ask{
		Action: p.Action, AtLeast: p.AtLeast, Voice: p.Voice, CannotSpeak: p.CannotSpeak,
		Asker: approval.Asker{User: p.Member, Role: role, Room: p.Room, Client: Client},
	}
	opened := g.openedTo(p)
	switch {
	case isMember && p.Standing == Authority:
	case isMember && p.Standing == VoiceAlone:
		ask.CannotSpeak = true
		if opened == config.ComfortsNobody {
			ask.AtLeast = max(ask.AtLeast, approval.PhoneTap)
		}
	case opened == config.ComfortsAnyone:
		ask.Asker.User, ask.Asker.Role, ask.CannotSpeak = guestUser, approval.RoleGuest, true
	case p.Standing == Unattributed:
		// It is rated as the owner's own, since only the owner's signature can let it through.
		ask.Asker.User, ask.Asker.Role, ask.AtLeast = unattributedUser, approval.RoleOwner, max(ask.AtLeast, approval.PhoneTap)
	case p.Voice.Band == presence.Uncertain:
		return ask, refusal(Uncertain)
	default:
		return ask, refusal(NotAMember)
	}
	if g.toolFor(p.Action) == nil {
		return ask, refusal(CannotDo)
	}
	if !isMember || role == approval.RoleChild {
		ask.Approver = g.OwnerWithKey(ctx)
	}
	if p.Pointer != nil {
		ask.Pointer = p.Pointer(cmp.Or(ask.Approver, p.Member))
	}
	return ask, nil
}

// openedTo says who may have this action without authority.
func (g *Gate) openedTo(p Proposal) string {
	if opened := g.Comforts[p.Room]; house.IsComfort(p.Action) && (opened == config.ComfortsMembers || opened == config.ComfortsAnyone) {
		return opened
	}
	return config.ComfortsNobody
}

// OwnerWithKey is who signs for those who cannot, or "". Call it off the loop.
func (g *Gate) OwnerWithKey(ctx context.Context) string {
	for _, member := range slices.Sorted(maps.Keys(g.Roles)) {
		if g.Roles[member] == approval.RoleOwner && g.HasKey(ctx, member) {
			return member
		}
	}
	return ""
}

// HasKey reports whether a member has a phone or key enrolled. Call it off the loop.
func (g *Gate) HasKey(ctx context.Context, member string) bool {
	keys, err := g.Guard.Keys(ctx, member)
	return err == nil && len(keys) > 0
}

func (g *Gate) toolFor(a approval.Action) tools.Tool {
	for _, tool := range g.Tools {
		if tool.Handles(a.Type) {
			return tool
		}
	}
	return nil
}
