package document_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/sotto/sotto/internal/document/documenttest"
)

func FuzzRead(f *testing.F) {
	f.Add(uint8(0), []byte("\xff\xfeC\x00a\x00f\x00\xe9\x00\r\x00\n\x00"))
	f.Add(uint8(1), []byte("# Boiler\n\n- **Serviced** by [Acme](a)\n\f| a | b |"))
	f.Add(uint8(2), documenttest.Word("One", "Two"))
	f.Add(uint8(3), []byte(`<p><pPr><sectPr/></pPr></p><tr><tc><p><t>a</t><br type="page"/></p></tc></tr><footnote id="1"/><sectPr><type val="continuous"/></sectPr>`))
	f.Fuzz(func(t *testing.T, kind uint8, data []byte) {
		if kind %= 4; kind == 3 {
			data = documenttest.RawWord(map[string]string{"document": string(data)})
		}
		pages, err := read(t.Context(), []string{"a.txt", "a.md", "a.docx", "a.docx"}[kind], data)
		if (err == nil) != (len(pages) > 0) {
			t.Errorf("%d pages, and %v", len(pages), err)
		}
		for _, page := range pages {
			hidden := func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }
			if !utf8.ValidString(page) || strings.ContainsFunc(page, hidden) || strings.Contains(page, "\n\n") || page != strings.TrimSpace(page) {
				t.Errorf("the page is %q", page)
			}
		}
	})
}
