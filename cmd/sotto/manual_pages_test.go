package main

import (
	"bytes"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

const checkout = "../.."

// A manualPage is what can be checked in one Markdown file.
type manualPage struct {
	file                  string // from the top of the checkout
	examples              []example
	links, anchors, spans []string
	tabled                []string // the spans that are in a table
}

type example struct {
	language, text string
	line           int
}

func matching(t *testing.T, pattern string) []string {
	files, err := fs.Glob(os.DirFS(checkout), pattern)
	check(t, err)
	return files
}

func readSources(t *testing.T, pattern string) (sources [][]byte) {
	for _, file := range matching(t, pattern) {
		source, err := fs.ReadFile(os.DirFS(checkout), file)
		check(t, err)
		sources = append(sources, source)
	}
	return sources
}

func readManual(t *testing.T) (pages []manualPage) {
	for _, file := range slices.Concat(matching(t, "*.md"), matching(t, "docs/*.md")) {
		pages = append(pages, readPage(t, file))
	}
	if len(pages) < 2 {
		t.Fatal("the manual was not found")
	}
	return pages
}

func readPage(t *testing.T, file string) manualPage {
	page, source := manualPage{file: file}, readSources(t, file)[0]
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	check(t, ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			e := example{text: string(n.Lines().Value(source)), line: bytes.Count(source[:n.Lines().At(0).Start], []byte("\n"))}
			if fenced, ok := n.(*ast.FencedCodeBlock); ok {
				e.language = string(fenced.Language(source))
			}
			page.examples = append(page.examples, e)
		case *ast.Link:
			page.links = append(page.links, string(n.Destination))
		case *ast.Image:
			page.links = append(page.links, string(n.Destination))
		case *ast.Heading:
			page.anchors = append(page.anchors, anchorOf(string(n.Lines().Value(source))))
		case *ast.CodeSpan:
			var span []byte
			for part := n.FirstChild(); part != nil; part = part.NextSibling() {
				span = append(span, part.(*ast.Text).Value(source)...)
			}
			page.spans = append(page.spans, strings.ReplaceAll(string(span), "\n", " "))
			if n.Parent().Kind() == table.KindTableCell {
				page.tabled = append(page.tabled, string(span))
			}
		}
		return ast.WalkContinue, nil
	}))
	return page
}

// anchorOf names a heading as GitHub does.
func anchorOf(heading string) string {
	return strings.ReplaceAll(regexp.MustCompile(`[^\pL\d _-]`).ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}
