package approval

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"
	"time"
)

// Why Verify refuses a permit, in the order it checks. Each one's text is a fixed code.
var (
	ErrBadSignature  = errors.New("bad_signature") // also of a tap
	ErrActionChanged = errors.New("action_changed")
	ErrExpired       = errors.New("expired")
	ErrReplayed      = errors.New("replayed")
	ErrCancelled     = errors.New("cancelled")
	ErrKeyRevoked    = errors.New("key_revoked")
	ErrPolicyChanged = errors.New("policy_changed")
)

// A permit is "sotto1.ID.HASH.EXPIRY.SIGNATURE". The signature covers all that comes before it.
const (
	permitPrefix   = "sotto1."
	maxPermitBytes = 1024
)

var permitEncoding = base64.RawURLEncoding.Strict()

// approve issues the permit.
func (g *Guard) approve(now time.Time, r *Record, cause Cause) error {
	expires := now.Add(g.Policy().permitTTL)
	permit := append(make([]byte, 0, 224), permitPrefix...)
	permit = hex.AppendEncode(append(append(permit, r.ID...), '.'), r.Hash[:])
	permit = strconv.AppendInt(append(permit, '.'), expires.UnixNano(), 10)
	signature, err := g.config.Signer.Sign(permit)
	if err != nil {
		return err
	}
	r.Permit = string(permitEncoding.AppendEncode(append(permit, '.'), signature))
	r.State, r.Cause, r.Say, r.Challenge = Approved, cause, "", ""
	r.Shelf, r.Expires, r.Until = ShelfPermitted, expires, expires
	return nil
}

// CheckPermit checks a permit's signature, action and expiry without a store, and returns the id of
// its request. It does not spend the permit, or know of a cancellation: only Guard.Verify does.
func CheckPermit(signer Signer, now time.Time, permit string, a Action) (id string, err error) {
	dot := strings.LastIndexByte(permit, '.')
	if dot < 0 || len(permit) > maxPermitBytes || strings.ContainsAny(permit[dot:], "\r\n") {
		return "", ErrBadSignature
	}
	signature, err := permitEncoding.DecodeString(permit[dot+1:])
	body, ours := strings.CutPrefix(permit[:dot], permitPrefix)
	if err != nil || !ours || !signer.Verify([]byte(permit[:dot]), signature) {
		return "", ErrBadSignature
	}
	id, body, _ = strings.Cut(body, ".")
	signedHash, expiry, _ := strings.Cut(body, ".")
	if hash, err := a.Hash(); err != nil || hash.String() != signedHash {
		return "", ErrActionChanged
	}
	if nanoseconds, err := strconv.ParseInt(expiry, 10, 64); err != nil || !now.Before(time.Unix(0, nanoseconds)) {
		return "", ErrExpired
	}
	return id, nil
}

// Verify spends a permit on the action that is about to run. It returns nil at most once for a
// permit, and only after the spending is on disk. A permit offered for another action stays unspent.
func (g *Guard) Verify(ctx context.Context, now time.Time, permit string, a Action) error {
	now = wallClock(now)
	id, err := CheckPermit(g.config.Signer, now, permit, a)
	if err != nil {
		return err
	}
	request, err := g.change(ctx, Durable, now, id, func(tx Tx, r *Record) error { return g.spend(tx, now, r) })
	switch {
	case err != nil && !errors.Is(err, ErrSettled):
		return err
	case request.Spent && err == nil:
		return nil
	case request.Spent:
		return ErrReplayed
	case request.State == Expired:
		return ErrExpired
	case request.Cause == CauseKeyRevoked:
		return ErrKeyRevoked
	case request.Cause == CausePolicyChanged:
		return ErrPolicyChanged
	}
	return ErrCancelled
}

func (g *Guard) spend(tx Tx, now time.Time, r *Record) error {
	if r.State != Approved {
		return ErrBadSignature
	}
	if r.KeyID != "" {
		key, err := tx.Key(r.KeyID)
		if err != nil && !errors.Is(err, ErrUnknownKey) {
			return err
		}
		if key.User != r.Approver {
			r.end(now, Rejected, CauseKeyRevoked)
			return nil
		}
	}
	if g.Policy().Rate(r.Action, r.Asker, r.SpentBefore).Tier > r.Tier {
		r.end(now, Rejected, CausePolicyChanged)
		return nil
	}
	r.Spent = true
	r.close(now)
	return nil
}
