package number

import (
	"strconv"
	"strings"
	"testing"
)

func FuzzSpoken(f *testing.F) {
	vocabulary := strings.Fields("a and half point hundred thousand million zero one seven twelve nineteen twenty ninety door")
	f.Add([]byte{8, 6, 12, 9, 5, 0, 4, 1, 10, 3, 7, 8})
	f.Add([]byte{9, 1, 0, 2, 14})
	f.Add([]byte{4, 5, 0, 5}) // "hundred thousand a thousand" was 100001
	f.Fuzz(func(t *testing.T, picks []byte) {
		read := func(picks []byte) (string, int) {
			return Spoken(func(i int) string {
				if i >= len(picks) {
					return ""
				}
				return vocabulary[int(picks[i])%len(vocabulary)]
			})
		}
		text, used := read(picks)
		if value, err := strconv.ParseFloat(text, 64); err != nil || value < 0 || value > 2e10 || used > len(picks) {
			t.Fatalf("%v gave %q from %d words", picks, text, used)
		}
		if again, n := read(picks[:used]); again != text || n != used {
			t.Errorf("%v gave %q, but the %d words that it used give %q", picks, text, used, again)
		}
	})
}
