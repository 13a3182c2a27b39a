package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/config"
)

// requireInReference looks for each name in the code spans of the page's tables, alone or as part of a dotted path.
func requireInReference(t *testing.T, names []string, file string) {
	t.Helper()
	if len(names) < 10 {
		t.Fatalf("found only %q to look for", names)
	}
	var listed []string
	for _, span := range readPage(t, file).tabled {
		route, _, _ := strings.Cut(span, "?")
		listed = append(append(listed, route), strings.FieldsFunc(span, func(r rune) bool { return strings.ContainsRune(".:,{} ", r) })...)
	}
	for _, name := range names {
		if !slices.Contains(listed, name) {
			t.Errorf("%s lacks `%s`", file, name)
		}
	}
}

func yamlKeys(of reflect.Type) (keys []string) {
	switch of.Kind() {
	case reflect.Slice, reflect.Pointer:
		return yamlKeys(of.Elem())
	case reflect.Struct:
		for field := range of.Fields() {
			if tag := field.Tag.Get("yaml"); tag != "" {
				if keys = append(keys, yamlKeys(field.Type)...); tag != ",inline" {
					keys = append(keys, tag)
				}
			}
		}
	}
	return keys
}

func TestManualHasEveryConfigurationKey(t *testing.T) {
	toolKeys := yamlKeys(reflect.TypeFor[config.Tools]())
	requireInReference(t, toolKeys, "docs/tools.md")
	keys := yamlKeys(reflect.TypeFor[config.Config]())
	first := slices.Index(keys, toolKeys[0])
	requireInReference(t, slices.Delete(keys, first, first+len(toolKeys)), "docs/configuration.md")
}

// The policy's parser names its keys in literals of the type keys.
func TestManualHasEveryPolicyKey(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), checkout+"/approval/policy_parse.go", nil, 0)
	check(t, err)
	var keys []string
	for node := range ast.Preorder(file) {
		if pair, ok := node.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.BasicLit); ok {
				keys = append(keys, strings.Trim(key.Value, `"`))
			}
		}
	}
	requireInReference(t, keys, "docs/policy.md")
}

func TestManualHasEveryRoute(t *testing.T) {
	var api struct{ Paths map[string]map[string]any }
	check(t, json.Unmarshal([]byte(newReader(t).follow(`TOKEN=$(sotto token create reader)
		sotto serve
		curl -s http://`+defaultAddress+`/openapi.json -H "Authorization: Bearer $TOKEN"`)), &api))
	var routes []string
	for path, methods := range api.Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	requireInReference(t, routes, "docs/api.md")
}

func TestManualHasEveryFolder(t *testing.T) {
	spans := readPage(t, "docs/architecture.md").spans
	for _, folder := range matching(t, "internal/*") {
		if !slices.Contains(spans, folder) && !slices.Contains(spans, strings.TrimPrefix(folder, "internal/")) {
			t.Errorf("docs/architecture.md lacks %s", folder)
		}
	}
}
