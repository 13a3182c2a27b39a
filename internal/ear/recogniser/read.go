package recogniser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

// beamDepth drops a reading this far under the best, so clear speech costs one reading.
const beamDepth = 2.5

// Read returns the likeliest text, following up to width readings at once.
func (u *Utterance) Read(width int) (Reading, error) { return u.readFrom(u.root, width) }

func (u *Utterance) readFrom(start *node, width int) (Reading, error) {
	var finished *node
	beam := []*node{start}
	for range u.maxTokens {
		var longer []*node
		for _, n := range beam {
			next, err := u.after(n)
			if err != nil {
				return Reading{}, err
			}
			for i := range min(width, len(next)) {
				longer = append(longer, &next[i])
			}
		}
		slices.SortStableFunc(longer, func(a, b *node) int { return cmp.Compare(b.score, a.score) })
		beam = beam[:0]
		for _, n := range longer[:min(width, len(longer))] {
			switch {
			case n.score < longer[0].score-beamDepth, finished != nil && n.score < finished.score:
			case n.token == endToken:
				finished = n
			default:
				beam = append(beam, n)
			}
		}
		if len(beam) == 0 {
			break
		}
	}
	switch {
	case finished != nil:
		return Reading{u.text(finished), finished.score}, nil
	case len(beam) > 0:
		return Reading{withoutLoop(u.text(beam[0])), beam[0].score}, nil
	default:
		return Reading{}, nil
	}
}

// withoutLoop shortens text that ends by going round in circles to the first time round.
func withoutLoop(text string) string {
	words := strings.Fields(text)
	whole := len(words) - 1 // the last word may be cut short
	keep := len(words)
	for period := 1; 2*period <= whole; period++ {
		start := whole - period
		for start > 0 && prose.Letters(words[start-1]) == prose.Letters(words[start-1+period]) {
			start--
		}
		if whole-start >= 2*period {
			keep = min(keep, start+period)
		}
	}
	return strings.Join(words[:keep], " ")
}
