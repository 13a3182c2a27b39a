//go:build cgo

package onnx

import (
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

func FuzzGraph(f *testing.F) {
	f.Add(appendField(appendField(nil, graphInput, floatValue("x")), graphNode, appendField(nil, nodeOperator, []byte("MatMul"))))
	f.Fuzz(func(t *testing.T, graph []byte) {
		inputs := textAt(graph, graphInput, valueName)
		same := rewrite(graph, func(_ protowire.Number, inner []byte) []byte { return inner })
		for _, changed := range [][]byte{same, keepPacked(graph)} {
			if got := textAt(changed, graphInput, valueName); !slices.Equal(got, inputs) {
				t.Errorf("%q has the inputs %q, and rewritten %q", graph, inputs, got)
			}
		}
	})
}
