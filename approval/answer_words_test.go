package approval

import (
	"slices"
	"testing"
)

func TestNoPhraseHasTwoSenses(t *testing.T) {
	for _, list := range phrases() {
		for i, p := range list {
			if slices.ContainsFunc(list[:i], func(q phrase) bool { return slices.Equal(p.words, q.words) && p.final == q.final }) {
				t.Errorf("%v is listed twice", p.words)
			}
		}
	}
}
