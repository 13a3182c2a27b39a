package ear

import (
	"slices"
	"testing"
)

func TestOnlyASoftMomentWithoutAGapIsALastSyllable(t *testing.T) {
	sound := func(frames int, speech float32, power float64) clip {
		return slices.Repeat(clip{{speech: speech, power: power}}, frames)
	}
	for name, c := range map[string]struct {
		rest    clip
		answers []string
		want    bool
	}{
		"a fading word":  {rest: sound(13, 1, 0.1), want: true},
		"in an answer":   {rest: sound(13, 1, 0.1), answers: []string{"yes"}},
		"a louder sound": {rest: sound(13, 1, 9)},
		"longer speech":  {rest: sound(second, 1, 0.1)},
		"after a gap":    {rest: slices.Concat(sound(2, 0, 0), sound(11, 1, 0.1))},
	} {
		l := &Listener{tape: slices.Concat(sound(2*second, 1, 1), c.rest)}
		l.turn = &turn{end: len(l.tape)}
		if got := l.isLastSyllable(2*second, Hints{Answers: c.answers}); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
