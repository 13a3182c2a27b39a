package ear

import (
	"math"
	"slices"
)

const (
	standsOutBy        = 6.0 // dB over the speech around it
	farShare           = 24  // the near voice's loudest half second, over the usual power of the far one
	shortestStandOut   = second / 4
	foregroundHorizon  = 12 * second // bounds the search, which is quadratic
	nearLead, nearTail = 3, 6        // frames, for its soft first and last sounds
	edgeEvidence       = 0.1         // for two voices; the far one sounds through the near one, which makes them more alike
)

// foreground returns the stretch that is clearly louder than the speech around it, as a person's
// is over a television. Its ends are those at which two levels explain the frames best.
func (c clip) foreground() (from, to int, found bool) {
	first, last := c.span()
	first = max(first, last-foregroundHorizon)
	// A pause in the far speech must not count as a third level, so nothing is taken as quieter than it usually is.
	floor := 0.0
	for i := first; i < last; i++ {
		floor = max(floor, c.part(i, i+second/2).power()*min(1, float64(len(c)-i)/float64(second/2))/farShare)
	}
	sums := make([]float64, last+1)
	for i := first; i < last; i++ {
		sums[i+1] = sums[i] + max(floor, c[i].power)
	}
	least := math.Inf(1)
	for a := first; a < last; a++ {
		for b := a + shortestStandOut; b <= last; b++ {
			in, out := float64(b-a), float64(last-first-b+a)
			inside := sums[b] - sums[a]
			outside := sums[last] - inside
			if out < 1 || inside/in < outside/out {
				continue
			}
			if cost := in*math.Log(inside/in) + out*math.Log(outside/out); cost < least {
				from, to, least = a, b, cost
			}
		}
	}
	if to == 0 {
		return 0, 0, false
	}
	rest := slices.Concat(c[first:from], c[to:last]).speech()
	return from, to, len(rest) >= shortestSide && decibels(c[from:to].power(), rest.power()) >= standsOutBy
}

// edges lists the ends of the foreground that leave enough speech on either side to be a change of voice.
func (c clip) edges(start int) []int {
	from, to, found := c[start:].foreground()
	if !found {
		return nil
	}
	return slices.DeleteFunc([]int{start + from, start + to}, func(edge int) bool {
		return min(edge-start, len(c)-edge) < shortestSide
	})
}

// nearVoice finds the part of a recording in which one voice stands out over another.
// A voice that only grows louder is left whole, since its soft part could hold a "don't".
func (e *Ear) nearVoice(c clip, g Gallery) (from, to int, found bool, err error) {
	if from, to, found = c.foreground(); !found || !e.CanStamp() {
		return 0, 0, false, nil
	}
	near, err := e.voiceOf(c[from:to])
	if err != nil {
		return 0, 0, false, err
	}
	before, after := c.part(from-lookBack, from-fringe), c.part(to+fringe, to+lookBack)
	far, err := e.voiceOf(slices.Concat(before.speech(), after.speech()))
	return from, to, err == nil && g.contrast(near, far, loudStep)+edgeEvidence > 0, err
}
