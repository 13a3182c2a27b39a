package yamlfile

import (
	"encoding"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/sotto/sotto/internal/yamlfile/syntax"
)

var switches = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// fit checks a node against the Go type that it is meant for, and returns it in the form
// that the decoder will read without guessing.
func fit(node ast.Node, typ reflect.Type, name string) (_ ast.Node, err error) {
	for typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	switch n := node.(type) {
	case *ast.AnchorNode:
		n.Value, err = fit(n.Value, typ, name)
		return n, err
	case *ast.TagNode:
		return nil, syntax.ErrorAt(n.GetToken(), "%s starts with !, which YAML takes for a tag: put it in quotes", name)
	case *ast.NullNode, *ast.AliasNode, nil:
		return node, nil
	}
	target := reflect.New(typ)
	if typ.Kind() == reflect.Interface || target.MethodByName("UnmarshalYAML").IsValid() {
		return node, nil
	}
	if _, ok := target.Interface().(encoding.TextUnmarshaler); ok || typ == reflect.TypeFor[time.Duration]() {
		return fitWord(node, target.Interface(), name)
	}
	switch typ.Kind() {
	case reflect.Struct, reflect.Map:
		return node, fitMapping(node, typ, name)
	case reflect.Slice, reflect.Array:
		return node, fitList(node, typ, name)
	default:
		return fitScalar(node, target.Elem(), name)
	}
}

func fitMapping(node ast.Node, typ reflect.Type, name string) (err error) {
	mapping, ok := node.(*ast.MappingNode)
	if !ok {
		return syntax.ErrorAt(node.GetToken(), "%s must hold lines of the form key: value", name)
	}
	fields, seen := fieldsOf(typ), map[string]bool{}
	for _, pair := range mapping.Values {
		if pair.Key.IsMergeKey() {
			continue
		}
		at := pair.Key.GetToken()
		key := at.Value
		var valueType reflect.Type
		if typ.Kind() == reflect.Map {
			valueType = typ.Elem()
		} else {
			key = strings.ToLower(key)
			if valueType = fields[key]; valueType == nil {
				return syntax.ErrorAt(at, "unknown key %q: did you mean %q?", at.Value, Nearest(key, slices.Sorted(maps.Keys(fields))))
			}
		}
		if seen[key] {
			return syntax.ErrorAt(at, "the key %q appears twice", key)
		}
		seen[key] = true
		if text, ok := pair.Key.(*ast.StringNode); ok {
			text.Value = key
		}
		if pair.Value, err = fit(pair.Value, valueType, strconv.Quote(key)); err != nil {
			return err
		}
	}
	return nil
}

// fieldsOf maps a struct's keys to their types, by the decoder's rules.
func fieldsOf(typ reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	if typ.Kind() != reflect.Struct {
		return fields
	}
	for field := range typ.Fields() {
		tag := field.Tag.Get("yaml")
		if tag == "" {
			tag = field.Tag.Get("json")
		}
		switch key, options, _ := strings.Cut(tag, ","); {
		case strings.Contains(options, "inline"):
			maps.Copy(fields, fieldsOf(field.Type))
		case key == "-" || !field.IsExported():
		case key == "":
			fields[strings.ToLower(field.Name)] = field.Type
		default:
			fields[key] = field.Type
		}
	}
	return fields
}

func fitList(node ast.Node, typ reflect.Type, name string) (err error) {
	list, ok := node.(*ast.SequenceNode)
	if !ok {
		return syntax.ErrorAt(node.GetToken(), "%s must be a list, such as [a, b] or lines that start with a dash", name)
	}
	if typ.Kind() == reflect.Array && len(list.Values) != typ.Len() {
		return syntax.ErrorAt(node.GetToken(), "%s must have %d values, not %d", name, typ.Len(), len(list.Values))
	}
	for i, item := range list.Values {
		if list.Values[i], err = fit(item, typ.Elem(), "an item of "+name); err != nil {
			return err
		}
	}
	return nil
}

// fitWord tries a value that parses itself, because the decoder would lose the line of its error.
func fitWord(node ast.Node, target any, name string) (_ ast.Node, err error) {
	if node, err = asText(node, name); err != nil {
		return nil, err
	}
	word := strings.TrimSpace(node.(ast.ScalarNode).GetValue().(string))
	switch target := target.(type) {
	case *time.Time:
	case encoding.TextUnmarshaler:
		err = target.UnmarshalText([]byte(word))
	default:
		if _, err := time.ParseDuration(word); err != nil {
			return nil, syntax.ErrorAt(node.GetToken(), "%s must be a length of time with its unit, such as 45s or 2m", name)
		}
	}
	if err != nil {
		return nil, syntax.ErrorAt(node.GetToken(), "%s: %v", name, err)
	}
	return node, nil
}

func fitScalar(node ast.Node, target reflect.Value, name string) (ast.Node, error) {
	at := node.GetToken()
	switch {
	case target.Kind() == reflect.String:
		return asText(node, name)
	case target.Kind() == reflect.Bool:
		value, ok := switches[strings.ToLower(at.Value)]
		if !ok {
			return nil, syntax.ErrorAt(at, "%s must be true or false", name)
		}
		return ast.Bool(token.New(strconv.FormatBool(value), at.Origin, at.Position)), nil
	case target.CanFloat():
		if _, err := strconv.ParseFloat(at.Value, 64); err != nil {
			return nil, syntax.ErrorAt(at, "%s must be a number, such as 0.25", name)
		}
	case node.Type() != ast.IntegerType:
		return nil, syntax.ErrorAt(at, "%s must be a whole number", name)
	}
	return node, nil
}

// asText keeps a value as it was written: 007 is not 7, nor 1.10 the same as 1.1.
func asText(node ast.Node, name string) (ast.Node, error) {
	switch n := node.(type) {
	case *ast.StringNode:
		return n, nil
	case *ast.LiteralNode:
		return n.Value, nil
	case ast.ScalarNode:
		return ast.String(n.GetToken()), nil
	default:
		return nil, syntax.ErrorAt(node.GetToken(), "%s must be text: put it in quotes if it has a colon or brackets", name)
	}
}

// Nearest returns the choice that a mistyped word most resembles.
func Nearest(word string, choices []string) string {
	const longestCompared = 64
	if len(choices) == 0 {
		return ""
	}
	word = word[:min(len(word), longestCompared)]
	distance := func(choice string) int {
		if len(word) >= 3 && strings.HasPrefix(choice, word) {
			return 1 // an abbreviation
		}
		return levenshtein.ComputeDistance(word, choice)
	}
	return slices.MinFunc(choices, func(a, b string) int { return distance(a) - distance(b) })
}
