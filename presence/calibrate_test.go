package presence_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/presence"
)

func TestCalibrateMeetsItsTargets(t *testing.T) {
	scores := rapid.SliceOfN(rapid.OneOf(rapid.Float64Range(-1, 1), rapid.SampledFrom([]float64{0, 0.5})), 1, 60)
	rapid.Check(t, func(t *rapid.T) {
		own, strangers := scores.Draw(t, "own"), scores.Draw(t, "strangers")
		falseAccept, falseReject := rapid.Float64Range(0, 0.5).Draw(t, "accept"), rapid.Float64Range(0, 0.5).Draw(t, "reject")
		c, err := presence.Calibrate(own, strangers, falseAccept, falseReject)
		if err != nil {
			t.Fatal(err)
		}
		count := func(scores []float64, band presence.Band) (n int) {
			for _, score := range scores {
				if c.Cuts.Band(score) == band {
					n++
				}
			}
			return n
		}
		if c.Cuts.Reject > c.Cuts.Accept || c.FalseAccept > falseAccept+1e-12 || c.FalseReject > falseReject+1e-12 ||
			c.StrangersAccepted != count(strangers, presence.Accept) ||
			c.OwnAccepted != count(own, presence.Accept) || c.OwnRejected != count(own, presence.Reject) {
			t.Fatalf("%+v", c)
		}
	})
}

func TestCalibrateLeavesAMarginInAGap(t *testing.T) {
	c, err := presence.Calibrate([]float64{0.9, 0.7}, []float64{0.1, 0}, 0, 0)
	if err != nil || math.Abs(c.Cuts.Accept-0.5) > 1e-9 || math.Abs(c.Cuts.Reject-0.3) > 1e-9 {
		t.Fatal(c.Cuts, err)
	}
	if first, last := c.Curve[0], c.Curve[len(c.Curve)-1]; first.FalseAccept != 1 || first.FalseReject != 0 || last.FalseAccept != 0 {
		t.Fatal(first, last)
	}
}

func TestCalibrateRefusesBadInput(t *testing.T) {
	for _, c := range []struct {
		own    []float64
		target float64
	}{{nil, 0}, {[]float64{math.NaN()}, 0}, {[]float64{1}, 1}, {[]float64{1}, math.NaN()}} {
		if _, err := presence.Calibrate(c.own, []float64{0}, c.target, 0); err == nil {
			t.Errorf("%v was taken", c)
		}
	}
}
