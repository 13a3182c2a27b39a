package yamlfile

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{clean, "rooms: [&a {box: [1, 2]}, *a, {<<: *a}]", "name: |\n  a\n  b\n", "? name\n: !!str a\n", "extra: &a {b: *a}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read := func(text string) string {
			var s sample
			if Decode([]byte(text), &s) != nil {
				return "refused"
			}
			return fmt.Sprintf("%#v", s)
		}
		plain := read(text)
		if strings.ContainsAny(text, "\r\ufeff") || !utf8.ValidString(text) {
			return
		}
		if windows := read("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")); windows != plain {
			t.Errorf("%q is %s, and as Windows saves it %s", text, plain, windows)
		}
	})
}
