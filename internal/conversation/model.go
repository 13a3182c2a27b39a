package conversation

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// Errors never hold what was said to or by the model.
var (
	// ErrUnavailable means that no model answers.
	ErrUnavailable = errors.New("the language model is not answering")
	// ErrLoading means that the model will answer once it has loaded.
	ErrLoading = errors.New("the language model is still loading")
	// ErrStalled is an ErrUnavailable: the model went quiet in the middle of a request.
	ErrStalled = fmt.Errorf("%w: it stalled", ErrUnavailable)
	// ErrTooLong means that a text or a reply is over its limit.
	ErrTooLong = errors.New("too long")
	// ErrOverflow is an ErrTooLong: the request does not fit the model's context.
	ErrOverflow = fmt.Errorf("the conversation and its tools are %w for the language model's context", ErrTooLong)
	// ErrLooping means that the model kept calling tools and never answered.
	ErrLooping = errors.New("the language model kept looking things up without answering")
	// ErrDeclined means that the model does no work ahead of time.
	ErrDeclined = errors.New("the language model only answers finished turns")
	// ErrSuperseded means that the person has said something newer.
	ErrSuperseded = errors.New("a newer turn has begun")
)

// A Model completes a chat. Stream passes text on as it arrives, until the first tool call begins,
// and returns only after its last call of text.
type Model interface {
	Stream(ctx context.Context, request Request, text func(string)) (Completion, error)
}

// A Request is everything that the model is given.
type Request struct {
	Messages []Message
	Tools    []Definition
	Purpose  Purpose
}

// A Purpose says why a request is made. A Model may decline any but Answering.
type Purpose uint8

// The purposes.
const (
	Answering Purpose = iota
	Guessing          // the reply may be thrown away
	Priming           // only the reading of the request matters
)

// A Role is who wrote a message.
type Role string

// The roles of the chat protocol.
const (
	System     Role = "system"
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolResult Role = "tool"
)

// A Message is one entry of a chat.
type Message struct {
	Role    Role
	Content string
	Calls   []Call // what an Assistant message called
	CallID  string // the call that a ToolResult answers
}

// A Call is the model's wish to use a tool. None of it has been checked.
type Call struct{ ID, Name, Arguments string }

// A Definition is a tool as the model sees it.
type Definition struct {
	Name, Description string
	Parameters        json.RawMessage // a JSON Schema
}

// A Completion is how a reply ended.
type Completion struct {
	Calls  []Call
	CutOff bool // the model did not get to finish
}
