package spoken

import (
	"strings"
	"testing"
	"unicode"
)

func FuzzForm(f *testing.F) {
	for _, seed := range []string{"Dr. Lee paid **$1,200.50** on 2027-05-03 at 7:30 pm.", "- [1½ km](http://a.b) at -5°C, the 22nd", "€3.5m | 99999999999999999999%"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := Form(text)
		if strings.ContainsAny(got, "[]<>*_`|") || strings.ContainsFunc(got, unicode.IsControl) || got != "" && !strings.ContainsAny(got[len(got)-1:], Marks) {
			t.Errorf("%q gave %q, which holds markup or is not closed", text, got)
		}
	})
}
