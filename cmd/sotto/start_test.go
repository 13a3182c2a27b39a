package main

import (
	"fmt"
	"strings"
	"testing"
)

// Allocation stands in for time, which a busy machine would distort.
func TestLittleIsDoneBeforeACommandStarts(t *testing.T) {
	for _, c := range []struct {
		args   []string
		budget int
	}{
		{[]string{"hook", "claude-code"}, 1200 << 10},
		{[]string{"--help"}, 2600 << 10}, // well short of the heap at which the first collection starts
	} {
		h := newHousehold(t, "", "GODEBUG=inittrace=1")
		cmd, trace := h.command(c.args...), &strings.Builder{}
		cmd.Stdin, cmd.Stderr = strings.NewReader(fmt.Sprintf(
			`{"session_id":"s","cwd":%q,"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"ls"}}`, t.TempDir())), trace
		check(t, cmd.Run())
		total, large := 0, []string{}
		for line := range strings.Lines(trace.String()) {
			var name string
			var at, clock float64
			var size int
			if _, err := fmt.Sscanf(line, "init %s @%f ms, %f ms clock, %d bytes", &name, &at, &clock, &size); err != nil {
				continue
			}
			if total += size; size > 20<<10 {
				large = append(large, line)
			}
		}
		t.Logf("sotto %s: %d bytes", c.args[0], total)
		if total == 0 || total > c.budget {
			t.Errorf("sotto %s allocates %d bytes at init, and may %d. Put work off with sync.OnceValue:\n%s", c.args[0], total, c.budget, strings.Join(large, ""))
		}
	}
}

func TestServingAgentsAloneUsesNoModelAndMissesNone(t *testing.T) {
	h := newHousehold(t, "rooms:\n  - {name: study, microphone: unplugged}\n", "SOTTO_MODELS="+t.TempDir())
	h.serve("--agents-only")
	status := h.run("--json", "status")
	if !strings.Contains(status, `"agents_only":true`) || !strings.Contains(status, `"off":[]`) {
		t.Errorf("status: %s", status)
	}
	if !strings.Contains(h.log.String(), "setup_url:http://localhost") {
		t.Errorf("no set-up link in:\n%s", &h.log)
	}
	if out, err := h.command("serve", "--agents-only", "--fetch").CombinedOutput(); err == nil || !strings.Contains(string(out), "together") {
		t.Errorf("with --fetch: %v, %s", err, out)
	}
}
