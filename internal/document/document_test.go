package document_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/document"
	"github.com/sotto/sotto/internal/document/documenttest"
)

func read(ctx context.Context, name string, data []byte) ([]string, error) {
	file, err := fstest.MapFS{name: {Data: data}}.Open(name)
	if err != nil {
		return nil, err
	}
	return document.Read(ctx, file)
}

func expect(t *testing.T, name string, data []byte, want ...string) {
	t.Helper()
	if got, err := read(t.Context(), name, data); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s: %q, %v; want %q", name, got, err, want)
	}
}

func TestEveryFormatGivesTheSamePages(t *testing.T) {
	pages := []string{
		"Lease\nThe tenant shall pay the rent (in advance) on the first day of each month, by standing order, to Harbour Lettings & Company, without any deduction.",
		"", "Pets\nOne cat is allowed.",
	}
	expect(t, "a.PDF", documenttest.PDF(pages...), pages...)
	expect(t, "a.docx", documenttest.Word(pages...), pages...)
	expect(t, "a.txt", []byte(strings.Join(pages, "\f")), pages...)
}

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	const text = "Café “Zoë”\nRent: £950."
	for i, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r", " \n\n"} {
			data, err := e.NewEncoder().Bytes([]byte(strings.ReplaceAll(text+"\n", "\n", end)))
			if err != nil {
				t.Fatal(err)
			}
			expect(t, fmt.Sprint(i, ".txt"), data, text)
		}
	}
}

func TestMarkdownLosesItsMarks(t *testing.T) {
	expect(t, "a.md", []byte("# Boiler\n\n- **Serviced** by [Acme](https://example.org), *twice*\n\n---\n| Part | Cost |\n|---|---|\n| my_valve_2 | 2 * 3 * 4 |"),
		"Boiler\nServiced by Acme, twice\nPart | Cost\nmy_valve_2 | 2 * 3 * 4")
}

func TestWordPagesAreThoseThatWordShowed(t *testing.T) {
	p := func(runs string) string { return "<w:p><w:r>" + runs + "</w:r></w:p>" }
	const rendered = "<w:lastRenderedPageBreak/>"
	body := p(`<w:t>One</w:t><w:footnoteReference w:id="2"/>`) + p(`<w:br w:type="page"/>`) +
		p(rendered+"<w:t>Two</w:t>"+rendered+"<w:t>Three</w:t>") + "<w:moveFrom>" + p("<w:t>Gone</w:t>") + "</w:moveFrom>" +
		"<w:tbl><w:tr><w:tc>" + p(rendered+"<w:t>Four</w:t>") + "</w:tc><w:tc>" + p(rendered+"<w:t>4</w:t>") + "</w:tc></w:tr></w:tbl>" +
		"<w:p><w:pPr><w:sectPr/></w:pPr></w:p>" + p("<w:t>Five</w:t>") + "<w:p><w:pPr><w:sectPr/></w:pPr></w:p>" +
		p("<w:t>Still five</w:t>") + `<w:sectPr><w:type w:val="continuous"/></w:sectPr>`
	expect(t, "a.docx", documenttest.RawWord(map[string]string{"document": body, "footnotes": `<w:footnote w:id="2">` + p("<w:t>A note</w:t>") + "</w:footnote>"}),
		"One\nA note", "Two", "Three", "Four | 4", "Five\nStill five")
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	hash := strings.Repeat("ab", 32)
	locked := documenttest.RawPDF("/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<"+hash+">/U<"+hash+">>>",
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[]/Count 0>>")
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"scan.pdf":    {documenttest.PDF("", ""), document.ErrScanned},
		"locked.pdf":  {locked, document.ErrEncrypted},
		"cut.pdf":     {documenttest.PDF("Hello")[:60], document.ErrDamaged},
		"empty.pdf":   {nil, document.ErrDamaged},
		"locked.docx": {[]byte("\xd0\xcf\x11\xe0E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00"), document.ErrEncrypted},
		"cut.docx":    {documenttest.Word("Hello")[:60], document.ErrDamaged},
		"binary.txt":  {documenttest.Word("Hello"), document.ErrDamaged},
		"old.doc":     {nil, document.ErrFormat},
	} {
		if _, err := read(t.Context(), name, c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: %v; want %v", name, err, c.want)
		}
	}
}

func TestAnEndlessPDFIsGivenUp(t *testing.T) {
	expect(t, "before.pdf", documenttest.PDF("Hello"), "Hello")
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Resources<</XObject<</X 5 0 R>>>>/Contents 4 0 R>>", documenttest.Stream("", "/X Do")}
	for range 12 { // each form draws the next ten times
		form := fmt.Sprintf("/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X %d 0 R>>>>", len(objects)+2)
		objects = append(objects, documenttest.Stream(form, strings.Repeat("/X Do ", 10)+strings.Repeat("q Q ", 5000)))
	}
	for range 3 { // more than there are sandboxes
		ctx, cancel := context.WithTimeoutCause(t.Context(), 100*time.Millisecond, document.ErrTooSlow)
		if _, err := read(ctx, "endless.pdf", documenttest.RawPDF("", objects...)); !errors.Is(err, document.ErrTooSlow) {
			t.Error(err)
		}
		cancel()
	}
	expect(t, "after.pdf", documenttest.PDF("Hello"), "Hello")
}

func TestPagingLosesNoWord(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text := strings.Repeat(rapid.StringMatching(`[a-zA-Z.é \n]{1,200}`).Draw(r, "text"), rapid.IntRange(1, 200).Draw(r, "times"))
		pages, err := read(t.Context(), "a.txt", []byte(text))
		if err != nil || !slices.Equal(strings.Fields(strings.Join(pages, " ")), strings.Fields(text)) {
			r.Fatalf("%q, %v", pages, err)
		}
	})
}
