package document_test

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/document"
	"github.com/sotto/sotto/internal/document/documenttest"
	"github.com/sotto/sotto/internal/testkit/confine"
)

// claiming is a Word file whose text is said to unpack to a size.
func claiming(t *testing.T, size uint64) []byte {
	honest := documenttest.Word(strings.Repeat("a", 1<<20))
	from, err := zip.NewReader(bytes.NewReader(honest), int64(len(honest)))
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	to := zip.NewWriter(&file)
	from.File[0].UncompressedSize64 = size
	if to.Copy(from.File[0]) != nil || to.Close() != nil {
		t.Fatal("cannot repack")
	}
	return file.Bytes()
}

// The shapes that cost the most memory are tried at a fortieth of the limit, or at the limit with SOTTO_LONG=1.
func TestLimits(t *testing.T) {
	size, limit := document.MaxBytes/40, confine.Cap{MiB: 256, Seconds: 10}
	if confine.Long() {
		size, limit = document.MaxBytes, confine.Cap{MiB: 2048, Seconds: 120}
	}
	filled := func(unit string) string { return strings.Repeat(unit, (size-1000)/len(unit)) }
	text := func(unit string) func(*testing.T) []byte {
		return func(*testing.T) []byte { return []byte("a\f" + filled(unit) + "a") }
	}
	word := func(before, unit, after string) func(*testing.T) []byte {
		return func(*testing.T) []byte {
			return documenttest.RawWord(map[string]string{"document": before + filled(unit) + after})
		}
	}
	for name, c := range map[string]struct {
		file    func(*testing.T) []byte
		refusal string
	}{
		"lines.txt":       {text("\n"), ""},
		"pages.txt":       {text("\f"), "pages"},
		"words.docx":      {word("<w:t>", "a ", "</w:t>"), ""},
		"tag.docx":        {word("<w:t ", `a="" `, "/>"), "damaged"},
		"deep.docx":       {word("", "<a>", ""), "damaged"},
		"over.docx":       {func(t *testing.T) []byte { return claiming(t, document.MaxBytes+1) }, "200 MB"},
		"far over.docx":   {func(t *testing.T) []byte { return claiming(t, 1<<40) }, "200 MB"},
		"too modest.docx": {func(t *testing.T) []byte { return claiming(t, 1000) }, "damaged"},
	} {
		limit.Run(t, name, func(t *testing.T) {
			_, err := read(t.Context(), name, c.file(t))
			confine.Expect(t, err, c.refusal)
		})
	}
	for name, size := range map[string]int64{"over.txt": document.MaxBytes + 1, "far over.pdf": 100 * document.MaxBytes} {
		limit.Run(t, name, func(t *testing.T) {
			sparse, err := os.Create(filepath.Join(t.TempDir(), name))
			if err != nil || sparse.Truncate(size) != nil {
				t.Fatal(err)
			}
			defer sparse.Close()
			_, err = document.Read(t.Context(), sparse)
			confine.Expect(t, err, "200 MB")
		})
	}
}

func TestAPDFThatUnpacksToGigabytesStaysInItsSandbox(t *testing.T) {
	if !confine.Long() {
		t.Skip("it fills the sandbox: set SOTTO_LONG=1")
	}
	confine.Cap{MiB: 4096, Seconds: 200}.Run(t, "4 GiB", func(t *testing.T) {
		pack := func(data []byte, times int) []byte {
			var packed bytes.Buffer
			packer, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
			for range times {
				_, _ = packer.Write(data)
			}
			_ = packer.Close()
			return packed.Bytes()
		}
		content := documenttest.Stream("/Filter[/FlateDecode/FlateDecode]", string(pack(pack(bytes.Repeat([]byte(" "), 1<<20), 4<<10), 1)))
		bomb := documenttest.RawPDF("", "<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
			"<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R>>", content)
		_, err := read(t.Context(), "bomb.pdf", bomb)
		confine.Expect(t, err, "it ")
		expect(t, "after.pdf", documenttest.PDF("Hello"), "Hello")
	})
}
