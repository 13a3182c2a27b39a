package conversation

import (
	"cmp"
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/prose"
)

const (
	maxHistoryBytes = 12 << 10
	maxResultBytes  = 4 << 10
	minResultBytes  = 512 // what is left of a result when the context overflows
)

// An exchange is one turn of the person's and all that came of it. History is trimmed by whole exchanges,
// so no result loses its call.
type exchange struct {
	text       string
	askedToAct bool
	rounds     [][]*callRecord
	requests   int
	changing   bool // a change has been proposed
	reply      []byte
	corrected  bool // reply is what was really said, and a stream under way must not add to it
}

type callRecord struct {
	Call
	hash   approval.Hash
	result string
	origin string // set when the result is outside text

	ofDevices bool
}

type history []*exchange

func (e *exchange) calls() []*callRecord { return slices.Concat(e.rounds...) }

func (e *exchange) size() int {
	size := len(e.text) + len(e.reply) + 32 // the framing makes empty exchanges count too
	for _, call := range e.calls() {
		size += len(call.Name) + len(call.Arguments) + len(call.result)
	}
	return size
}

// trimmed drops the oldest exchanges, half the budget at a time: each trim costs the server its cached prefix.
func (h history) trimmed() history {
	size := 0
	for _, e := range h {
		size += e.size()
	}
	if size <= maxHistoryBytes {
		return h
	}
	for len(h) > 1 && size > maxHistoryBytes/2 {
		size, h = size-h[0].size(), h[1:]
	}
	return slices.Clone(h)
}

// halved drops the older half of the earlier exchanges or, once there are none, the second half of each long result.
func (h history) halved() (_ history, shrunk bool) {
	if len(h) > 1 {
		return slices.Clone(h[len(h)/2:]), true
	}
	for _, call := range h[0].calls() {
		if half := len(call.result) / 2; half >= minResultBytes {
			call.result, shrunk = prose.Clip(call.result, half, cutShort), true
		}
	}
	return h, shrunk
}

// messages ends where the model is to go on. Roles alternate and every call has a result, as chat templates demand.
func (h history) messages(prompt string) []Message {
	messages := []Message{{Role: System, Content: prompt}}
	for i, e := range h {
		messages = append(messages, Message{Role: User, Content: e.text})
		for _, round := range e.rounds {
			called := Message{Role: Assistant}
			var results []Message
			for _, call := range round {
				called.Calls = append(called.Calls, call.Call)
				results = append(results, Message{Role: ToolResult, CallID: call.ID, Content: cmp.Or(call.result, "This has not been done.")})
			}
			messages = append(append(messages, called), results...)
		}
		if i < len(h)-1 {
			messages = append(messages, Message{Role: Assistant, Content: cmp.Or(string(e.reply), "...")})
		}
	}
	return messages
}

func (h history) find(callID string) (*exchange, *callRecord) {
	for _, e := range h {
		for _, call := range e.calls() {
			if call.ID == callID {
				return e, call
			}
		}
	}
	return nil, nil
}

// cutShort tells the model that a text went on.
const cutShort = " [cut short]"
