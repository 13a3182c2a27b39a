package dictation

import (
	"path/filepath"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/commands"
)

// Agents is a desk as the rooms see it.
type Agents struct{ Desk *desk.Desk }

var spokenHosts = map[agents.Host]string{agents.ClaudeCode: "claude", agents.Codex: "codex", agents.Gemini: "gemini"}

// Running lists the runs that have not ended.
func (a Agents) Running() (running []commands.Agent) {
	for _, r := range a.Desk.Runs() {
		if r.State != desk.Gone {
			running = append(running, commands.Agent{ID: r.ID, Name: r.Name, Host: spokenHosts[r.Host], Project: filepath.Base(r.Project)})
		}
	}
	return running
}

// Held lists the requests of the calls that wait.
func (a Agents) Held() (requests []string) {
	for _, h := range a.Desk.Held() {
		requests = append(requests, h.Request.ID)
	}
	return requests
}

// Deny refuses held calls.
func (a Agents) Deny(requests []string, reason string) {
	for _, id := range requests {
		_ = a.Desk.Deny(id, reason) // it fails only for one that no longer waits
	}
}

// Pause pauses runs.
func (a Agents) Pause(runs []commands.Agent) {
	for _, r := range runs {
		_ = a.Desk.Pause(r.ID) // it fails only for one that is forgotten
	}
}
