//go:build cgo

package onnx

import (
	"slices"
	"testing"
)

func TestOnlyWeightsThatAProductAloneReadsStayPacked(t *testing.T) {
	node := func(operator, output string, inputs ...string) []byte {
		fields := appendField(appendField(nil, nodeOperator, []byte(operator)), nodeOutput, []byte(output))
		for _, name := range inputs {
			fields = appendField(fields, nodeInput, []byte(name))
		}
		return appendField(nil, graphNode, fields)
	}
	branch := slices.Concat(
		node("DequantizeLinear", "w", "bits", "scale", "zero"), node("MatMul", "y", "x", "w"),
		node("DequantizeLinear", "shared", "bits", "scale", "zero"), node("MatMul", "z", "y", "shared"), node("Add", "sum", "z", "shared"),
	)
	graph := keepPacked(appendField(nil, graphNode, appendField(nil, nodeAttribute, appendField(nil, attributeGraph, branch))))
	branch = []byte(textAt(graph, graphNode, nodeAttribute, attributeGraph)[0])
	if got := textAt(branch, graphNode, nodeOperator); !slices.Equal(got, []string{"DynamicQuantizeMatMul", "DequantizeLinear", "MatMul", "Add"}) {
		t.Errorf("the branch does %q", got)
	}
	if got := textAt(branch, graphNode, nodeInput)[:4]; !slices.Equal(got, []string{"x", "bits", "scale", "zero"}) {
		t.Errorf("the product reads %q", got)
	}
}
