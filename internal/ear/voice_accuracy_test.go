package ear

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/presence"
)

// The procedure that chooses the cuts. A quantile of the strangers' scores would hang on the
// one or two pairs of like voices in a sample, so the accept cut comes from their spread.
const (
	deviations  = 4.2
	falseReject = 0.02
	leastDoubt  = 0.2 // the width of the uncertain band, for rooms and microphones unlike these
	folds       = 4
)

// A trial scores one clip against one member's profile.
type trial struct {
	member, speaker      int // readers by number; -1 is a stranger to all
	length, speech       time.Duration
	noisy, secondChapter bool
	score                float64
}

// triedCuts leaves out the shortest and longest lengths, unless the run is a full one.
func triedCuts() LengthCuts {
	if full {
		return ShippedCuts()
	}
	return ShippedCuts()[1:3]
}

func voiceTrials(t *testing.T) []trial {
	t.Helper()
	e, members, inOffice := wholeEar(t), readers(t), noisyOffice(t)
	profiles := inParallel(members, func(rows []testkit.Row) Profile { return profileOf(e, rows) })
	clips := recordings(t, "librispeech-second-chapter", "librispeech-singles")
	for _, rows := range members {
		clips = append(clips, rows[5:]...)
	}
	return slices.Concat(inParallel(clips, func(row testkit.Row) (trials []trial) {
		speaker := slices.IndexFunc(members, func(rows []testkit.Row) bool { return rows[0].Speaker == row.Speaker })
		seed := slices.IndexFunc(clips, func(r testkit.Row) bool { return r.File == row.File })
		whole := opening(e, row, 4*time.Second)
		for _, cut := range triedCuts() {
			clean := whole[:min(len(whole), audio.Samples(cut.Speech))]
			for i, samples := range [][]float32{clean, inOffice(clean, seed)} {
				voice, _ := e.Voice(samples) // a clip found silent scores 0, and counts against the owner
				for member, profile := range profiles {
					trials = append(trials, trial{member, speaker, cut.Speech, voice.Speech, i == 1,
						row.Set == "librispeech-second-chapter", profile.Score(voice.Embedding)})
				}
			}
		}
		return trials
	})...)
}

func chooseCuts(trials []trial) (cuts LengthCuts) {
	for _, cut := range triedCuts() {
		var own, strangers []float64
		for _, tr := range trials {
			switch {
			case tr.length != cut.Speech || tr.speech == 0:
			case tr.member == tr.speaker:
				own = append(own, tr.score)
			default:
				strangers = append(strangers, tr.score)
			}
		}
		mean, deviation := stat.MeanStdDev(strangers, nil)
		accept := mean + deviations*deviation
		slices.Sort(own)
		reject := min(stat.Quantile(falseReject, stat.Empirical, own, nil), accept-leastDoubt)
		cuts = append(cuts, LengthCut{cut.Speech, presence.Cuts{Accept: accept, Reject: reject}})
	}
	return cuts
}

type bands [3]int

func (b bands) total() int { return b[0] + b[1] + b[2] }

func (b bands) String() string {
	return fmt.Sprintf("%d / %d / %d", b[presence.Accept], b[presence.Uncertain], b[presence.Reject])
}

func TestVoiceAccuracy(t *testing.T) {
	t.Parallel()
	trials := voiceTrials(t)
	type condition struct {
		length time.Duration
		noisy  bool
	}
	table := map[condition]*struct{ own, secondChapter, strangers bands }{}
	for fold := range folds {
		held := func(reader int) bool { return reader >= 0 && reader%folds == fold }
		cuts := chooseCuts(slices.DeleteFunc(slices.Clone(trials), func(tr trial) bool { return held(tr.member) || held(tr.speaker) }))
		for _, tr := range trials {
			key := condition{tr.length, tr.noisy}
			if table[key] == nil {
				table[key] = new(struct{ own, secondChapter, strangers bands })
			}
			switch band := cuts.At(tr.speech).Band(tr.score); {
			case !held(tr.member):
			case tr.member != tr.speaker:
				table[key].strangers[band]++
			case tr.secondChapter:
				table[key].secondChapter[band]++
			default:
				table[key].own[band]++
			}
		}
	}

	wanted := map[condition]float64{{time.Second, false}: 0.90, {2 * time.Second, false}: 0.97, {2 * time.Second, true}: 0.88}
	t.Log("| Clip | Noisy | Owner | Owner, second chapter | Strangers | (accept / uncertain / reject)")
	for i, cut := range chooseCuts(trials) {
		for _, key := range []condition{{cut.Speech, false}, {cut.Speech, true}} {
			row := table[key]
			t.Logf("| %v | %v | %v | %v | %v |", key.length, key.noisy, row.own, row.secondChapter, row.strangers)
			if 1000*row.strangers[presence.Accept] > row.strangers.total() {
				t.Errorf("%v: over 0.1%% of strangers accepted", key)
			}
			if float64(row.own[presence.Accept]) < wanted[key]*float64(row.own.total()) {
				t.Errorf("%v: under %.0f%% of the owner's clips accepted", key, 100*wanted[key])
			}
		}
		if shipped := triedCuts()[i]; math.Abs(shipped.Accept-cut.Accept) > 0.011 || math.Abs(shipped.Reject-cut.Reject) > 0.011 {
			t.Errorf("the shipped cuts are %+v, and the procedure gives %+v", shipped, cut)
		}
	}
}
