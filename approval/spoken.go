package approval

import (
	"context"
	"errors"
	"time"

	"github.com/sotto/sotto/presence"
)

// shortAnswer is the most speech that the command's stamp may support. A longer answer holds
// enough to speak for itself.
const shortAnswer = 2 * time.Second

// ReadBackEnded starts the answer's clock. Nothing said before it is consent.
// Only the first call counts.
func (g *Guard) ReadBackEnded(ctx context.Context, now time.Time, id string) (Request, error) {
	now = wallClock(now)
	return g.change(ctx, Deferred, now, id, func(_ Tx, r *Record) error {
		if r.State != Waiting {
			return ErrSettled
		}
		if r.Tier.Spoken() && r.ReadBackEnded.IsZero() {
			r.ReadBackEnded = now
			r.waitUntil(now.Add(g.Policy().answerTime(r.Tier)))
		}
		return nil
	})
}

// Answer takes a spoken answer. A no counts from anyone, at any tier, until the permit is spent.
// At a spoken tier, anything else either approves the request or steps it up to the phone,
// so there is one try.
func (g *Guard) Answer(ctx context.Context, now time.Time, id string, s Spoken) (Request, error) {
	now = wallClock(now)
	said := readSpeech(s.Text)
	answer, restated := said.classify()
	if answer == No {
		return g.reject(ctx, now, id, CauseNo)
	}
	return g.change(ctx, Durable, now, id, func(tx Tx, r *Record) error {
		if r.State != Waiting {
			return ErrSettled
		}
		if !r.Tier.Spoken() {
			return nil
		}
		policy := g.Policy()
		cause := g.judge(policy, r, &s, said, answer == Yes && len(restated) == 0)
		if cause == CauseYes || cause == CauseChallenge {
			return g.approve(now, r, cause)
		}
		r.sendToPhone(now, policy, cause)
		if cause == CauseUnclear || cause == CauseEarlyAnswer {
			return nil
		}
		return changeAccount(tx, r.Asker.User, func(a *Account) {
			a.Failures = append(a.failuresWithin(now, policy.attemptWindow), now)
		})
	})
}

// judge returns why an answer is consent, or why it is not.
func (g *Guard) judge(p *Policy, r *Record, s *Spoken, said speech, plainYes bool) Cause {
	switch {
	case r.ReadBackEnded.IsZero() || s.Began.Before(r.ReadBackEnded):
		return CauseEarlyAnswer
	case r.Tier == Voice && !plainYes && !said.agreesTo(r.Action.Describe()):
		return CauseUnclear
	case s.SecondVoice:
		return CauseSecondVoice
	case !g.isAsker(p, r, s.Voice):
		return CauseDoubtfulVoice
	case r.Tier == Voice:
		return CauseYes
	case said.repeats(r.Challenge):
		return CauseChallenge
	}
	return CauseWrongWords
}

func (g *Guard) isAsker(p *Policy, r *Record, voice presence.Stamp) bool {
	if voice.Member != r.Asker.User || voice.Band != presence.Accept && voice.Band != presence.Uncertain {
		return false
	}
	// A host that gives no length has judged the length itself.
	if voice.Band == presence.Accept && (voice.Speech == 0 || voice.Speech >= p.minReplySpeech) {
		return true
	}
	if r.Tier != Voice || voice.Speech > shortAnswer || p.commandWeight == 0 || r.Command.Accepted() != r.Asker.User {
		return false
	}
	mean := (p.replyWeight*voice.Score + p.commandWeight*r.Command.Score) / (p.replyWeight + p.commandWeight)
	return g.config.VoiceCuts == presence.Cuts{} || g.config.VoiceCuts.Band(mean) == presence.Accept
}

// StepUp moves a waiting request to the phone, for a reason of the host's, such as someone walking
// in during the read-back. One that is already there keeps its deadline.
func (g *Guard) StepUp(ctx context.Context, now time.Time, id string, cause Cause) (Request, error) {
	now = wallClock(now)
	return g.change(ctx, Durable, now, id, func(_ Tx, r *Record) error {
		if r.State != Waiting {
			return ErrSettled
		}
		if r.Tier.Spoken() {
			r.sendToPhone(now, g.Policy(), cause)
		}
		return nil
	})
}

// Cancel rejects a request at any time until its permit is spent. If the store fails, as on a full
// disk, Cancel returns the error, but this Guard still holds the request rejected.
func (g *Guard) Cancel(ctx context.Context, now time.Time, id string) (Request, error) {
	return g.reject(ctx, wallClock(now), id, CauseCancelled)
}

// A veto is a no that the store could not take.
type veto struct {
	cause Cause
	at    time.Time
}

func (g *Guard) reject(ctx context.Context, now time.Time, id string, cause Cause) (Request, error) {
	request, err := g.change(ctx, Durable, now, id, func(_ Tx, r *Record) error {
		r.end(now, Rejected, cause)
		return nil
	})
	if err != nil && !errors.Is(err, ErrSettled) && !errors.Is(err, ErrNotFound) {
		g.vetoes.Store(id, veto{cause, now})
		g.vetoes.Range(func(id, v any) bool {
			if now.Sub(v.(veto).at) > 2*day { // longer than any policy lets a request stay open
				g.vetoes.Delete(id)
			}
			return true
		})
	}
	return request, err
}
