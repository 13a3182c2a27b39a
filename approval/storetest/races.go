package storetest

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

const callers = 64

type guards [2]*approval.Guard

func guardsOn(t *testing.T, stores ...approval.Store) (g guards) {
	signer, err := approval.NewHMACSigner(make([]byte, 32))
	must(t, err)
	for i, store := range stores {
		g[i], err = approval.New(approval.Config{Store: store, Signer: signer})
		must(t, err)
	}
	return g
}

// race runs n callers at once, half on each guard, and counts those that return nil.
// Any error but lost fails the test.
func (g guards) race(t *testing.T, n int, lost error, call func(*approval.Guard) error) int {
	var (
		wins atomic.Int32
		all  sync.WaitGroup
	)
	for i := range n {
		all.Go(func() {
			if err := call(g[i%2]); err == nil {
				wins.Add(1)
			} else if !errors.Is(err, lost) {
				t.Error(err)
			}
		})
	}
	all.Wait()
	return int(wins.Load())
}

func ask(action approval.Action) approval.Ask {
	action.Source = approval.UserVoice
	return approval.Ask{
		Action:   action,
		Asker:    approval.Asker{User: "ada", Role: approval.RoleOwner},
		Audience: privacy.Audience{Room: privacy.Alone},
	}
}

func purchase(dollars int64) approval.Ask {
	return ask(approval.Action{Type: "purchase", Amount: new(decimal.NewFromInt(dollars)), Currency: "USD"})
}

func racingPermits(t *testing.T, a, b approval.Store) {
	g := guardsOn(t, a, b)
	r, err := g[0].Start(t.Context(), start, ask(approval.Action{Type: "light.turn_on"}))
	must(t, err)
	same(t, g.race(t, callers, approval.ErrReplayed, func(g *approval.Guard) error {
		return g.Verify(t.Context(), start, r.Permit, r.Action)
	}), 1)
}

func racingAnswers(t *testing.T, a, b approval.Store) {
	g := guardsOn(t, a, b)
	r, err := g[0].Start(t.Context(), start, purchase(5))
	must(t, err)
	_, err = g[1].ReadBackEnded(t.Context(), start, r.ID)
	must(t, err)
	yes := approval.Spoken{Text: "yes", Voice: presence.Stamp{Member: "ada", Band: presence.Accept}, Began: start}
	same(t, g.race(t, callers, approval.ErrSettled, func(g *approval.Guard) error {
		_, err := g.Answer(t.Context(), start, r.ID, yes)
		return err
	}), 1)
	r, err = g[1].Get(t.Context(), start, r.ID)
	must(t, err, g[0].Verify(t.Context(), start, r.Permit, r.Action))
}

func racingTotals(t *testing.T, a, b approval.Store) {
	overLimit := errors.New("over the day's $200")
	same(t, guardsOn(t, a, b).race(t, callers, overLimit, func(g *approval.Guard) error {
		r, err := g.Start(t.Context(), start, purchase(10))
		if r.Tier == approval.PhoneTap {
			return overLimit
		}
		return err
	}), 20)
}

func racingWaiting(t *testing.T, a, b approval.Store) {
	same(t, guardsOn(t, a, b).race(t, 2*callers, approval.ErrTooManyWaiting, func(g *approval.Guard) error {
		_, err := g.Start(t.Context(), start, ask(approval.Action{Type: "unrated"}))
		return err
	}), 100)
}

func expiry(t *testing.T, a, b approval.Store) {
	g, later := guardsOn(t, a, b), start.Add(5*time.Minute)
	first, err := g[0].Start(t.Context(), start, purchase(150))
	must(t, err)
	second, err := g[1].Start(t.Context(), later, purchase(150))
	must(t, err)
	same(t, second.Tier, approval.VoiceChallenge)
	nothing := errors.New("nothing expired")
	same(t, g.race(t, 8, nothing, func(g *approval.Guard) error {
		expired, err := g.Expire(t.Context(), later)
		if err == nil && (len(expired) != 1 || expired[0].ID != first.ID) {
			return nothing
		}
		return err
	}), 1)
}
