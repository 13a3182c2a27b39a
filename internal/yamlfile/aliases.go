package yamlfile

import (
	"github.com/goccy/go-yaml/ast"

	"github.com/sotto/sotto/internal/yamlfile/syntax"
)

// maxRepeated is how much aliases may add to a file: a value counts as its text and a few bytes more.
const maxRepeated = 4 << 20

// An expansion measures a tree as the decoder will see it, with a copy in the place of each alias.
type expansion struct {
	anchors        map[string]int // the size of each; -1 until it has ended
	size, repeated int
	err            error
}

func checkAliases(body ast.Node) error {
	e := &expansion{anchors: map[string]int{}}
	ast.Walk(e, body)
	return e.err
}

func (e *expansion) Visit(node ast.Node) ast.Visitor {
	if node == nil || e.err != nil {
		return nil
	}
	switch n := node.(type) {
	case *ast.AnchorNode:
		name, before := n.Name.GetToken().Value, e.size
		e.anchors[name] = -1
		ast.Walk(e, n.Value)
		e.anchors[name] = e.size - before
		return nil
	case *ast.AliasNode:
		size, known := e.anchors[n.Value.GetToken().Value]
		e.size, e.repeated = e.size+size, e.repeated+size
		switch {
		case !known:
			e.err = syntax.ErrorAt(n.GetToken(), "no anchor above has the name of this alias: put text that starts with * in quotes")
		case size < 0:
			e.err = syntax.ErrorAt(n.GetToken(), "an alias stands inside its own anchor")
		case e.repeated > maxRepeated:
			e.err = syntax.ErrorAt(n.GetToken(), "aliases make the file too large")
		}
		return nil
	}
	if e.size += 16; node.GetToken() != nil {
		e.size += len(node.GetToken().Value)
	}
	return e
}
