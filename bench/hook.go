package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/agents"
)

const (
	hooksPerRound = 10
	hookTarget    = 10 * time.Millisecond
)

func benchHook(results *table) error {
	sotto := install()
	sotto.timeHooks(results, "down")
	defer sotto.serve("--agents-only").stop()
	sotto.timeHooks(results, "up")
	return nil
}

// timeHooks uses one host's payload: the others differ only in the names of their fields.
func (in installation) timeHooks(results *table, daemon string) {
	for _, command := range []string{"git status", longCommand()} {
		payload := must(json.Marshal(map[string]any{
			"session_id": "bench", "cwd": in.project, "hook_event_name": "PreToolUse",
			"tool_name": "Bash", "tool_input": map[string]string{"command": command},
		}))
		times := must(medians(inGo(slices.Repeat([][]byte{payload}, hooksPerRound), in.abstains)))
		results.under(fmt.Sprintf("A hook, %d bytes, daemon %s", len(command), daemon), times[0], hookTarget)
	}
}

// longCommand has 200 commands, each with a path of its own to resolve.
func longCommand() string {
	steps := make([]string, 100)
	for i := range steps {
		steps[i] = fmt.Sprintf("grep -n order src/part%d/cart.go | head -20 > found%d.txt", i, i)
	}
	return strings.Join(steps, " && ")
}

// abstains runs the hook as a host does. A refusal is an error, since it might be quicker than a pass.
func (in installation) abstains(payload []byte) error {
	out, err := in.output(payload, "hook", string(agents.ClaudeCode))
	if answer := string(bytes.TrimSpace(out)); answer != "" && answer != "{}" {
		return fmt.Errorf("the hook did not abstain: %s", answer)
	}
	return err
}
