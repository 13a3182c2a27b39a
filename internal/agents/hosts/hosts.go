// Package hosts speaks the hook protocols of Claude Code, Codex and Gemini CLI:
// it reads what a host sends, and words the answer as that host requires.
package hosts

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/sotto/sotto/internal/agents"
)

// All returns the hosts that have hooks.
func All() []agents.Host { return []agents.Host{agents.ClaudeCode, agents.Codex, agents.Gemini} }

// A Moment is when a hook is run. Input that does not say is taken as BeforeTool, where silence would do harm.
type Moment uint8

// The moments.
const (
	BeforeTool   Moment = iota
	BeforePrompt        // the host is about to ask its own question about a tool
	Otherwise           // nothing is to be decided, and a refusal could keep the agent running
)

// An Event is one input to a hook.
type Event struct {
	Moment Moment
	Run    agents.Run
	Folder string
	Calls  []agents.Call // what the tool does: a patch can both write and delete

	What agents.Happening // the news, if any; for a tool, once it proceeds
	Text string
}

type payload struct {
	Event   string         `json:"hook_event_name"`
	Session string         `json:"session_id"`
	Folder  string         `json:"cwd"`
	Tool    string         `json:"tool_name"`
	Input   jsontext.Value `json:"tool_input"`
	MCP     struct {
		Server string `json:"server_name"`
		Tool   string `json:"tool_name"`
	} `json:"mcp_context"`

	Source       string `json:"source"`
	Notification string `json:"notification_type"`
	Message      string `json:"message"`
	LastMessage  string `json:"last_assistant_message"`
	Response     string `json:"prompt_response"`
}

// Parse reads a hook's input. The Event's Moment is set even with an error, which never quotes the input.
func Parse(host agents.Host, input []byte) (Event, error) {
	e := Event{Moment: MomentOf(input)}
	if err := checkShape(input); err != nil {
		return e, err
	}
	var p payload
	if json.Unmarshal(input, &p) != nil {
		return e, errors.New("a field has the wrong type")
	}
	if p.Session == "" || !filepath.IsAbs(p.Folder) {
		return e, errors.New("it names no session or no working folder")
	}
	e.Run, e.Folder = agents.Run{Host: host, ID: p.Session}, filepath.Clean(p.Folder)
	if e.Moment == Otherwise {
		e.What, e.Text = p.news()
		return e, nil
	}
	if known := p.Event == toolEvent(host) || p.Event == promptEvent && host != agents.Gemini; !known {
		return e, errors.New("it is no event of this host")
	}
	if p.Tool == "" || p.Input.Kind() != '{' {
		return e, errors.New("it names no tool, or the tool's input is no object")
	}
	var err error
	if e.Calls, err = callsOf(host, p, e.Folder); asksItsUser(p.Tool) {
		e.What = agents.Asking
	}
	return e, err
}

const promptEvent = "PermissionRequest"

func toolEvent(host agents.Host) string {
	if host == agents.Gemini {
		return "BeforeTool"
	}
	return "PreToolUse"
}

func momentNamed(event string) Moment {
	switch event {
	case promptEvent:
		return BeforePrompt
	case "SessionStart", "SessionEnd", "UserPromptSubmit", "Stop", "StopFailure", "Interrupt", "Notification",
		"PostToolUse", "PostToolUseFailure", "SubagentStart", "SubagentStop", "PreCompact", "PostCompact",
		"BeforeAgent", "AfterAgent", "AfterTool", "BeforeModel", "AfterModel", "BeforeToolSelection", "PreCompress":
		return Otherwise
	}
	return BeforeTool
}

func (p payload) news() (what agents.Happening, text string) {
	switch p.Event {
	case "SessionStart":
		if p.Source != "compact" { // which happens in the middle of a run
			return agents.Started, ""
		}
	case "UserPromptSubmit", "BeforeAgent", "PostToolUse", "PostToolUseFailure", "AfterTool":
		return agents.Working, ""
	case "Notification":
		switch p.Notification {
		case "permission_prompt", "elicitation_dialog", "ToolPermission":
			return agents.Asking, p.Message
		}
	case "Stop", "StopFailure", "AfterAgent":
		return agents.Finished, cmp.Or(p.LastMessage, p.Response)
	case "SessionEnd":
		return agents.Ended, ""
	}
	return "", ""
}
