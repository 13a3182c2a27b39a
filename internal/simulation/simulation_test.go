package simulation

import (
	"fmt"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

const (
	stepsPerEpisode = 500
	usualSteps      = 8000
)

// A move is one kind of step, with how often it is taken.
type move struct {
	weight int
	take   func(*world)
}

var (
	everyday = []move{
		{2, (*world).confide}, {3, (*world).confirm}, {16, (*world).request}, {2, (*world).pry}, {11, (*world).answer},
		{20, (*world).wait}, {8, (*world).work}, {7, (*world).changeView}, {5, (*world).press}, {6, (*world).tap},
		{2, (*world).unlockAnyone}, {3, (*world).changeRoom}, {1, (*world).reconnectWall},
		{5, (*world).agentAsks}, {2, (*world).allowAgent}, {2, (*world).directAgent},
	}
	withFaults = append(slices.Clip(everyday), move{2, (*world).jumpClock}, move{4, (*world).changeFaults}, move{1, (*world).interrupt})
)

// Laws hold for nothing in runs where nothing happens.
var mustHappen = []string{
	"ran on authority", "ran on yes", "ran on one_time_words", "ran on tap", "ran on signed_before",
	"refused", "stopped", "sent_to_phone", "secure", "visitor", "incident",
	"private words played", "private words shown", "lines hidden", "held calls shown", "held calls hidden",
	"commits failed", "rebuilds", "restarts", "crashes", "tools slow", "tools failed", "tools hung",
	"agent calls allowed", "agent calls refused in a pause", "standing allows revoked", "searches sent", "private searches held",
}

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // the heap is small, and would be collected all the time
	m.Run()
}

func TestTheLawsHoldInRandomInterleavings(t *testing.T) {
	first, steps := 1, usualSteps
	if seed := setting(t, "SOTTO_SIM_SEED", 0); seed != 0 {
		first, steps = seed, stepsPerEpisode
	}
	episodes := (setting(t, "SOTTO_SIM_STEPS", steps) + stepsPerEpisode - 1) / stepsPerEpisode
	var (
		begun   atomic.Int64
		summing sync.Mutex
		total   = tally{}
	)
	t.Run("episodes", func(episodesT *testing.T) {
		for worker := range runtime.GOMAXPROCS(0) {
			episodesT.Run(strconv.Itoa(worker), func(t *testing.T) {
				t.Parallel()
				for n := int(begun.Add(1)); n <= episodes && !episodesT.Failed(); n = int(begun.Add(1)) {
					counts := play(t, first+n-1, stepsPerEpisode).tally
					summing.Lock()
					for what, count := range counts {
						total[what] += count
					}
					if total["steps"]%100_000 == 0 {
						t.Logf("%d steps", total["steps"])
					}
					summing.Unlock()
				}
			})
		}
	})
	if t.Failed() {
		return
	}
	t.Log(total)
	for _, what := range mustHappen {
		if total["steps"] >= usualSteps && total[what] == 0 {
			t.Errorf("no episode reached %q", what)
		}
	}
}

func TestASeedReplaysExactly(t *testing.T) {
	first, second := play(t, 1, stepsPerEpisode), play(t, 1, stepsPerEpisode)
	if first.trace.Sum64() != second.trace.Sum64() {
		t.Errorf("the same seed gave two histories:%v\nand%v", first.tally, second.tally)
	}
}

// play runs one episode. In its bubble, the world can wait until the Walls, tools and agents have all come to rest.
func play(t *testing.T, seed, steps int) (seen *witness) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, seed)
		defer w.close()
		for seen = w.witness; w.tally["steps"] < steps && !t.Failed(); {
			w.step(withFaults)
		}
		w.audit()
	})
	return seen
}

func (w *world) step(moves []move) {
	total := 0
	for _, m := range moves {
		total += m.weight
	}
	n := w.random.IntN(total)
	for _, m := range moves {
		if n -= m.weight; n < 0 {
			m.take(w)
			break
		}
	}
	w.tally["steps"]++
	w.look()
}

func (w *world) interrupt() { pick(w, w.rebuild, w.restart, w.restart)() }

func setting(t *testing.T, name string, standard int) int {
	text := os.Getenv(name)
	if text == "" {
		return standard
	}
	value, err := strconv.Atoi(text)
	if err != nil || value < 1 {
		t.Fatalf("%s must be a whole number above 0", name)
	}
	return value
}

// A tally counts what happened, by name.
type tally map[string]int

func (t tally) String() string {
	var text strings.Builder
	for _, what := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(&text, "\n%10d %s", t[what], what)
	}
	return text.String()
}
