// Package syntax turns a YAML file, however an editor saved it, into one syntax tree.
// It does no I/O and imports nothing of Sotto's, since the public library reads policies with it.
package syntax

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxDepth = 64

// An Error is a fault at a line of a file.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// ErrorAt returns an Error at the line of a token.
func ErrorAt(t *token.Token, format string, args ...any) error {
	return &Error{t.Position.Line, fmt.Sprintf(format, args...)}
}

// Located drops the YAML library's excerpt of the file, which may hold private text.
func Located(err error) error {
	if known, ok := errors.AsType[yaml.Error](err); ok && known.GetToken() != nil {
		return ErrorAt(known.GetToken(), "%s", known.GetMessage())
	}
	return err
}

// PlainText undoes what editors do to a file: a byte order mark, UTF-16 and Windows line ends.
func PlainText(data []byte) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

// Parse returns the file's one document, or nil for a file that holds nothing. The caller limits the size.
func Parse(data []byte) (body ast.Node, err error) {
	text := PlainText(data)
	if err := checkCharacters(text); err != nil {
		return nil, err
	}
	tokens, err := tokenize(text)
	if err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0)
	if err != nil {
		return nil, Located(err)
	}
	for _, doc := range file.Docs {
		switch {
		case doc.Body == nil || doc.Body.Type() == ast.NullType || doc.Body.Type() == ast.DirectiveType:
		case body != nil:
			return nil, ErrorAt(doc.Body.GetToken(), "a second document starts here: remove the --- above it")
		default:
			body = doc.Body
		}
	}
	return body, nil
}

func checkCharacters(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return &Error{number, "this is not UTF-8, nor UTF-16 with a byte order mark: save the file as UTF-8"}
		}
	}
	if !strings.Contains(text, "\u00a0") {
		return nil
	}
	if at := regexp.MustCompile(`(?m)^[ -]*(\w+:)?\x{a0}`).FindStringIndex(text); at != nil {
		return &Error{1 + strings.Count(text[:at[0]], "\n"), "a no-break space, as pasted from a page, stands where YAML needs a plain one: retype it"}
	}
	return nil
}

// checkDepth comes before the parser, whose cost grows with the square of the nesting.
func checkDepth(tokens token.Tokens) error {
	brackets := 0
	dashes := 0 // in a row within brackets, where columns mean nothing
	var columns []int
	for _, t := range tokens {
		switch {
		case t.Type == token.SequenceStartType, t.Type == token.MappingStartType:
			brackets++
		case t.Type == token.SequenceEndType, t.Type == token.MappingEndType:
			brackets--
		case t.Type != token.SequenceEntryType && t.Type != token.MappingKeyType && t.Type != token.MappingValueType:
			dashes = 0
		case brackets > 0:
			if t.Type != token.MappingValueType {
				dashes++
			}
		default:
			column := t.Position.Column
			if t.Type == token.MappingValueType && t.Prev != nil {
				column = t.Prev.Position.Column
			}
			for len(columns) > 0 && columns[len(columns)-1] >= column {
				columns = columns[:len(columns)-1]
			}
			columns = append(columns, column)
		}
		if brackets+dashes+len(columns) > maxDepth {
			return ErrorAt(t, "nested more than %d levels deep", maxDepth)
		}
	}
	return nil
}
