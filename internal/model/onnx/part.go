//go:build cgo

package onnx

import (
	"fmt"
	"slices"

	ort "github.com/yalue/onnxruntime_go"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/sotto/sotto/internal/model"
)

// More field numbers in onnx.proto.
const (
	graphNode      = 1
	graphValueInfo = 13
	nodeInput      = 1
	nodeOutput     = 2
	valueType      = 2
	typeTensor     = 1
	tensorElement  = 1
	elementFloat   = 1
)

// LoadHalves loads a model as two, cut after the node that uses a weight. The first takes the model's inputs
// and gives that node's floats. The second takes them, or a stretch of them, and gives the model's outputs.
func LoadHalves(lib *model.Library, f model.File, want Options, weight string) (first, second *Session, err error) {
	path, err := lib.Path(f)
	if err != nil {
		return nil, nil, err
	}
	if err := start(lib); err != nil {
		return nil, nil, err
	}
	inputs, outputs, err := tensorNames(path)
	if err != nil {
		return nil, nil, damaged(path, err)
	}
	cut, err := outputAfter(path, weight)
	if err == nil {
		err = match(want, inputs, outputs)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s is not the expected %s model: %w", path, f.Job, err)
	}
	half := func(inputs, outputs []string) (*Session, error) {
		part := want
		part.Inputs, part.Outputs, part.part = inputs, outputs, fmt.Sprint(inputs, outputs)
		g, err := open(lib, f, path, part)
		if err != nil {
			return nil, err
		}
		return &Session{loaded: &loaded{name: f.Name, outputs: len(outputs), session: g}}, nil
	}
	if first, err = half(want.Inputs, cut); err != nil {
		return nil, nil, err
	}
	if second, err = half(cut, want.Outputs); err != nil {
		first.Close()
		return nil, nil, err
	}
	return first, second, nil
}

func outputAfter(path, weight string) ([]string, error) {
	content, unmap, err := model.MapFile(path)
	if err != nil {
		return nil, err
	}
	defer unmap()
	for _, node := range textAt(content, modelGraph, graphNode) {
		if slices.Contains(textAt([]byte(node), nodeInput), weight) {
			return textAt([]byte(node), nodeOutput), nil
		}
	}
	return nil, fmt.Errorf("it has no weight %q", weight)
}

// fromFile opens a model's file, or the part of it that is wanted.
func fromFile(path string, want Options, options *ort.SessionOptions) (*ort.DynamicAdvancedSession, error) {
	if want.part == "" && !want.Packed {
		return ort.NewDynamicAdvancedSession(path, want.Inputs, want.Outputs, options)
	}
	content, unmap, err := model.MapFile(path)
	if err != nil {
		return nil, err
	}
	defer unmap()
	part := within(content, modelGraph, func(graph []byte) []byte {
		if want.Packed {
			graph = keepPacked(graph)
		}
		if want.part != "" {
			graph = between(graph, want.Inputs, want.Outputs)
		}
		return graph
	})
	return ort.NewDynamicAdvancedSessionWithONNXData(part, want.Inputs, want.Outputs, options)
}

// between keeps what a graph needs to get from some of its tensors to others.
func between(graph []byte, inputs, outputs []string) []byte {
	made, read := map[string]bool{}, map[string]bool{} // by the nodes that stay
	for _, name := range outputs {
		read[name] = true
	}
	for _, node := range slices.Backward(textAt(graph, graphNode)) { // a node comes after those that it reads
		gives := textAt([]byte(node), nodeOutput)
		if slices.ContainsFunc(gives, func(name string) bool { return read[name] && !slices.Contains(inputs, name) }) {
			made[gives[0]] = true
			for _, name := range textAt([]byte(node), nodeInput) {
				read[name] = name != ""
			}
		}
	}
	graph = rewrite(graph, func(number protowire.Number, inner []byte) []byte {
		among := func(names map[string]bool, field protowire.Number) bool {
			return slices.ContainsFunc(textAt(inner, field), func(name string) bool { return names[name] })
		}
		if number == graphOutput || number == graphValueInfo || number == graphNode && !among(made, nodeOutput) ||
			number == graphInitializer && !among(read, initializerName) || number == graphInput && !among(read, valueName) {
			return nil
		}
		return inner
	})
	declared := textAt(graph, graphInput, valueName)
	for _, name := range inputs {
		if !slices.Contains(declared, name) {
			graph = appendField(graph, graphInput, floatValue(name))
		}
	}
	for _, name := range outputs {
		graph = appendField(graph, graphOutput, floatValue(name))
	}
	return graph
}

// rewrite copies a message with its nested fields changed, or dropped where change gives nil.
func rewrite(message []byte, change func(protowire.Number, []byte) []byte) (changed []byte) {
	for {
		number, kind, size := protowire.ConsumeField(message)
		if size < 0 {
			return changed
		}
		if kind == protowire.BytesType {
			inner, _ := protowire.ConsumeBytes(message[protowire.SizeTag(number):])
			if inner = change(number, inner); inner != nil {
				changed = appendField(changed, number, inner)
			}
		} else {
			changed = append(changed, message[:size]...)
		}
		message = message[size:]
	}
}

func appendField(message []byte, number protowire.Number, inner []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), inner)
}

// floatValue declares a tensor of floats, of any shape.
func floatValue(name string) []byte {
	tensor := protowire.AppendVarint(protowire.AppendTag(nil, tensorElement, protowire.VarintType), elementFloat)
	return appendField(appendField(nil, valueName, []byte(name)), valueType, appendField(nil, typeTensor, tensor))
}
