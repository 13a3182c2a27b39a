// Package yamlfile reads the YAML files that people write: strictly, with errors that name
// the line and the key.
package yamlfile

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sotto/sotto/internal/lazy"
)

const (
	maxBytes = 16 << 20
	maxDepth = 64
)

var (
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	pastedSpace = lazy.Regexp(`(?m)^[ -]*(\w+:)?\x{a0}`)
)

// Decode fills into, a pointer, from one YAML document. What the document leaves out keeps its value.
// Keys match in any letter case; an unknown or repeated key is an error.
func Decode(data []byte, into any) error {
	body, err := parse(data)
	if err != nil || body == nil {
		return located(err)
	}
	if body, err = fit(body, reflect.TypeOf(into), "the file"); err != nil {
		return err
	}
	return located(yaml.NodeToValue(body, into, yaml.Strict()))
}

// Line returns the line of the value at a path such as "rooms[0].name", or 0 if there is none.
func Line(data []byte, path string) int {
	body, err := parse(data)
	if err != nil || body == nil {
		return 0
	}
	for _, node := range ast.Filter(ast.MappingValueType, body) {
		if strings.EqualFold(node.GetPath(), "$."+path) {
			return node.GetToken().Position.Line
		}
	}
	return 0
}

// parse returns nil for a file that holds nothing.
func parse(data []byte) (body ast.Node, err error) {
	if len(data) > maxBytes {
		return nil, errors.New("the file is over the limit of 16 MiB")
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return nil, errors.New("the file is not UTF-8 text: save it as UTF-8")
	}
	text = lineEnds.Replace(text)
	if at := pastedSpace().FindStringIndex(text); at != nil {
		return nil, fmt.Errorf("line %d: a no-break space, as pasted from a page, stands where YAML needs a plain one: retype it",
			1+strings.Count(text[:at[0]], "\n"))
	}
	tokens := lexer.Tokenize(text)
	if err := checkDepth(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0)
	if err != nil {
		return nil, err
	}
	for _, doc := range file.Docs {
		switch {
		case doc.Body == nil || doc.Body.Type() == ast.NullType || doc.Body.Type() == ast.DirectiveType:
		case body != nil:
			return nil, errorAt(doc.Body.GetToken(), "a second document starts here: remove the --- above it")
		default:
			body = doc.Body
		}
	}
	return body, nil
}

// checkDepth comes before the parser, whose cost grows with the square of the nesting.
func checkDepth(tokens token.Tokens) error {
	brackets := 0
	var columns []int
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType, token.MappingKeyType, token.MappingValueType:
			if brackets > 0 {
				break
			}
			column := t.Position.Column
			if t.Type == token.MappingValueType && t.Prev != nil {
				column = t.Prev.Position.Column
			}
			for len(columns) > 0 && columns[len(columns)-1] >= column {
				columns = columns[:len(columns)-1]
			}
			columns = append(columns, column)
		default:
		}
		if brackets+len(columns) > maxDepth {
			return errorAt(t, "nested more than %d levels deep", maxDepth)
		}
	}
	return nil
}

// located drops the library's excerpt of the file, which may hold private text.
func located(err error) error {
	var known yaml.Error
	if errors.As(err, &known) && known.GetToken() != nil {
		return errorAt(known.GetToken(), "%s", known.GetMessage())
	}
	return err
}

func errorAt(t *token.Token, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", t.Position.Line, fmt.Sprintf(format, args...))
}
