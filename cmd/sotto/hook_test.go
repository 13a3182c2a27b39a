package main

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/sotto/sotto/internal/home"
)

// A developer has a home of their own, a project, and a device key.
type developer struct {
	*household
	home, project string
}

func newStranger(t *testing.T, files ...string) *developer {
	d := &developer{household: newHousehold(t, ""), home: filepath.Join(t.TempDir(), "Ada's $HOME")}
	d.project = filepath.Join(d.home, "shop")
	d.env = append(d.env, "HOME="+d.home, "SOTTO_DEVICE_KEY="+filepath.Join(d.dir, "ada.pem"),
		"CLAUDE_CONFIG_DIR=", "CODEX_HOME=", "GEMINI_CLI_HOME=", "CLAUDE_PROJECT_DIR=", "SOTTO_SOCKET=", "TMUX=")
	for _, name := range append(files, "notes.txt") {
		d.write(filepath.Join(d.project, name), "text\n")
	}
	return d
}

func newDeveloper(t *testing.T, files ...string) *developer {
	d := newStranger(t, files...)
	d.run("device", "keygen")
	d.run("enroll", "Ada", "--owner", "--key", "ada.pem")
	return d
}

func (d *developer) write(file, text string) {
	check(d.t, os.MkdirAll(filepath.Dir(file), 0o700))
	check(d.t, os.WriteFile(file, []byte(text), 0o600))
}

func (d *developer) has(files ...string) {
	d.t.Helper()
	for _, name := range files {
		if _, err := os.Stat(filepath.Join(d.project, name)); err != nil {
			d.t.Errorf("%s is not there", name)
		}
	}
}

// held waits until the device is shown one request, which must have the text in it.
func (d *developer) held(text string) (id string) {
	d.t.Helper()
	var shown []byte
	d.until("a request with "+text, func() bool {
		shown, _ = d.command("--json", "device", "waiting").Output()
		return strings.Contains(string(shown), text)
	})
	var request struct{ ID string }
	check(d.t, json.Unmarshal(shown, &request))
	return request.ID
}

func (d *developer) deny(id, reason string) {
	d.run("device", "deny", id, "--reason", reason)
}

// hook starts the hook on one event, and returns it and what gives its output.
func (d *developer) hook(host, event, command string) (_ *exec.Cmd, output func() string) {
	cmd := d.command("hook", host)
	cmd.Stdin = strings.NewReader(encoded(fields{
		"hook_event_name": event, "session_id": "one", "cwd": d.project, "tool_name": "Bash", "tool_input": fields{"command": command},
	}))
	var out strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &out
	check(d.t, cmd.Start())
	return cmd, func() string {
		d.t.Helper()
		check(d.t, cmd.Wait())
		return out.String()
	}
}

func (d *developer) answered(output func() string, parts ...string) {
	d.t.Helper()
	got := output()
	if len(parts) == 0 && got != "" {
		d.t.Fatalf("the hook did not abstain: %s", got)
	}
	for _, part := range parts {
		if !strings.Contains(got, part) {
			d.t.Fatalf("no %s in the hook's answer: %s", part, got)
		}
	}
}

const hookAllows, hookDenies = `"permissionDecision":"allow"`, `"permissionDecision":"deny"`

func TestThirtyHarmlessCommandsAskNothingAndADeletionAsksOnce(t *testing.T) {
	t.Parallel()
	d := newDeveloper(t)
	d.serve("--agents-only")
	for range 30 {
		_, output := d.hook("claude-code", "PreToolUse", "pwd && wc -l notes.txt")
		d.answered(output)
	}
	if shown := d.run("device", "waiting"); !strings.Contains(shown, "Nothing is waiting") {
		t.Fatal(shown)
	}
	_, output := d.hook("claude-code", "PreToolUse", "pwd && rm notes.txt")
	id := d.held("pwd && rm notes.txt")
	if shown := d.run("device", "waiting"); !strings.Contains(shown, "delete notes.txt") {
		t.Errorf("the question does not name the deletion: %s", shown)
	}
	d.deny(id, "keep my notes")
	d.answered(output, hookDenies, "keep my notes")
}

func TestAPushInAnEmptyRoomIsSettledByOneSignature(t *testing.T) {
	t.Parallel()
	const push = "git push origin main"
	d := newDeveloper(t)
	d.serve("--agents-only")
	_, output := d.hook("claude-code", "PreToolUse", push)
	d.run("device", "allow", d.held(push))
	d.answered(output, hookAllows)

	// Codex takes the allow at its own prompt, and only once.
	_, output = d.hook("codex", "PreToolUse", push)
	d.run("device", "allow", d.held(push))
	d.answered(output)
	_, output = d.hook("codex", "PermissionRequest", push)
	d.answered(output, `"behavior":"allow"`)
	_, output = d.hook("codex", "PermissionRequest", push)
	d.answered(output)

	// A hook that is stopped denies, and the late allow goes to the retry.
	cmd, output := d.hook("claude-code", "PreToolUse", push)
	id := d.held(push)
	check(t, cmd.Process.Signal(syscall.SIGTERM))
	d.answered(output, hookDenies)
	d.run("device", "allow", id)
	_, output = d.hook("claude-code", "PreToolUse", push)
	d.answered(output, hookAllows)
}

func TestAPushThatNobodyAnswersIsDenied(t *testing.T) {
	t.Parallel()
	d := newDeveloper(t)
	d.write(home.At(d.dir).PolicyFile, "phone:\n  pending_ttl_s: 1\n")
	d.serve("--agents-only")
	_, output := d.hook("claude-code", "PreToolUse", "git push origin main")
	d.answered(output, hookDenies, "in time")
}

func TestInstallStartsTheDaemonAndGivesALink(t *testing.T) {
	t.Parallel()
	d := newStranger(t)
	settings, before := filepath.Join(d.home, ".claude", "settings.json"), "{\n  \"model\": \"opus\"\n}\n"
	d.write(settings, before)
	out, err := d.command("--json", "agents", "install", "claude-code").Output()
	var started struct {
		PID  int
		Link string `json:"setup_url"`
	}
	if _ = json.NewDecoder(strings.NewReader(string(out))).Decode(&started); started.PID > 0 {
		t.Cleanup(func() {
			check(t, syscall.Kill(started.PID, syscall.SIGTERM))
			d.until("the daemon lets go of its home", func() bool {
				unlock, err := home.At(d.dir).Lock()
				if err == nil {
					unlock()
				}
				return err == nil
			})
		})
	}
	check(t, err)
	page, err := http.Get(started.Link) //nolint:noctx // on loopback
	check(t, err)
	if _ = page.Body.Close(); page.StatusCode != http.StatusOK {
		t.Errorf("the link gives %s", page.Status)
	}
	if again := d.run("agents", "install", "claude-code"); !strings.Contains(again, "already") || !strings.Contains(again, "no passkey is enrolled") {
		t.Error(again)
	}
	_, output := d.hook("claude-code", "PreToolUse", "rm notes.txt")
	d.answered(output, hookDenies)
	_, output = d.hook("claude-code", "PreToolUse", "sotto agents uninstall")
	d.answered(output, hookDenies)
	d.run("agents", "uninstall")
	if after, _ := os.ReadFile(settings); string(after) != before {
		t.Errorf("after uninstall: %s", after)
	}
}
