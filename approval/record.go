package approval

import (
	"slices"
	"time"
)

const (
	// keepSettled is how long a settled request can still be looked up.
	keepSettled = 10 * time.Minute
	// readBackAllowance is how long a read-back may take to end.
	readBackAllowance = 30 * time.Second
	// clockSkew is how far a clock may run behind the one that started a request. Further back,
	// nothing bounds the request's life, so it ends.
	clockSkew = 5 * time.Second
)

// endOfTime is after every Until.
var endOfTime = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

// open reports whether the action could still come to run.
func (r *Record) open() bool { return r.Shelf == ShelfWaiting || r.Shelf == ShelfPermitted }

func (r *Record) overdue(now time.Time) bool {
	return r.open() && (!now.Before(r.Expires) || now.Before(r.Created.Add(-clockSkew)))
}

func (r *Record) waitUntil(expires time.Time) {
	if !r.Expires.IsZero() {
		r.Superseded = append(slices.Clip(r.Superseded), r.Expires)
	}
	r.State, r.Shelf, r.Expires, r.Until = Waiting, ShelfWaiting, expires, expires
}

func (r *Record) sendToPhone(now time.Time, p *Policy, cause Cause) {
	r.Tier, r.Cause, r.Challenge = PhoneTap, cause, ""
	r.Say = phoneLine(&r.Request)
	r.waitUntil(now.Add(p.phoneTTL))
	if !r.hasApprover() {
		r.end(now, Rejected, CauseNoApprover)
	}
}

// hasApprover reports whether anyone's key may sign. A child's own may not.
func (r *Record) hasApprover() bool {
	return r.Approver != "" && (r.Asker.Role != RoleChild || r.Approver != r.Asker.User)
}

func (r *Record) end(now time.Time, state State, cause Cause) {
	r.State, r.Cause, r.Say = state, cause, closingLine(cause)
	r.close(now)
}

func (r *Record) close(now time.Time) {
	r.Challenge, r.Permit = "", ""
	r.Shelf, r.Until = ShelfClosed, now.Add(keepSettled)
}

func (r *Record) expire(now time.Time) {
	cause := CauseNoTap
	if r.State == Approved {
		cause = CauseUnspent
	} else if r.Tier.Spoken() {
		cause = CauseSilence
	}
	r.end(now, Expired, cause)
}

// save writes the record, and gives back its amount if the action can no longer run.
func save(tx Tx, r *Record) error {
	if r.Reserved && r.State != Waiting && r.State != Approved {
		r.Reserved = false
		release := func(a *Account) { a.add(r.Created, r.Action.Currency, r.Action.Amount.Neg()) }
		if err := changeAccount(tx, r.Asker.User, release); err != nil {
			return err
		}
	}
	return tx.PutRecord(*r)
}

// request returns a copy that the caller is free to change.
func (r *Record) request() Request {
	request := r.Request
	request.Action, _ = request.Action.clone() // it was cloned once already, so it can be
	return request
}

// sweep expires what is overdue and forgets what has long been settled.
func sweep(tx Tx, now time.Time) error {
	records, err := openRecords(tx, now)
	if err != nil {
		return err
	}
	for i := range records {
		r := &records[i]
		r.expire(now)
		r.Shelf = ShelfUnreported
		if err := save(tx, r); err != nil {
			return err
		}
	}
	return tx.Prune(now)
}

func openRecords(tx Tx, due time.Time) ([]Record, error) {
	waiting, err := tx.Records(ShelfWaiting, due)
	if err != nil {
		return nil, err
	}
	permitted, err := tx.Records(ShelfPermitted, due)
	return append(waiting, permitted...), err
}
