package approval

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/sotto/sotto/presence"
)

const maxWaiting = 100

// Start rates an action and opens a request for it, under a new id. At tier None the request comes
// back Approved, with its permit, and at Deny it comes back Rejected. Otherwise it is Waiting, and
// Say is to be spoken. The amount is reserved in the asker's running total until it is clear
// that the action will not run.
func (g *Guard) Start(ctx context.Context, now time.Time, ask Ask) (Request, error) {
	now = wallClock(now)
	var random [32 + challengeRandomBytes]byte
	if _, err := io.ReadFull(g.config.Random, random[:]); err != nil {
		return Request{}, fmt.Errorf("no randomness: %w", err)
	}
	r, err := newRecord(now, &ask, random[:32])
	if err != nil {
		return Request{}, err
	}
	err = g.config.Store.Update(ctx, Deferred, func(tx Tx) error {
		if err := sweep(tx, now); err != nil {
			return err
		}
		account, err := tx.Account(ask.Asker.User)
		if err != nil {
			return err
		}
		if ask.SignedBefore != "" {
			key, err := tx.Key(ask.SignedBefore)
			if err != nil && !errors.Is(err, ErrUnknownKey) {
				return err
			}
			if key.User != r.Approver || !r.hasApprover() {
				ask.SignedBefore = ""
			}
		}
		if err := g.decide(&r, &ask, &account, random[32:]); err != nil {
			return err
		}
		return admit(tx, &r, account)
	})
	if err != nil {
		return Request{}, err
	}
	return r.request(), nil
}

func newRecord(now time.Time, ask *Ask, random []byte) (r Record, err error) {
	switch {
	case now.Unix() < 0 || now.After(endOfTime.Add(-2*day)):
		return r, errors.New("the time is not set")
	case ask.AtLeast > Deny:
		return r, errors.New("AtLeast is no tier")
	}
	if r.Action, err = ask.Action.clone(); err != nil {
		return r, err
	}
	if r.Hash, err = r.Action.Hash(); err != nil {
		return r, err
	}
	r.ID, r.Nonce = hex.EncodeToString(random[:16]), hex.EncodeToString(random[16:])
	r.Asker, r.Approver, r.Created = ask.Asker, cmp.Or(ask.Approver, ask.Asker.User), now
	r.Pointer = ask.Pointer
	if r.Caller = "client " + ask.Asker.Client; ask.Asker.Client == "" {
		r.Caller = "user " + ask.Asker.User
	}
	if r.Command = ask.Voice; math.IsNaN(r.Command.Score) || math.IsInf(r.Command.Score, 0) {
		r.Command = presence.Stamp{}
	}
	return r, nil
}

// decide gives a new request its tier and its first state.
func (g *Guard) decide(r *Record, ask *Ask, account *Account, random []byte) error {
	policy, now := g.Policy(), r.Created
	if r.Action.Amount != nil {
		r.SpentBefore = account.total(r.Action.Currency).at(now)
	}
	rating := policy.Rate(r.Action, r.Asker, r.SpentBefore)
	r.Tier, r.Rule, r.Reason, r.Cause = max(rating.Tier, ask.AtLeast), rating.Rule, rating.Reason, CausePolicy
	switch {
	case r.Tier == None:
		return g.approve(now, r, CausePolicy)
	case r.Tier == Deny:
		r.end(now, Rejected, CauseDenied)
	case ask.SignedBefore != "":
		r.Tier, r.KeyID = PhoneTap, ask.SignedBefore
		return g.approve(now, r, CauseSignedBefore)
	case r.Tier == PhoneTap:
		r.sendToPhone(now, policy, CausePolicy)
	case ask.CannotSpeak || r.Asker.User == "":
		r.sendToPhone(now, policy, CauseCannotSpeak)
		if line := phoneReadBack(&r.Request); r.State == Waiting && g.unspeakable(policy, ask, line) == "" {
			r.Say = line
		}
	case len(account.failuresWithin(now, policy.attemptWindow)) >= policy.attemptLimit:
		r.sendToPhone(now, policy, CauseTooManyAttempts)
	default:
		if r.Tier == VoiceChallenge {
			r.Challenge, account.RecentWords = newChallenge(random, account.RecentWords, policy.avoidRecent)
		}
		r.Say = readBack(&r.Action, r.Challenge)
		if cause := g.unspeakable(policy, ask, r.Say); cause != "" {
			r.sendToPhone(now, policy, cause)
		} else {
			r.waitUntil(now.Add(readBackAllowance + policy.answerTime(r.Tier)))
		}
	}
	return nil
}

// admit stores a new request, if its caller has room for it, and reserves its amount.
func admit(tx Tx, r *Record, account Account) error {
	if r.State == Waiting {
		if waiting, err := tx.CountWaiting(r.Caller); err != nil {
			return err
		} else if waiting >= maxWaiting {
			return ErrTooManyWaiting
		}
	}
	if r.Reserved = r.open() && r.Action.Amount != nil && r.Action.Amount.IsPositive(); r.Reserved {
		account.add(r.Created, r.Action.Currency, *r.Action.Amount)
	}
	if r.Reserved || r.Challenge != "" {
		if err := tx.PutAccount(r.Asker.User, account); err != nil {
			return err
		}
	}
	return tx.PutRecord(*r)
}

func (p *Policy) answerTime(tier Tier) time.Duration {
	if tier == VoiceChallenge {
		return p.challengeTTL
	}
	return p.replyTimeout
}
