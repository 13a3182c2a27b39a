package mcp

import (
	"slices"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
)

const (
	maxSchemaDepth = 5
	maxWordBytes   = 32
)

var jsonTypes = []string{"string", "number", "integer", "boolean", "array", "object", "null"}

// shapeOf rebuilds a JSON Schema from its types, names and choices alone. Every other
// keyword is a place for prose, which a model would read as if Sotto had written it.
func shapeOf(schema any, depth int) conversation.Schema {
	from, _ := schema.(map[string]any)
	shape := conversation.Schema{}
	if depth > maxSchemaDepth {
		return shape
	}
	if isType(from["type"]) {
		shape["type"] = from["type"]
	} else if types, ok := listOf(from["type"], isType); ok {
		shape["type"] = types
	}
	if choices, ok := listOf(from["enum"], isChoice); ok {
		shape["enum"] = choices
	}
	if from["items"] != nil {
		shape["items"] = shapeOf(from["items"], depth+1)
	}
	if properties, required := propertiesOf(from, depth); len(properties) > 0 {
		shape["properties"], shape["required"] = properties, required
	}
	var alternatives []any
	for _, keyword := range []string{"anyOf", "oneOf"} {
		listed, _ := from[keyword].([]any)
		for _, alternative := range listed {
			alternatives = append(alternatives, shapeOf(alternative, depth+1))
		}
	}
	if alternatives != nil {
		shape["anyOf"] = alternatives
	}
	return shape
}

func propertiesOf(schema any, depth int) (properties conversation.Schema, required []string) {
	from, _ := schema.(map[string]any)
	declared, _ := from["properties"].(map[string]any)
	properties, required = conversation.Schema{}, []string{}
	for name, property := range declared {
		if isWord(name) {
			properties[name] = shapeOf(property, depth+1)
		}
	}
	names, _ := from["required"].([]any)
	for _, name := range names {
		if name, _ := name.(string); properties[name] != nil {
			required = append(required, name)
		}
	}
	return properties, required
}

// listOf returns a list that is not empty, and whose items all fit.
func listOf(value any, fits func(any) bool) ([]any, bool) {
	list, _ := value.([]any)
	return list, len(list) > 0 && !slices.ContainsFunc(list, func(item any) bool { return !fits(item) })
}

func isType(value any) bool {
	name, _ := value.(string)
	return slices.Contains(jsonTypes, name)
}

func isChoice(value any) bool {
	switch v := value.(type) {
	case string:
		return isWord(v)
	case []any, map[string]any:
		return false
	}
	return true
}

func isWord(text string) bool { return len(text) <= maxWordBytes && config.IsToolName(text) }
