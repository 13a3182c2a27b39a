// Package yamlfile reads the YAML files that people write: strictly, with errors that name
// the line and the key.
package yamlfile

import (
	"errors"
	"reflect"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"github.com/sotto/sotto/internal/yamlfile/syntax"
)

const maxBytes = 16 << 20

// Decode fills into, a pointer, from one YAML document. What the document leaves out keeps its value.
// Keys match in any letter case; an unknown or repeated key is an error.
func Decode(data []byte, into any) error {
	body, err := parse(data)
	if err != nil || body == nil {
		return err
	}
	if err := checkAliases(body); err != nil {
		return err
	}
	if body, err = fit(body, reflect.TypeOf(into), "the file"); err != nil {
		return err
	}
	return syntax.Located(yaml.NodeToValue(body, into, yaml.Strict()))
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
func parse(data []byte) (ast.Node, error) {
	if len(data) > maxBytes {
		return nil, errors.New("the file is over the limit of 16 MiB")
	}
	return syntax.Parse(data)
}
