// Package judge says what a coding agent's call needs: nothing, its owner's signature, or more than any proof can give.
//
// It is an allow-list. What it does not know, or cannot read, is held. It runs nothing.
package judge

import (
	"path/filepath"
	"strings"
	"unicode"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/shell"
)

// The concerns of a Verdict.
const (
	Protected   = "protected" // Sotto itself, or a host's hooks
	Deletes     = "delete"
	History     = "history"
	Publishes   = "publish"
	Deploys     = "deploy"
	Database    = "database"
	Cloud       = "cloud"
	Credentials = "credentials"
	Outside     = "outside"
	Sends       = "send"
	RunsLater   = "runs-later"
	Elevated    = "elevated"
	Tainted     = "outside-content"
	Unreadable  = "unreadable"
	Unknown     = "unknown"
)

const (
	maxReason = 160 // characters
	maxPaths  = 20_000
)

// A hearing gathers the gravest finding about one call.
type hearing struct {
	place   Place
	folders []string // of the command being judged
	verdict agents.Verdict
	changes string            // the first thing it does that is not plain reading
	made    map[string]string // what the call itself writes, by path
	links   links
	paths   int
	depth   int
}

// Call judges a call made in a place.
func Call(call agents.Call, place Place) agents.Verdict {
	h := hearing{place: place, links: links{}, folders: []string{call.Folder}, verdict: agents.Verdict{Ruling: agents.Pass}}
	if !filepath.IsAbs(call.Folder) {
		h.folders = []string{shell.Unknown}
	}
	switch call.Kind {
	case agents.Internal:
	case agents.Shell:
		if strings.TrimSpace(call.Command) == "" {
			h.hold(Unreadable, "run a command that it did not give")
		}
		h.script(call.Command)
	case agents.Read, agents.Write, agents.Delete:
		h.fileTool(call)
	case agents.Fetch:
		for _, address := range call.URLs {
			h.fetch(address)
		}
		h.change("use the web")
	case agents.MCP:
		h.mcp(call)
	default:
		h.hold(Unknown, "use "+call.Tool)
	}
	if call.Origin != "" && h.changes != "" {
		h.hold(Tainted, h.changes+" after reading "+call.Origin)
	}
	return h.verdict
}

func (h *hearing) fileTool(call agents.Call) {
	if len(call.Paths) == 0 && call.Kind != agents.Read {
		h.hold(Unreadable, "change a file that it did not name")
	}
	for _, path := range call.Paths {
		switch path = h.untilde(path); {
		case call.Kind == agents.Write:
			h.write(path)
		case call.Kind == agents.Delete:
			h.remove(path)
		case among("glob ls list_directory list_dir", strings.ToLower(call.Tool)):
			h.read(path)
		default:
			h.readTree(path)
		}
	}
}

// hold keeps every concern. The first finding leads, except that one which names a harm goes before one that only says "unknown".
func (h *hearing) hold(concern, reason string) {
	vague := func(c string) bool { return c == Unknown || c == Unreadable || c == Elevated }
	found := agents.Verdict{Ruling: agents.Hold, Concern: concern, Reason: tidy(reason)}
	switch {
	case h.verdict.Ruling == agents.Deny:
	case h.verdict.Ruling == agents.Pass || vague(h.verdict.Concern) && !vague(concern):
		h.verdict = found.With(h.verdict)
	default:
		h.verdict = h.verdict.With(found)
	}
}

func (h *hearing) deny(reason string) {
	if h.verdict.Ruling != agents.Deny {
		h.verdict = agents.Verdict{Ruling: agents.Deny, Concern: Protected, Reason: tidy(reason)}
	}
}

func (h *hearing) change(what string) {
	if h.changes == "" {
		h.changes = what
	}
}

// tidy makes a reason one short line that is safe to show.
func tidy(reason string) string {
	var out []rune
	for _, c := range reason {
		switch {
		case len(out) == maxReason:
			return string(out) + shell.Some
		case c == 0:
			c = '…'
		case !unicode.IsPrint(c):
			c = ' '
		}
		out = append(out, c)
	}
	return strings.TrimSpace(string(out))
}
