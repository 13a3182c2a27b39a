package enrol

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

const (
	falseAcceptTarget = 0.001
	falseRejectTarget = 0.01

	// EnoughStrangerTrials is the fewest in which no false accept shows, with 95% confidence, that the target is met.
	EnoughStrangerTrials = 3 / falseAcceptTarget
	// Trials from one recording are alike, so no recording may supply many.
	mostTrialsPerRecording = 50

	curveSteps = 50
)

// ErrLocksOut means that the proposed cuts would seldom accept the member.
var ErrLocksOut = errors.New("these cuts would accept the member less than half the time: see that no recording is on the wrong side")

// A Calibration compares the current cuts with proposed ones, for each length of speech, shortest first.
type Calibration []Comparison

// A Comparison is the evidence for one length of speech.
type Comparison struct {
	Speech            time.Duration
	Own, Strangers    int // trials
	Current, Proposed Errors
	Curve             []Errors // what each accept cut up to 1 would get wrong
}

// Errors counts what a pair of cuts gets wrong.
type Errors struct {
	Cuts              presence.Cuts `json:"cuts"`
	StrangersAccepted int           `json:"strangers_accepted"`
	OwnUncertain      int           `json:"own_uncertain"`
	OwnRejected       int           `json:"own_rejected"`
}

// Calibrate scores stretches of a member's speech, and of strangers', against the member's profile.
func Calibrate(ctx context.Context, hearing *ear.Ear, profile ear.Profile, current ear.LengthCuts, own, strangers [][]float32) (Calibration, error) {
	all := slices.Concat(own, strangers)
	for i, clip := range all {
		if slices.ContainsFunc(all[:i], func(other []float32) bool { return slices.Equal(clip, other) }) {
			return nil, errors.New("the same recording was given twice")
		}
	}
	var c Calibration
	for _, shipped := range ear.ShippedCuts() {
		ownScores, err := scoreExcerpts(ctx, hearing, profile, own, shipped.Speech)
		if err != nil {
			return nil, fmt.Errorf("own %w", err)
		}
		strangerScores, err := scoreExcerpts(ctx, hearing, profile, strangers, shipped.Speech)
		if err != nil {
			return nil, fmt.Errorf("stranger %w", err)
		}
		if len(c) == 0 && min(len(ownScores), len(strangerScores)) == 0 {
			return nil, fmt.Errorf("%w: calibration needs some from both the member and strangers", ear.ErrTooLittleSpeech)
		}
		c = append(c, compare(shipped.Speech, current.At(shipped.Speech), ownScores, strangerScores))
	}
	return c, nil
}

func scoreExcerpts(ctx context.Context, hearing *ear.Ear, profile ear.Profile, clips [][]float32, length time.Duration) (scores []float64, err error) {
	for i, clip := range clips {
		voices, err := hearing.Excerpts(clip, length, mostTrialsPerRecording)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, fmt.Errorf("recording %d: %w", i+1, err)
		}
		for _, voice := range voices {
			scores = append(scores, profile.Score(voice.Embedding))
		}
	}
	return scores, nil
}

func compare(speech time.Duration, current presence.Cuts, own, strangers []float64) Comparison {
	c := Comparison{Speech: speech, Own: len(own), Strangers: len(strangers), Current: count(current, own, strangers)}
	proposed := current
	switch fitted, err := presence.Calibrate(own, strangers, falseAcceptTarget, falseRejectTarget); {
	case err != nil: // one side has no trial of this length
	case len(strangers) >= EnoughStrangerTrials:
		proposed = fitted.Cuts
	case c.Current.StrangersAccepted > 0:
		// A few trials can show that a cut is too loose, but never that it may be looser.
		proposed.Accept = max(current.Accept, fitted.Cuts.Accept)
	}
	c.Proposed = count(proposed, own, strangers)
	for step := 1; step <= curveSteps; step++ { // not from 0: zero cuts refuse everyone
		cut := float64(step) / curveSteps
		c.Curve = append(c.Curve, count(presence.Cuts{Accept: cut, Reject: min(cut, current.Reject)}, own, strangers))
	}
	return c
}

func count(cuts presence.Cuts, own, strangers []float64) Errors {
	inBand := func(scores []float64, band presence.Band) (n int) {
		for _, score := range scores {
			if cuts.Band(score) == band {
				n++
			}
		}
		return n
	}
	return Errors{cuts, inBand(strangers, presence.Accept), inBand(own, presence.Uncertain), inBand(own, presence.Reject)}
}

// Changes reports whether any proposed cut differs from the current one.
func (c Calibration) Changes() bool {
	return slices.ContainsFunc(c, func(at Comparison) bool { return at.Proposed.Cuts != at.Current.Cuts })
}

// Loosens reports whether any proposed cut is lower than the current one.
func (c Calibration) Loosens() bool {
	return slices.ContainsFunc(c, func(at Comparison) bool { return Looser(at.Proposed.Cuts, at.Current.Cuts) })
}

// Looser reports whether either of the cuts is lower than before.
func Looser(cuts, before presence.Cuts) bool {
	return cuts.Accept < before.Accept || cuts.Reject < before.Reject
}

// Save puts the proposed cuts in force for the whole household, and records that.
func (c Calibration) Save(ctx context.Context, s *store.Store, now time.Time, member string) error {
	var cuts ear.LengthCuts
	locksOut := false
	for _, at := range c {
		cuts = append(cuts, ear.LengthCut{Speech: at.Speech, Cuts: at.Proposed.Cuts})
		if at.Own > 0 { // the longest speech decides, since a doubted member is asked to say more
			locksOut = 2*(at.Proposed.OwnUncertain+at.Proposed.OwnRejected) > at.Own
		}
	}
	if locksOut {
		return ErrLocksOut
	}
	return putCuts(ctx, s, store.Entry{Time: now, Member: member, Targets: []string{"calibrated_voice_cuts"}}, cuts)
}

// ResetCuts goes back to the shipped cuts, and records that.
func ResetCuts(ctx context.Context, s *store.Store, now time.Time, member string) error {
	return putCuts(ctx, s, store.Entry{Time: now, Member: member, Targets: []string{"shipped_voice_cuts"}}, nil)
}

func putCuts(ctx context.Context, s *store.Store, entry store.Entry, cuts ear.LengthCuts) error {
	entry.Kind = store.KindEnrolled
	if _, err := s.Append(ctx, entry); err != nil {
		return err
	}
	return s.PutSetting(context.WithoutCancel(ctx), cutsSetting, cuts)
}
