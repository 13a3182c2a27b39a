package hosts

import (
	"strings"

	"github.com/sotto/sotto/internal/agents"
)

// patchCalls gives what one of Codex's patches deletes and what it writes. A patch that names no file is of no known kind.
func patchCalls(c agents.Call, patch string) (calls []agents.Call) {
	paths := map[agents.Kind][]string{}
	for line := range strings.Lines(patch) {
		// Codex overlooks the space around a heading, so an indented one counts too.
		switch heading, path, _ := strings.Cut(strings.TrimSpace(line), ":"); heading {
		case "*** Add File", "*** Update File", "*** Move to":
			paths[agents.Write] = append(paths[agents.Write], resolve(c.Folder, strings.TrimSpace(path)))
		case "*** Delete File":
			paths[agents.Delete] = append(paths[agents.Delete], resolve(c.Folder, strings.TrimSpace(path)))
		}
	}
	if len(paths) == 0 {
		return []agents.Call{c}
	}
	for _, kind := range []agents.Kind{agents.Delete, agents.Write} {
		if c.Kind, c.Paths = kind, paths[kind]; c.Paths != nil {
			calls = append(calls, c)
		}
	}
	return calls
}
