package own

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestExpand(t *testing.T) {
	got, err := Expand("(go|off [we go]) to  bed[s] | night")
	if want := "go to bed,go to beds,night,off to bed,off to beds,off we go to bed,off we go to beds"; err != nil || strings.Join(got, ",") != want {
		t.Errorf("got %q, %v", got, err)
	}
	for _, bad := range []string{"", "[all optional]", "(a", "a)", "(a]", "{number}", "a {name}", "a|", "x" + strings.Repeat("(a|b)", 8)} {
		if got, err := Expand(bad); err == nil {
			t.Errorf("%q gave %q", bad, got)
		}
	}
}

func TestAnyPatternGivesPlainWordingsOrAnError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wordings, err := Expand(rapid.StringOf(rapid.SampledFrom([]rune("aab  ()[]|é"))).Draw(t, "pattern"))
		if (err == nil) == (len(wordings) == 0) || len(wordings) > mostWordings+1 || strings.ContainsAny(strings.Join(wordings, ""), "()[]|") {
			t.Fatalf("got %q, %v", wordings, err)
		}
	})
}
