// Package document turns text, Markdown, PDF and Word files into pages of plain text.
package document

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// MaxBytes is the most that a document may hold, on disk or unpacked.
const MaxBytes = 200_000_000

// maxPages bounds what empty pages cost. MaxBytes of full ones are fewer.
const maxPages = 100_000

// patience is how long a parser may take over one document.
const patience = 3 * time.Minute

// Why a document is not read. Each completes "It is skipped, since ...".
var (
	ErrFormat       = errors.New("it is not text, Markdown, PDF or Word (.docx)")
	ErrScanned      = errors.New("it has no text: it may be scanned")
	ErrEncrypted    = errors.New("it is encrypted with a password")
	ErrDamaged      = errors.New("it is damaged")
	ErrTooLarge     = errors.New("it is over the limit of 200 MB")
	ErrTooManyPages = errors.New("it is over the limit of 100,000 pages")
	ErrTooSlow      = errors.New("it takes too long to read")
)

type parser func(context.Context, []byte) ([]string, error)

func parserFor(name string) parser {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".txt", ".text", ".csv", ".tsv":
		return readText
	case ".md", ".markdown":
		return readMarkdown
	case ".pdf":
		return readPDF
	case ".docx":
		return readWord
	}
	return nil
}

// Readable reports whether a file's name is that of a format that Read knows.
func Readable(name string) bool { return parserFor(name) != nil }

// Read returns the text of each page, blank ones too. A line break ends a paragraph, a heading or a table's row.
func Read(ctx context.Context, file fs.File) (pages []string, err error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	parse := parserFor(info.Name())
	switch {
	case parse == nil || !info.Mode().IsRegular():
		return nil, ErrFormat
	case info.Size() > MaxBytes:
		return nil, ErrTooLarge
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, ErrTooSlow)
	defer cancel()
	if pages, err = parse(ctx, data); ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if err != nil {
		return nil, err
	}
	for i, page := range pages {
		pages[i] = tidy(page)
	}
	return pages, nil
}

// tidy gives the same words one spelling: no ligatures, invisible characters, blank lines or runs of spaces.
func tidy(page string) string {
	page = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl").Replace(norm.NFC.String(page))
	page = strings.Map(func(r rune) rune {
		if r == unicode.ReplacementChar || !unicode.IsGraphic(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, page)
	var b strings.Builder
	b.Grow(len(page))
	for line := range strings.Lines(page) {
		gap := byte('\n')
		for word := range strings.FieldsSeq(line) {
			if b.Len() > 0 {
				b.WriteByte(gap)
			}
			b.WriteString(word)
			gap = ' '
		}
	}
	return b.String()
}

func hasText(pages ...string) bool {
	return slices.ContainsFunc(pages, func(page string) bool { return strings.ContainsFunc(page, unicode.IsLetter) })
}

// pageBytes is about what a printed page holds.
const pageBytes = 3000

// paginate splits at form feeds. A long text without any is cut, between lines, into pages of the usual length.
func paginate(text []byte) (pages []string, err error) {
	if bytes.Count(text, []byte("\f")) >= maxPages {
		return nil, ErrTooManyPages
	}
	if bytes.ContainsRune(text, '\f') || len(text) <= 2*pageBytes {
		return strings.Split(strings.TrimRight(string(text), "\f\n"), "\f"), nil
	}
	for len(text) > 0 {
		end := len(text)
		if i := bytes.IndexByte(text[min(pageBytes, end):], '\n'); i >= 0 {
			end = pageBytes + i + 1
		}
		pages, text = append(pages, string(text[:end])), text[end:]
	}
	return pages, nil
}
