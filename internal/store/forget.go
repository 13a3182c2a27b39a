package store

import (
	"context"
	"errors"
	"math"
	"strings"
	"time"

	"github.com/sotto/sotto/approval"
)

// ForgetMember erases a member from all that the store can read by itself: every table but the settings, and the incidents.
// It may be repeated, and after a failure should be.
func (s *Store) ForgetMember(ctx context.Context, name string) error {
	if foldName(name) == "" {
		return errors.New("a guest is no member")
	}
	members, err := s.Members(ctx)
	if err != nil {
		return err
	}
	for _, m := range members {
		if SameName(m.Name, name) {
			name = m.Name // as the guard spells it
		}
	}
	// Keys go first: without their member, they would pass to whoever next takes the name.
	if err := s.forgetApprovals(ctx, name); err != nil {
		return err
	}
	_, err = s.db.ExecContext(ctx, `
		DELETE FROM transcripts WHERE owner = ?1;
		DELETE FROM inbox WHERE owner = ?1;
		DELETE FROM agenda WHERE owner = ?1`, s.tag(name))
	if err != nil {
		return err
	}
	erase := newEraser(name, members)
	if err := errors.Join(s.editIncidents(everyIncident, erase.fromIncident), s.redactLedger(ctx, erase), s.removeAbandonedCopies()); err != nil {
		return err
	}
	// The member goes last, so that after a failure there is still someone to forget.
	if err := s.DeleteMember(ctx, name); err != nil {
		return err
	}
	return s.emptyJournal(ctx)
}

// forgetApprovals deletes a member's keys, running totals and requests. A permit whose request is gone cannot be spent.
func (s *Store) forgetApprovals(ctx context.Context, name string) error {
	approvals, err := s.Approvals(ctx)
	if err != nil {
		return err
	}
	names, err := s.aliases()
	if err != nil {
		return err
	}
	_, err = s.db.ExecContext(ctx, `DELETE FROM approval_keys WHERE holder = ?1; DELETE FROM approval_accounts WHERE id = ?1`, names.hide(name))
	if err != nil {
		return err
	}
	requests, err := requestsOf(ctx, approvals, name)
	for _, r := range requests {
		_, failed := s.db.ExecContext(ctx, `DELETE FROM approval_requests WHERE id = ?`, r.ID)
		err = errors.Join(err, failed)
	}
	return err
}

// requestsOf returns the requests that a member asked, or was to approve. A client's users are not members, whatever their names.
func requestsOf(ctx context.Context, approvals approval.Store, name string) (theirs []approval.Record, err error) {
	err = approvals.View(ctx, func(tx approval.Tx) error {
		for shelf := approval.ShelfWaiting; shelf <= approval.ShelfClosed; shelf++ {
			records, err := tx.Records(shelf, time.Unix(0, math.MaxInt64))
			if err != nil {
				return err
			}
			for _, r := range records {
				if !strings.Contains(r.Asker.Client, "/") && (SameName(r.Asker.User, name) || SameName(r.Approver, name)) {
					theirs = append(theirs, r)
				}
			}
		}
		return nil
	})
	return theirs, err
}
