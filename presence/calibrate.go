package presence

import (
	"errors"
	"math"
	"slices"
)

// A Calibration is a pair of cuts, and the errors that they make on the scores they were chosen from.
type Calibration struct {
	Cuts        Cuts    `json:"cuts"`
	FalseAccept float64 `json:"false_accept"` // share of strangers' scores accepted
	FalseReject float64 `json:"false_reject"` // share of own scores rejected outright

	Own               int `json:"own"`
	OwnAccepted       int `json:"own_accepted"`
	OwnRejected       int `json:"own_rejected"` // the rest are uncertain
	Strangers         int `json:"strangers"`
	StrangersAccepted int `json:"strangers_accepted"`

	Curve []CurvePoint `json:"curve"` // by rising cut
}

// A CurvePoint gives both error rates if a single cut divided the scores.
type CurvePoint struct {
	Cut         float64 `json:"cut"`
	FalseAccept float64 `json:"false_accept"`
	FalseReject float64 `json:"false_reject"`
}

const curvePoints = 101

// Calibrate chooses cuts that accept at most the share falseAccept of strangers' scores, and reject
// at most the share falseReject of a member's own. Where the two kinds of score overlap, the overlap
// is uncertain. Where they lie apart, the middle third of the gap is, which leaves a margin for
// voices that were not sampled.
func Calibrate(own, strangers []float64, falseAccept, falseReject float64) (Calibration, error) {
	isShare := func(x float64) bool { return x >= 0 && x < 1 }
	notFinite := func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }
	switch {
	case len(own) == 0 || len(strangers) == 0:
		return Calibration{}, errors.New("calibration needs scores from both the member and strangers")
	case !isShare(falseAccept) || !isShare(falseReject):
		return Calibration{}, errors.New("a target error rate must be at least 0 and below 1")
	case slices.ContainsFunc(own, notFinite) || slices.ContainsFunc(strangers, notFinite):
		return Calibration{}, errors.New("a score is not a finite number")
	}
	own, strangers = slices.Sorted(slices.Values(own)), slices.Sorted(slices.Values(strangers))
	allowed := func(share float64, scores []float64) int { return int(share * float64(len(scores))) }
	cuts := Cuts{
		Accept: math.Nextafter(strangers[len(strangers)-1-allowed(falseAccept, strangers)], math.Inf(1)),
		Reject: own[allowed(falseReject, own)],
	}
	if gap := cuts.Reject - cuts.Accept; gap > 0 {
		cuts = Cuts{Accept: cuts.Reject - gap/3, Reject: cuts.Accept + gap/3}
	}

	at := func(cut float64) CurvePoint {
		return CurvePoint{
			Cut:         cut,
			FalseAccept: float64(len(strangers)-below(strangers, cut)) / float64(len(strangers)),
			FalseReject: float64(below(own, cut)) / float64(len(own)),
		}
	}
	c := Calibration{
		Cuts:              cuts,
		FalseAccept:       at(cuts.Accept).FalseAccept,
		FalseReject:       at(cuts.Reject).FalseReject,
		Own:               len(own),
		OwnAccepted:       len(own) - below(own, cuts.Accept),
		OwnRejected:       below(own, cuts.Reject),
		Strangers:         len(strangers),
		StrangersAccepted: len(strangers) - below(strangers, cuts.Accept),
	}
	lowest, highest := min(own[0], strangers[0]), max(own[len(own)-1], strangers[len(strangers)-1])
	for i := range curvePoints {
		c.Curve = append(c.Curve, at(lowest+(highest-lowest)*float64(i)/(curvePoints-1)))
	}
	return c, nil
}

// below counts the sorted scores that are under the cut.
func below(sorted []float64, cut float64) int {
	count, _ := slices.BinarySearch(sorted, cut)
	return count
}
