package document

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
)

const (
	compoundFile     = "\xd0\xcf\x11\xe0" // holds an old .doc, or an encrypted .docx
	encryptedPackage = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00"
	deepestElement   = 500
)

func readWord(ctx context.Context, data []byte) ([]string, error) {
	if bytes.HasPrefix(data, []byte(compoundFile)) {
		if bytes.Contains(data, []byte(encryptedPackage)) {
			return nil, ErrEncrypted
		}
		return nil, ErrFormat
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, ErrDamaged
	}
	find := func(pattern string) int {
		return slices.IndexFunc(archive.File, func(f *zip.File) bool { ok, _ := path.Match(pattern, f.Name); return ok })
	}
	var notes, body wordText
	if i := find("word/footnotes.xml"); i >= 0 {
		if err := notes.read(ctx, archive.File[i]); err != nil {
			return nil, err
		}
	}
	i := find("word/document*.xml")
	if i < 0 {
		return nil, ErrDamaged
	}
	body.footnotes = notes.footnotes
	if err := body.read(ctx, archive.File[i]); err != nil {
		return nil, err
	}
	pages, err := paginate(body.text)
	if err != nil {
		return nil, err
	}
	if !hasText(pages...) && find("word/media/*") >= 0 {
		return nil, ErrScanned
	}
	return pages, nil
}

// wordText gathers the text of one XML part, with a form feed wherever a page ends.
type wordText struct {
	text      []byte
	open      []string          // the elements that enclose this place
	footnotes map[string]string // by id
	note      string            // the id of the footnote being read
	cited     string            // the footnotes of this paragraph

	written     bool // this page has text
	rowBroken   bool // Word repeats a page's end in each cell of the row that it cuts
	endsSection bool // this paragraph does
	sectionEnd  int  // the length of text just after the last section's form feed
}

func (w *wordText) read(ctx context.Context, part *zip.File) error {
	if part.UncompressedSize64 > MaxBytes { // package zip fails a part that is longer than it claims
		return ErrTooLarge
	}
	r, err := part.Open()
	if err != nil {
		return ErrDamaged
	}
	defer func() { _ = r.Close() }()
	for decoder := xml.NewDecoder(&tagGuard{Reader: bufio.NewReader(r)}); ctx.Err() == nil; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil || len(w.open) > deepestElement {
			return ErrDamaged
		}
		switch t := token.(type) {
		case xml.StartElement:
			if !w.hidden() {
				w.start(t)
			}
			w.open = append(w.open, t.Name.Local)
		case xml.EndElement:
			if w.open = w.open[:len(w.open)-1]; !w.hidden() {
				w.end(t.Name.Local)
			}
		case xml.CharData:
			if w.parent() == "t" && !w.hidden() {
				w.text, w.written = append(w.text, t...), true
			}
		}
	}
	return ctx.Err()
}

// hidden is true within what tracked changes have replaced, and within the second copy of a text box.
func (w *wordText) hidden() bool {
	return slices.ContainsFunc(w.open, func(name string) bool {
		return name == "del" || name == "moveFrom" || name == "pPrChange" || name == "sectPrChange" || name == "Fallback"
	})
}

func (w *wordText) parent() string {
	if len(w.open) == 0 {
		return ""
	}
	return w.open[len(w.open)-1]
}

func (w *wordText) start(e xml.StartElement) {
	switch e.Name.Local {
	case "tab":
		w.text = append(w.text, ' ')
	case "noBreakHyphen":
		w.text = append(w.text, '-')
	case "br", "cr":
		if w.text = append(w.text, '\n'); attribute(e, "type") == "page" {
			w.turnPage()
		}
	case "pageBreakBefore":
		if w.written && !slices.Contains([]string{"0", "false", "off"}, attribute(e, "val")) {
			w.turnPage()
		}
	case "lastRenderedPageBreak": // also follows each break that the author made
		if w.written && !w.rowBroken {
			w.turnPage()
		}
		w.rowBroken = slices.Contains(w.open, "tr")
	case "sectPr":
		w.endsSection = w.parent() == "pPr"
	case "type": // a section's properties come at its end, and say how it began
		if w.parent() == "sectPr" && attribute(e, "val") == "continuous" && w.sectionEnd > 0 {
			w.text[w.sectionEnd-1] = '\n'
		}
	case "footnote":
		w.note = attribute(e, "id")
	case "footnoteReference":
		id := attribute(e, "id")
		w.cited += w.footnotes[id]
		delete(w.footnotes, id)
	}
}

func (w *wordText) end(name string) {
	switch name {
	case "p":
		separator := "\n"
		if slices.Contains(w.open, "tc") {
			separator = " "
		}
		w.text, w.cited = append(w.text, separator+w.cited...), ""
		if w.endsSection {
			w.turnPage()
			w.endsSection, w.sectionEnd = false, len(w.text)
		}
	case "tc":
		w.text = append(w.text, "| "...)
	case "tr":
		w.text, w.rowBroken = append(bytes.TrimSuffix(w.text, []byte("| ")), '\n'), false
	case "footnote":
		if w.footnotes == nil {
			w.footnotes = map[string]string{}
		}
		w.footnotes[w.note], w.text, w.sectionEnd = strings.ReplaceAll(string(w.text), "\f", ""), w.text[:0], 0
	}
}

func (w *wordText) turnPage() { w.text, w.written = append(w.text, '\f'), false }

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
