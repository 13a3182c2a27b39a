//go:build cgo

package onnx

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// The field numbers in onnx.proto that say what a node does.
const (
	nodeOperator   = 4
	nodeAttribute  = 5
	nodeDomain     = 7
	attributeGraph = 6
)

// keepPacked turns each product with weights that a graph, or a branch of it, would first unpack into one on their 8 bits.
func keepPacked(graph []byte) []byte {
	is := func(node []byte, operator string) bool { return slices.Contains(textAt(node, nodeOperator), operator) }
	readers := map[string]int{}
	for _, name := range textAt(graph, graphNode, nodeInput) {
		readers[name]++
	}
	unpacked, packed := map[string][]string{}, map[string][]string{} // the 8 bits, scale and zero point, by the floats' name
	for _, text := range textAt(graph, graphNode) {
		node := []byte(text)
		inputs, outputs := textAt(node, nodeInput), textAt(node, nodeOutput)
		switch {
		case is(node, "DequantizeLinear") && len(outputs) == 1 && readers[outputs[0]] == 1:
			unpacked[outputs[0]] = inputs
		case is(node, "MatMul") && len(inputs) == 2 && unpacked[inputs[1]] != nil:
			packed[inputs[1]] = unpacked[inputs[1]]
		}
	}
	return within(graph, graphNode, func(node []byte) []byte {
		inputs, outputs := textAt(node, nodeInput), textAt(node, nodeOutput)
		switch {
		case len(outputs) == 1 && packed[outputs[0]] != nil:
			return nil
		case len(inputs) == 2 && packed[inputs[1]] != nil:
			product := appendField(nil, nodeOperator, []byte("DynamicQuantizeMatMul"))
			for _, name := range append(inputs[:1], packed[inputs[1]]...) {
				product = appendField(product, nodeInput, []byte(name))
			}
			return appendField(appendField(product, nodeDomain, []byte("com.microsoft")), nodeOutput, []byte(outputs[0]))
		}
		return within(node, nodeAttribute, func(attribute []byte) []byte { return within(attribute, attributeGraph, keepPacked) })
	})
}

// within rewrites one kind of a message's nested fields.
func within(message []byte, field protowire.Number, change func([]byte) []byte) []byte {
	return rewrite(message, func(number protowire.Number, inner []byte) []byte {
		if number == field {
			return change(inner)
		}
		return inner
	})
}
