//go:build cgo

package onnx

import (
	"errors"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/sotto/sotto/internal/model"
)

// Field numbers in onnx.proto.
const (
	modelGraph       = 7
	graphInitializer = 5
	graphInput       = 11
	graphOutput      = 12
	valueName        = 1
	initializerName  = 8
)

// tensorNames reads a model's inputs and outputs from its file.
// The runtime's binding could tell them only by loading the model a second time.
func tensorNames(path string) (inputs, outputs []string, err error) {
	content, unmap, err := model.MapFile(path)
	if err != nil {
		return nil, nil, err
	}
	defer unmap()

	inputs, outputs = textAt(content, modelGraph, graphInput, valueName), textAt(content, modelGraph, graphOutput, valueName)
	// Older exports list their weights among the inputs.
	weights := textAt(content, modelGraph, graphInitializer, initializerName)
	inputs = slices.DeleteFunc(inputs, func(name string) bool { return slices.Contains(weights, name) })
	if len(inputs) == 0 || len(outputs) == 0 {
		return nil, nil, errors.New("it holds no complete graph")
	}
	return inputs, outputs, nil
}

// textAt collects the strings at the end of a path of nested fields, as far as the message is well formed.
func textAt(message []byte, path ...protowire.Number) (texts []string) {
	if len(path) == 0 {
		return []string{string(message)}
	}
	for {
		number, kind, size := protowire.ConsumeField(message)
		if size < 0 {
			return texts
		}
		if number == path[0] && kind == protowire.BytesType {
			_, _, tagSize := protowire.ConsumeTag(message)
			inner, _ := protowire.ConsumeBytes(message[tagSize:])
			texts = append(texts, textAt(inner, path[1:]...)...)
		}
		message = message[size:]
	}
}
