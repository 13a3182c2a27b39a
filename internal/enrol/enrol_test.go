package enrol

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

func newStore(t *testing.T) *store.Store {
	t.Helper()
	s := must(store.Open(t.Context(), home.At(t.TempDir())))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestAKeyThatCannotBeStoredUndoesTheRest(t *testing.T) {
	ctx, deps := t.Context(), Deps{Store: newStore(t)}
	if err := Member(ctx, deps, Request{Name: "Ada", Key: &newKey().PublicKey}); err != nil {
		t.Fatal(err)
	}
	before := must(deps.Store.Members(ctx))
	must(deps.Store.DB().ExecContext(ctx, `CREATE TRIGGER fault BEFORE INSERT ON approval_keys BEGIN SELECT RAISE(ABORT, 'full'); END`))
	for _, name := range []string{"Ada", "Ben"} {
		if Member(ctx, deps, Request{Name: name, Role: store.RoleOwner, Key: &newKey().PublicKey}) == nil {
			t.Errorf("%s: no error", name)
		}
		if after := must(deps.Store.Members(ctx)); !reflect.DeepEqual(after, before) {
			t.Errorf("%s: members became %+v", name, after)
		}
		if last := must(deps.Store.Entries(ctx, 1))[0]; last.Kind != store.KindFailed {
			t.Errorf("%s: the ledger ends with %s", name, last.Kind)
		}
	}
}

func TestFewTrialsNeverLoosen(t *testing.T) {
	scores := rapid.SliceOfN(rapid.Float64Range(-1, 1), 0, 200)
	rapid.Check(t, func(t *rapid.T) {
		current := presence.Cuts{Accept: 0.5, Reject: 0.3}
		c := compare(time.Second, current, scores.Draw(t, "own"), scores.Draw(t, "strangers"))
		if c.Proposed.Cuts.Accept < current.Accept || c.Proposed.Cuts.Reject < current.Reject {
			t.Fatalf("loosened to %+v", c.Proposed.Cuts)
		}
		if (Calibration{c}).Loosens() {
			t.Fatal("Loosens is true")
		}
		for i, next := range c.Curve[1:] {
			if at := c.Curve[i]; next.StrangersAccepted > at.StrangersAccepted || next.OwnUncertain+next.OwnRejected < at.OwnUncertain+at.OwnRejected {
				t.Fatalf("a higher cut accepts more: %+v, then %+v", at, next)
			}
		}
		if c.Own > 0 && c.Proposed.StrangersAccepted > 0 {
			t.Fatalf("a stranger still passes: %+v", c)
		}
	})
}

func TestEnoughTrialsLoosenAndTheCutsComeBack(t *testing.T) {
	ctx, s, random := t.Context(), newStore(t), rand.New(rand.NewPCG(1, 2))
	scores := func(n int, from, to float64) (all []float64) {
		for range n {
			all = append(all, from+random.Float64()*(to-from))
		}
		return all
	}
	current := presence.Cuts{Accept: 0.5, Reject: 0.3}
	c := Calibration{compare(time.Second, current, scores(100, 0.4, 0.6), scores(EnoughStrangerTrials, 0, 0.2))}
	if at := c[0]; !c.Loosens() || at.Current.OwnUncertain == 0 || at.Proposed.OwnUncertain != 0 || at.Proposed.StrangersAccepted != 0 {
		t.Fatalf("%+v", at)
	}
	inForce := func(err error) ear.LengthCuts {
		voices, _, readErr := Galleries(ctx, s)
		if err = errors.Join(err, readErr); err != nil {
			t.Fatal(err)
		}
		return voices.Cuts
	}
	if got := inForce(c.Save(ctx, s, time.Now(), "Ada")).At(time.Second); got != c[0].Proposed.Cuts {
		t.Errorf("after saving: %+v", got)
	}
	if got := inForce(ResetCuts(ctx, s, time.Now(), "Ada")); len(got) != 0 {
		t.Errorf("after a reset: %+v", got)
	}
}
