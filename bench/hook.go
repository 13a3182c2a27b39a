package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/agents"
)

const (
	hooksPerRound = 20
	hookTarget    = 10 * time.Millisecond
)

// shellCalls says how each host announces a shell command.
var shellCalls = []struct {
	host        agents.Host
	event, tool string
}{
	{agents.ClaudeCode, "PreToolUse", "Bash"},
	{agents.Codex, "PreToolUse", "Bash"},
	{agents.Gemini, "BeforeTool", "run_shell_command"},
}

// An installation is the program as `make` builds it, with a home and a project of its own.
type installation struct{ program, home, project string }

func benchHook(results *table) (err error) {
	dir, err := os.MkdirTemp("", "sotto-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	sotto, err := install(dir)
	if err != nil {
		return err
	}
	if err := sotto.timeHooks(results, "down"); err != nil {
		return err
	}
	stop, err := sotto.serve()
	if err != nil {
		return err
	}
	return errors.Join(sotto.timeHooks(results, "up"), stop())
}

func install(dir string) (installation, error) {
	in := installation{filepath.Join(dir, "sotto"), filepath.Join(dir, "home"), filepath.Join(dir, "shop")}
	if out, err := exec.Command("go", "build", "-o", in.program, "./cmd/sotto").CombinedOutput(); err != nil {
		return in, fmt.Errorf("%w: %s", err, out)
	}
	return in, errors.Join(
		os.MkdirAll(filepath.Join(in.project, ".git"), 0o700),
		os.Mkdir(in.home, 0o700),
		os.WriteFile(filepath.Join(in.home, "config.yaml"), []byte("listen: 127.0.0.1:0\n"), 0o600),
	)
}

func (in installation) command(args ...string) *exec.Cmd {
	cmd := exec.Command(in.program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = in.project, append(os.Environ(), "SOTTO_HOME="+in.home), os.Stderr
	return cmd
}

// serve returns once the daemon is ready.
func (in installation) serve() (stop func() error, err error) {
	cmd := in.command("--json", "serve", "--agents-only", "--exit-with-stdin")
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	stop = func() error { return errors.Join(stdin.Close(), cmd.Wait()) }
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if strings.Contains(lines.Text(), `"event":"ready"`) {
			go func() { _, _ = io.Copy(io.Discard, stdout) }()
			return stop, nil
		}
	}
	return nil, errors.Join(errors.New("the daemon did not start"), stop())
}

func (in installation) timeHooks(results *table, daemon string) error {
	for _, call := range shellCalls {
		for _, command := range []string{"git status", longCommand()} {
			payload, err := json.Marshal(map[string]any{
				"session_id": "bench", "cwd": in.project, "hook_event_name": call.event,
				"tool_name": call.tool, "tool_input": map[string]string{"command": command},
			})
			if err != nil {
				return err
			}
			payloads := slices.Repeat([][]byte{payload}, hooksPerRound)
			times, err := medians(inGo(payloads, func(payload []byte) error { return in.abstains(call.host, payload) }))
			if err != nil {
				return err
			}
			results.under(fmt.Sprintf("A %s hook, %d bytes, daemon %s", call.host, len(command), daemon), times[0], hookTarget)
		}
	}
	return nil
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
func (in installation) abstains(host agents.Host, payload []byte) error {
	cmd := in.command("hook", string(host))
	cmd.Stdin = bytes.NewReader(payload)
	out, err := cmd.Output()
	if answer := string(bytes.TrimSpace(out)); answer != "" && answer != "{}" {
		return fmt.Errorf("the %s hook did not abstain: %s", host, answer)
	}
	return err
}
