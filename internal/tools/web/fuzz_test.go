package web

import (
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzPage(f *testing.F) {
	f.Add("<title>Owls</title><article><p>Owls hunt at night &amp; sleep by day.</p></article>", "text/html")
	f.Add("<meta charset=windows-1252><p>Caf\xe9</p><table><td>a", "")
	f.Add("\xff\xfea\x00", "text/plain; charset=utf-16")
	f.Fuzz(func(t *testing.T, body, contentType string) {
		page := answer{contentType: contentType, address: &url.URL{Scheme: "https", Host: "example.org"}, body: []byte(body)}
		if text := textOf(page); !utf8.ValidString(text) {
			t.Errorf("%q gave %q", body, text)
		}
		page.contentType, page.body = "text/html", []byte("<script>hidden-code</script>"+body)
		if text := textOf(page); strings.Contains(text, "hidden-code") && !strings.Contains(body, "hidden") {
			t.Errorf("%q shows a script", body)
		}
	})
}
