package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// A move is one use of a tool by the scripted model.
type move struct {
	command string // for the shell
	patch   string // or for Codex's apply_patch
	before  func() // runs once the result of the move before is in
}

// scriptedModel speaks just enough of each maker's streaming API to make its moves in order, and then to stop.
type scriptedModel struct {
	mu    sync.Mutex
	moves []move
	made  int
	last  string // the latest request of the conversation, with every result so far
}

const lastWords = "All finished."

func (m *scriptedModel) heard() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.last
}

// next gives a move only to a request that offers the shell: hosts also ask for titles and the like.
func (m *scriptedModel) next(request, shell string) (next move, id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !strings.Contains(request, `"name":"`+shell+`"`) {
		return move{}, ""
	}
	if m.last = request; m.made == len(m.moves) {
		return move{}, ""
	}
	next, m.made = m.moves[m.made], m.made+1
	if next.before != nil {
		next.before()
	}
	return next, fmt.Sprint("call_", m.made)
}

func encoded(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var events []fields
	switch {
	case r.Method != http.MethodPost || r.URL.IsAbs():
	case strings.HasSuffix(r.URL.Path, "/messages"):
		events = messagesStream(m.next(string(body), "Bash"))
	case strings.HasSuffix(r.URL.Path, "/responses"):
		events = responsesStream(m.next(string(body), "exec_command"))
	case strings.HasSuffix(r.URL.Path, ":streamGenerateContent"):
		events = geminiStream(m.next(string(body), "run_shell_command"))
	}
	if events == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, ok := event["type"]; ok {
			_, _ = fmt.Fprintf(w, "event: %s\n", name)
		}
		_, _ = fmt.Fprintf(w, "data: %s\n\n", encoded(event))
	}
}

func messagesStream(next move, id string) []fields {
	block, delta, stop := fields{"type": "text", "text": ""}, fields{"type": "text_delta", "text": lastWords}, "end_turn"
	if id != "" {
		block, stop = fields{"type": "tool_use", "id": id, "name": "Bash", "input": fields{}}, "tool_use"
		delta = fields{"type": "input_json_delta", "partial_json": encoded(fields{"command": next.command})}
	}
	usage := fields{"input_tokens": 1, "output_tokens": 1}
	return []fields{
		{"type": "message_start", "message": fields{"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []any{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": fields{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

func responsesStream(next move, id string) []fields {
	item := fields{"type": "message", "role": "assistant", "content": []fields{{"type": "output_text", "text": lastWords}}}
	if next.patch != "" {
		item = fields{"type": "custom_tool_call", "call_id": id, "name": "apply_patch", "input": next.patch}
	} else if id != "" {
		item = fields{"type": "function_call", "call_id": id, "name": "exec_command", "arguments": encoded(fields{"cmd": next.command})}
	}
	return []fields{
		{"type": "response.created", "response": fields{"id": "resp_" + id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": fields{"id": "resp_" + id}},
	}
}

func geminiStream(next move, id string) []fields {
	part := fields{"text": lastWords}
	if id != "" {
		part = fields{"functionCall": fields{"id": id, "name": "run_shell_command", "args": fields{"command": next.command}}}
	}
	return []fields{{"candidates": []fields{{"content": fields{"role": "model", "parts": []fields{part}}, "finishReason": "STOP"}}}}
}
