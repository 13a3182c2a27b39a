package eye

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/presence"
)

type sample struct {
	testkit.Row
	seen, enrolled presence.Embedding
}

// A trial scores a photo of one person against a profile of the same or another.
type trial struct {
	member, asker string
	score         float64
}

func samples(t *testing.T, e *Eye) []sample {
	var all []sample
	for _, row := range testkit.Manifest(t, "faces") {
		if row.Set != "pose" {
			all = append(all, sample{Row: row})
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range all {
		group.Go(func() error {
			img, err := ReadPhoto(all[i].Path)
			if err != nil {
				return err
			}
			plain, mirrored, err := e.portrait(img)
			all[i].seen, all[i].enrolled = plain, presence.Centre(plain, mirrored)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatalf("every photo shows exactly one face: %v", err)
	}
	return all
}

// pairs compares single photos within each set. A stranger pair takes the higher of its two directions.
func pairs(all []sample) (own, strangers []trial) {
	for i, a := range all {
		for _, b := range all[:i] {
			ab, ba := a.enrolled.Similarity(b.seen), b.enrolled.Similarity(a.seen)
			if a.Identity == b.Identity {
				own = append(own, trial{a.Identity, a.Identity, ab}, trial{a.Identity, a.Identity, ba})
			} else if a.Set == b.Set {
				strangers = append(strangers, trial{a.Identity, b.Identity, max(ab, ba)})
			}
		}
	}
	return own, strangers
}

// triples enrols every run of three photos of a person, and tries the rest of the set.
func triples(all []sample) (own, strangers []trial) {
	for i := range len(all) - 2 {
		member := all[i].Identity
		if all[i+2].Identity != member {
			continue
		}
		profile := Profile{[]presence.Embedding{all[i].enrolled, all[i+1].enrolled, all[i+2].enrolled}}
		for j, s := range all {
			next := trial{member, s.Identity, profile.Score(s.seen)}
			if s.Identity == member && (j < i || j > i+2) {
				own = append(own, next)
			} else if s.Identity != member && s.Set == all[i].Set {
				strangers = append(strangers, next)
			}
		}
	}
	return own, strangers
}

// quantile is taken over sorted trials, without those of the people left out.
func quantile(sorted []trial, share float64, leftOut ...string) float64 {
	var scores []float64
	for _, tr := range sorted {
		if !slices.Contains(leftOut, tr.member) && !slices.Contains(leftOut, tr.asker) {
			scores = append(scores, tr.score)
		}
	}
	return scores[int(share*float64(len(scores)))]
}

func TestAccuracy(t *testing.T) {
	if testing.Short() {
		t.Skip("embeds 340 photos")
	}
	all := samples(t, loadEye(t))
	own, strangers := pairs(all)
	ownOfThree, strangersOfThree := triples(all)
	for _, trials := range [][]trial{own, strangers} {
		slices.SortFunc(trials, func(a, b trial) int { return cmp.Compare(a.score, b.score) })
	}

	// Accepting is as strict as keeping 98% of own photos allows; rejecting covers 99.5% of strangers.
	acceptCut := func(leftOut ...string) float64 { return math.Floor(100*quantile(own, 0.02, leftOut...)) / 100 }
	chosen := presence.Cuts{Accept: acceptCut(), Reject: math.Ceil(100*quantile(strangers, 0.995)) / 100}
	t.Logf("chosen %+v, shipped %+v", chosen, Cuts)
	if math.Abs(chosen.Accept-Cuts.Accept) > 0.011 || math.Abs(chosen.Reject-Cuts.Reject) > 0.011 {
		t.Error("the shipped cuts are not the ones that the procedure gives")
	}

	heldOutCuts := map[[2]string]float64{}
	count := func(name string, trials []trial) (shipped, heldOut, rejected float64) {
		for _, tr := range trials {
			people := [2]string{tr.member, tr.asker}
			if _, done := heldOutCuts[people]; !done {
				heldOutCuts[people] = acceptCut(people[:]...)
			}
			if tr.score >= heldOutCuts[people] {
				heldOut++
			}
			switch Cuts.Band(tr.score) {
			case presence.Accept:
				shipped++
			case presence.Reject:
				rejected++
			}
		}
		t.Logf("%-24s %5d trials: accepted %v (cross-validated %v), rejected %v", name, len(trials), shipped, heldOut, rejected)
		n := float64(len(trials))
		return shipped / n, heldOut / n, rejected / n
	}
	if shipped, heldOut, rejected := count("strangers, one photo", strangers); len(strangers) != 32500 ||
		max(shipped, heldOut) > 3.0/32500 || rejected < 0.99 {
		t.Error("too many strangers pass")
	}
	if shipped, heldOut, _ := count("strangers, three photos", strangersOfThree); max(shipped, heldOut) > 3.0/32500 {
		t.Error("too many strangers pass")
	}
	if shipped, _, rejected := count("owner, one photo", own); shipped < 0.98 || rejected > 0 {
		t.Error("too few of the owner's photos pass")
	}
	if shipped, heldOut, _ := count("owner, three photos", ownOfThree); min(shipped, heldOut) < 0.98 {
		t.Error("too few of the owner's photos pass")
	}

	byPerson := map[string][]presence.Embedding{}
	for _, s := range all {
		byPerson[s.Identity] = append(byPerson[s.Identity], s.enrolled)
	}
	for person, photos := range byPerson {
		if _, odd := oddOneOut(photos); odd {
			t.Errorf("%s could not enrol with all their photos", person)
		}
	}
}
