package own

import (
	"slices"
	"strings"
	"testing"
)

func FuzzExpand(f *testing.F) {
	for _, seed := range []string{"[please] (start|begin) movie night", "heat to " + Number, "((a|b)[c|d]", strings.Repeat("(a|b)", 30)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		wordings, _ := Expand(pattern)
		if len(wordings) > 200 {
			t.Errorf("%q has %d wordings", pattern, len(wordings))
		}
		for _, wording := range wordings {
			if again, err := Expand(wording); err != nil || !slices.Equal(again, []string{wording}) {
				t.Errorf("%q gave %q, which is not plain: %q, %v", pattern, wording, again, err)
			}
		}
	})
}
