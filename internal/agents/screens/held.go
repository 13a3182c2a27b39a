package screens

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/desk"
)

// Held is a held call as a screen is told of it. One that the screen may not show has no Call.
type Held struct {
	ID      string    `json:"id"`
	Expires time.Time `json:"expires"`
	Call    *Call     `json:"call,omitempty"`
}

// A Call is all that a signature would cover.
type Call struct {
	Agent   string   `json:"agent"`
	Reason  string   `json:"reason"`
	Origin  string   `json:"origin,omitempty"`
	Project string   `json:"project"`
	Folder  string   `json:"folder"`
	Tool    string   `json:"tool"`
	Server  string   `json:"server,omitempty"`
	Command string   `json:"command,omitempty"`
	Input   string   `json:"input,omitempty"` // as text, since a page would round its large numbers
	Paths   []string `json:"paths,omitempty"`
	URLs    []string `json:"urls,omitempty"`
}

// Whole shows a held call with nothing left out.
func Whole(h desk.Held) Held {
	c := h.Call
	return Held{h.Request.ID, h.Request.Expires, &Call{
		Agent: h.Run.Name, Reason: h.Verdict.Reason, Origin: c.Origin, Project: c.Run.Project, Folder: c.Folder,
		Tool: c.Tool, Server: c.Server, Command: c.Command, Input: inputOf(c), Paths: c.Paths, URLs: c.URLs,
	}}
}

// Text is every word of the call, for the privacy check.
func (c *Call) Text() string {
	words := []string{c.Agent, c.Reason, c.Origin, c.Project, c.Folder, c.Tool, c.Server, c.Command, c.Input}
	return strings.Join(append(append(words, c.Paths...), c.URLs...), "\n")
}

// inputOf indents the tool's input, less the field that only repeats the command.
func inputOf(c agents.Call) string {
	var text bytes.Buffer
	var fields map[string]json.RawMessage
	if c.Command == "" || json.Unmarshal(c.Input, &fields) != nil {
		if json.Indent(&text, c.Input, "", "  ") != nil {
			return string(c.Input)
		}
		return text.String()
	}
	maps.DeleteFunc(fields, func(name string, value json.RawMessage) bool {
		var command string
		return name == "command" && json.Unmarshal(value, &command) == nil && command == c.Command
	})
	if len(fields) == 0 {
		return ""
	}
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(fields) // it came as JSON
	return strings.TrimSpace(text.String())
}
