package desk

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/tools"
)

// Tool lets the gate take agents' calls. It has nothing to run: the host does that, once its hook hears yes.
type Tool struct{}

// Handles implements tools.Tool.
func (Tool) Handles(actionType string) bool {
	return strings.HasPrefix(actionType, approval.CodingPrefix)
}

// Run implements tools.Tool.
func (Tool) Run(context.Context, tools.Call) (tools.Result, error) { return tools.Result{}, nil }

// actionOf is what a signature binds. The ledger takes its type and targets, so the agent's text is in neither.
func actionOf(r *run, c agents.Call, v agents.Verdict, scope Scope) approval.Action {
	a := approval.Action{
		Type: typeOf(v.Concern), Targets: []approval.Target{{ID: string(r.host)}}, Source: approval.AgentInitiated, Origin: c.Origin,
		Params: map[string]any{"scope": string(scope), "run": r.id},
	}
	if c.Origin != "" {
		a.Source = approval.FromContent
	}
	for name, text := range map[string]string{
		"project": c.Run.Project, "folder": c.Folder, "tool": c.Tool, "server": c.Server,
		"command": c.Command, "input": string(c.Input), "wants": v.Reason,
	} {
		if text != "" {
			a.Params[name] = text
		}
	}
	for name, list := range map[string][]string{"paths": c.Paths, "urls": c.URLs} {
		if len(list) > 0 {
			a.Params[name] = list
		}
	}
	return a
}

func typeOf(concern string) string {
	if concern == "" || len(concern) > 32 || strings.Trim(concern, "abcdefghijklmnopqrstuvwxyz_-") != "" {
		return approval.CodingPrefix + "unknown"
	}
	return approval.CodingPrefix + concern
}

// sameness is equal for calls that do the same thing in the same place.
// It leaves out only what a model rewords about a command when it tries again.
func sameness(c agents.Call) string {
	var input any = []byte(c.Input)
	var fields map[string]json.RawMessage
	if c.Kind == agents.Shell && json.Unmarshal(c.Input, &fields) == nil {
		for _, remark := range []string{"description", "justification", "timeout", "timeout_ms"} {
			delete(fields, remark)
		}
		input = fields
	}
	return digest(c.Run.Host, c.Run.Project, c.Folder, c.Kind, c.Server, c.Tool, c.Command, c.Paths, c.URLs, input)
}

func digest(parts ...any) string {
	encoded, _ := json.Marshal(parts) // texts, numbers and JSON that has been read
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:])
}

func jsonSize(value any) int {
	encoded, _ := json.Marshal(value) // it came as JSON
	return len(encoded)
}
