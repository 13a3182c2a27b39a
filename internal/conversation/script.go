package conversation

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A ScriptedReply is one answer of a Script.
type ScriptedReply struct {
	When  string         `yaml:"when"` // used only if the last message holds this text, in any case
	Say   string         `yaml:"say"`
	Calls []ScriptedCall `yaml:"calls"`
}

// A ScriptedCall is a tool call in a ScriptedReply.
type ScriptedCall struct {
	Name string         `yaml:"name"`
	Args map[string]any `yaml:"args"`
}

// A Script is a Model for scenes and tests. Each request uses up the first reply that fits.
type Script struct {
	mu       sync.Mutex
	replies  []ScriptedReply
	requests []Request
}

// NewScript returns a Script that is unavailable once no reply fits.
func NewScript(replies []ScriptedReply) *Script { return &Script{replies: slices.Clone(replies)} }

// Requests returns everything that the script has been given.
func (s *Script) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Stream implements Model, word by word.
func (s *Script) Stream(ctx context.Context, request Request, text func(string)) (Completion, error) {
	if request.Purpose != Answering {
		return Completion{}, ErrDeclined // it would use up a reply
	}
	reply, ok := s.take(request)
	if !ok {
		return Completion{}, fmt.Errorf("%w: the script has no reply for this", ErrUnavailable)
	}
	for word := range strings.SplitAfterSeq(reply.Say, " ") {
		if ctx.Err() != nil {
			return Completion{}, context.Cause(ctx)
		}
		text(word)
	}
	var done Completion
	for _, call := range reply.Calls {
		arguments, err := json.Marshal(call.Args)
		if err != nil {
			return Completion{}, fmt.Errorf("scripted call of %s: %w", call.Name, err)
		}
		done.Calls = append(done.Calls, Call{Name: call.Name, Arguments: string(arguments)})
	}
	return done, nil
}

func (s *Script) take(request Request) (ScriptedReply, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	var last string
	if n := len(request.Messages); n > 0 {
		last = strings.ToLower(request.Messages[n-1].Content)
	}
	for i, reply := range s.replies {
		if strings.Contains(last, strings.ToLower(reply.When)) {
			s.replies = slices.Delete(s.replies, i, i+1)
			return reply, true
		}
	}
	return ScriptedReply{}, false
}
