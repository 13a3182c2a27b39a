package conversation

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
)

const maxArgumentBytes = 16 << 10

// A Tool turns a model's arguments into an action. It runs nothing.
// Left unmarked, it counts as changing something and as sending the model's text out of the house.
type Tool struct {
	Definition
	Lookup     bool // it changes nothing
	Local      bool // none of its arguments leave the house
	OwnersOnly bool // other members' conversations are not told of it
	Action     func(arguments json.RawMessage) (approval.Action, error)

	private bool // its results tell how the house stands
}

// A Schema is a JSON Schema.
type Schema = map[string]any

// TextSchema is that of a string.
var TextSchema = Schema{"type": "string"}

var listSchema = Schema{"type": "array", "items": TextSchema}

// Define describes a tool to the model.
func Define(name, description string, properties Schema, required ...string) Definition {
	parameters, _ := json.Marshal(Schema{"type": "object", "properties": properties, "required": append([]string{}, required...)})
	return Definition{Name: name, Description: description, Parameters: parameters}
}

type validCall struct {
	Call
	tool   Tool
	action approval.Action
	hash   approval.Hash
}

func validate(tools []Tool, call Call) (validCall, error) {
	i := slices.IndexFunc(tools, func(tool Tool) bool { return tool.Name == call.Name })
	if i < 0 {
		return validCall{}, errors.New("no such tool")
	}
	call.Arguments = strings.TrimSpace(call.Arguments)
	if call.Arguments == "" || call.Arguments == "null" {
		call.Arguments = "{}"
	}
	if len(call.Arguments) > maxArgumentBytes || call.Arguments[0] != '{' || !json.Valid([]byte(call.Arguments)) {
		return validCall{}, errors.New("the arguments are not one JSON object")
	}
	action, err := tools[i].Action(json.RawMessage(call.Arguments))
	if err != nil {
		return validCall{}, err
	}
	hash, err := action.Hash()
	return validCall{Call: call, tool: tools[i], action: action, hash: hash}, err
}

// Decoding makes a Tool's Action from a function of typed arguments. An unknown argument is an error.
func Decoding[Arguments any](build func(Arguments) (approval.Action, error)) func(json.RawMessage) (approval.Action, error) {
	return func(raw json.RawMessage) (approval.Action, error) {
		var arguments Arguments
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&arguments); err != nil {
			return approval.Action{}, err
		}
		return build(arguments)
	}
}
