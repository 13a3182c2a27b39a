package approval

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-yaml/ast"
	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/internal/yamlfile/syntax"
)

const (
	maxPolicyBytes = 1 << 20
	maxPolicyNodes = 1 << 20 // with aliases expanded
)

// A PolicyError is a fault in a policy file.
type PolicyError struct {
	Line    int
	Message string
}

func (e *PolicyError) Error() string { return (*syntax.Error)(e).Error() }

// A yamlReader walks the syntax tree, because decoding into structs would read a condition that was
// left empty as one that was never stated. It keeps the first error.
type yamlReader struct {
	anchors map[string]ast.Node
	nodes   int
	err     error
}

// keys says what to do with the value of each key that a mapping may have.
type keys map[string]func(ast.Node)

func readYAML(file []byte) (*yamlReader, ast.Node) {
	y := &yamlReader{anchors: map[string]ast.Node{}}
	root, err := parseYAML(file)
	if y.err = err; root != nil {
		for _, node := range ast.Filter(ast.AnchorType, root) {
			anchor := node.(*ast.AnchorNode)
			name := anchor.Name.GetToken().Value
			if y.anchors[name] != nil {
				y.fail(anchor, "the anchor &%s is defined twice", name)
			}
			y.anchors[name] = anchor.Value
		}
	}
	return y, y.resolve(root)
}

func parseYAML(file []byte) (ast.Node, error) {
	if len(file) > maxPolicyBytes {
		return nil, errors.New("the policy is over the limit of 1 MiB")
	}
	root, err := syntax.Parse(file)
	if located, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, (*PolicyError)(located)
	}
	return root, err
}

func lineOf(node ast.Node) int {
	if node == nil || node.GetToken() == nil {
		return 1
	}
	return node.GetToken().Position.Line
}

func isNull(node ast.Node) bool { return node == nil || node.Type() == ast.NullType }

func (y *yamlReader) fail(node ast.Node, format string, args ...any) {
	if y.err == nil {
		y.err = &PolicyError{lineOf(node), fmt.Sprintf(format, args...)}
	}
}

func (y *yamlReader) check(node ast.Node, err error) {
	if err != nil {
		y.fail(node, "%v", err)
	}
}

// resolve follows anchors and aliases. After an error it gives nil, which ends the walk.
func (y *yamlReader) resolve(node ast.Node) ast.Node {
	for y.err == nil {
		if y.nodes++; y.nodes > maxPolicyNodes {
			y.fail(node, "aliases make the policy too large")
		}
		switch n := node.(type) {
		case *ast.AnchorNode:
			node = n.Value
		case *ast.AliasNode:
			name := n.Value.GetToken().Value
			if node = y.anchors[name]; node == nil {
				y.fail(n, "no anchor is named %q; put a name that starts with * in quotes", name)
			}
		default:
			return node
		}
	}
	return nil
}

// section reads a mapping that has only the given keys.
func (y *yamlReader) section(known keys) func(ast.Node) {
	return func(node ast.Node) { y.readMapping(node, known, map[string]bool{}, 0) }
}

func (y *yamlReader) readMapping(node ast.Node, known keys, seen map[string]bool, depth int) {
	mapping, ok := node.(ast.MapNode)
	if !ok || depth > maxDepth {
		if !isNull(node) {
			y.fail(node, "expected keys and values, with the keys %s", known)
		}
		return
	}
	var merged []ast.Node
	for entry := mapping.MapRange(); entry.Next(); {
		name, value := entry.Key().GetToken().Value, y.resolve(entry.Value())
		list, isList := value.(*ast.SequenceNode)
		switch {
		case entry.Key().IsMergeKey() && isList:
			merged = append(merged, list.Values...)
		case entry.Key().IsMergeKey():
			merged = append(merged, value)
		case known[name] == nil:
			y.fail(entry.Key(), "unknown key %.40q: use %s", name, known)
		case !seen[name]:
			seen[name] = true
			known[name](value)
		case depth == 0:
			y.fail(entry.Key(), "the key %q is repeated", name)
		}
	}
	for _, other := range merged {
		y.readMapping(y.resolve(other), known, seen, depth+1)
	}
}

func (k keys) String() string { return strings.Join(slices.Sorted(maps.Keys(k)), ", ") }

func (y *yamlReader) optionalText(node ast.Node) string {
	if isNull(node) {
		return ""
	}
	switch n := node.(type) {
	case *ast.LiteralNode:
		return strings.TrimSpace(n.Value.Value)
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode:
		return strings.TrimSpace(n.GetToken().Value)
	}
	y.fail(node, "expected a text or number")
	return ""
}

func (y *yamlReader) text(node ast.Node) string {
	text := y.optionalText(node)
	if text == "" {
		y.fail(node, "the value is empty")
	}
	return text
}

// flag takes YAML 1.1's spellings too, which files written for Python use.
func (y *yamlReader) flag(node ast.Node) bool {
	if node != nil {
		switch strings.ToLower(node.GetToken().Value) {
		case "true", "yes", "on":
			return true
		case "false", "no", "off":
			return false
		}
	}
	y.fail(node, "expected true or false")
	return false
}

func (y *yamlReader) number(node ast.Node) decimal.Decimal {
	number, err := parseDecimal(strings.ReplaceAll(y.text(node), "_", ""))
	if err != nil || number.IsNegative() {
		y.fail(node, "expected a number that is not negative, such as 75 or 7.50")
	}
	return number
}

func (y *yamlReader) between(node ast.Node, low, high float64) float64 {
	number := y.number(node).InexactFloat64()
	if number < low || number > high {
		y.fail(node, "expected a number from %g to %g", low, high)
	}
	return number
}

func (y *yamlReader) count(node ast.Node, least float64) int {
	number := y.between(node, least, 10_000)
	if number != float64(int(number)) {
		y.fail(node, "expected a whole number")
	}
	return int(number)
}

func (y *yamlReader) seconds(node ast.Node, least float64) time.Duration {
	return time.Duration(y.between(node, least, day.Seconds()) * float64(time.Second))
}
