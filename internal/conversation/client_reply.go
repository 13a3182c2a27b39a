package conversation

import (
	"strings"

	"github.com/sashabaranov/go-openai"
)

// A streamedReply joins the pieces of a stream. Thought text is counted and dropped.
type streamedReply struct {
	calls   []*streamedCall
	byIndex map[int]*streamedCall
	finish  openai.FinishReason
	size    int
}

type streamedCall struct {
	id, name  string
	arguments strings.Builder
}

func (r *streamedReply) add(chunk openai.ChatCompletionStreamResponse) (words string) {
	if len(chunk.Choices) == 0 {
		return ""
	}
	choice := chunk.Choices[0]
	if choice.FinishReason != "" {
		r.finish = choice.FinishReason
	}
	r.size += len(choice.Delta.Content) + len(choice.Delta.ReasoningContent)
	for _, piece := range choice.Delta.ToolCalls {
		r.size += len(piece.Function.Name) + len(piece.Function.Arguments)
		call := r.callFor(piece)
		if piece.Function.Name != "" {
			call.name = piece.Function.Name
		}
		call.arguments.WriteString(piece.Function.Arguments)
	}
	if len(r.calls) > 0 {
		return ""
	}
	return choice.Delta.Content
}

// callFor finds a piece's call by index. A new id starts a new call, since some servers number every call 0.
func (r *streamedReply) callFor(piece openai.ToolCall) *streamedCall {
	index := 0
	if piece.Index != nil {
		index = *piece.Index
	}
	call := r.byIndex[index]
	if call == nil || piece.ID != "" && piece.ID != call.id {
		if r.byIndex == nil {
			r.byIndex = map[int]*streamedCall{}
		}
		call = &streamedCall{id: piece.ID}
		r.calls, r.byIndex[index] = append(r.calls, call), call
	}
	return call
}

func (r *streamedReply) completion() Completion {
	done := Completion{CutOff: r.finish != openai.FinishReasonStop && r.finish != openai.FinishReasonToolCalls}
	for _, call := range r.calls {
		done.Calls = append(done.Calls, Call{ID: call.id, Name: call.name, Arguments: call.arguments.String()})
	}
	return done
}
