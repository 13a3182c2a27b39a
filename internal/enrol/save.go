package enrol

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/store"
)

// A Result is a member as enrolled, and the parts that were added or replaced.
type Result struct {
	Member store.Member
	Parts  []string
}

// Preview checks the enrolment against the other members, and returns what saving it would do.
func (e *Enrolment) Preview(ctx context.Context, s *store.Store) (Result, error) {
	before, existed, err := s.Member(ctx, e.request.Name)
	if err != nil {
		return Result{}, err
	}
	result, err := e.applyTo(before)
	if err != nil {
		return Result{}, err
	}
	if len(result.Parts) == 0 || !existed && e.voice == nil && e.face == nil && e.request.Key == nil && e.belongings == nil {
		return Result{}, ErrNothing
	}
	return result, e.checkUnclaimed(ctx, s, result.Member.Name)
}

// Save stores and records an enrolment that passes Preview.
func (e *Enrolment) Save(ctx context.Context, s *store.Store, now time.Time) (Result, error) {
	result, err := e.Preview(ctx, s)
	if err != nil {
		return Result{}, err
	}
	name := result.Member.Name
	before, existed, err := s.Member(ctx, name)
	if err != nil {
		return Result{}, err
	}

	// As with an action, the record comes first. An interruption must not split what follows.
	ctx = context.WithoutCancel(ctx)
	entry := store.Entry{Time: now, Kind: store.KindEnrolled, Member: name, Targets: result.Parts}
	if _, err := s.Append(ctx, entry); err != nil {
		return Result{}, err
	}
	if err = s.PutMember(ctx, result.Member); err == nil {
		// The key goes last: without its member, it would pass to whoever next takes the name.
		if err = e.registerKey(ctx, s, name); err != nil && existed {
			err = errors.Join(err, s.PutMember(ctx, before))
		} else if err != nil {
			err = errors.Join(err, s.DeleteMember(ctx, name))
		}
	}
	if err == nil && e.belongings != nil {
		err = s.AddBelongings(ctx, now, name, *e.belongings)
	}
	if err != nil {
		_, unrecorded := s.Append(ctx, store.Entry{Time: now, Kind: store.KindFailed, Member: name, Type: "enrolment"})
		return Result{}, errors.Join(err, unrecorded)
	}
	return result, nil
}

// applyTo returns what the member becomes. The name keeps its first spelling.
func (e *Enrolment) applyTo(m store.Member) (result Result, err error) {
	r, before := e.request, m
	m.Name = cmp.Or(m.Name, r.Name)
	if e.voice != nil {
		result.Parts = append(result.Parts, "voice")
		if m.Voice, err = json.Marshal(e.voice); err != nil {
			return Result{}, err
		}
	}
	if e.face != nil {
		result.Parts = append(result.Parts, "face")
		if m.Face, err = json.Marshal(e.face); err != nil {
			return Result{}, err
		}
	}
	if r.Key != nil {
		result.Parts = append(result.Parts, "key")
	}
	if e.belongings != nil {
		result.Parts = append(result.Parts, "records_from_a_backup")
	}
	if r.Role == store.RoleChild && Rank(m.Role) > Rank(r.Role) {
		return Result{}, fmt.Errorf("%s has the role %s, and %w", m.Name, m.Role, ErrDemotes)
	}
	if role := cmp.Or(r.Role, m.Role, store.RoleMember); Rank(role) > Rank(m.Role) {
		m.Role = role
	}
	if r.SharesPersonal != nil {
		m.SharesPersonal = *r.SharesPersonal
	}
	result.Member, result.Parts = m, append(result.Parts, standingChanges(before, m)...)
	return result, nil
}

// Rank orders roles by what they may do. It is lowest for someone with no role yet.
func Rank(role string) int {
	return slices.Index([]string{store.RoleChild, store.RoleMember, store.RoleOwner}, role)
}

func (e *Enrolment) registerKey(ctx context.Context, s *store.Store, name string) error {
	if e.request.Key == nil {
		return nil
	}
	approvals, err := s.Approvals(ctx)
	if err != nil {
		return err
	}
	guard, err := approval.New(approval.Config{Store: approvals})
	if err != nil {
		return err
	}
	_, err = guard.RegisterKey(ctx, name, e.request.Key)
	return err
}
