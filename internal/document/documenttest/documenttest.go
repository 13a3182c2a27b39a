// Package documenttest writes PDF and Word files for tests.
package documenttest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"strings"
)

// PDF sets pages of ASCII text in Helvetica, wrapped at a margin. A page without text is a picture.
func PDF(pages ...string) []byte {
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"}, ""
	escape := strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`)
	for _, page := range pages {
		content := "BT /F 10 Tf 12 TL 50 780 Td\n"
		for _, line := range wrap(page) {
			content += "(" + escape.Replace(line) + ") '\n"
		}
		if content += "ET"; page == "" {
			content = "595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI"
		}
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>", len(objects)+2), Stream("", content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(pages))
	return RawPDF("", objects...)
}

func wrap(page string) (lines []string) {
	for line := range strings.SplitSeq(page, "\n") {
		for len(line) > 90 {
			end := strings.LastIndexByte(line[:90], ' ')
			lines, line = append(lines, line[:end]), line[end+1:]
		}
		lines = append(lines, line)
	}
	return lines
}

// Stream is a PDF stream object, with more entries for its dictionary.
func Stream(entries, content string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(content), content)
}

// RawPDF numbers the objects from 1, which is the catalogue, and adds entries to the trailer.
func RawPDF(trailer string, objects ...string) []byte {
	file, table := []byte("%PDF-1.4\n"), "0000000000 65535 f \n"
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "xref\n0 %d\n%strailer\n<</Size %[1]d/Root 1 0 R%[3]s>>\nstartxref\n%d\n%%%%EOF\n", len(objects)+1, table, trailer, len(file))
}

// Word makes a paragraph of each line, and breaks between the pages.
func Word(pages ...string) []byte {
	const before, after = "<w:p><w:r><w:t>", "</w:t></w:r></w:p>"
	var body []string
	for _, page := range pages {
		body = append(body, before+strings.ReplaceAll(html.EscapeString(page), "\n", after+before)+after)
	}
	return RawWord(map[string]string{"document": "<w:body>" + strings.Join(body, `<w:p><w:r><w:br w:type="page"/></w:r></w:p>`) + "</w:body>"})
}

// RawWord packs XML, by the name of its part.
func RawWord(parts map[string]string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		part, _ := archive.Create("word/" + name + ".xml") // writing to memory cannot fail
		_, _ = fmt.Fprintf(part, `<w:%s xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">%s</w:%[1]s>`, name, content)
	}
	_ = archive.Close()
	return file.Bytes()
}
