package main

import (
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
)

// A realHost is a maker's own program, set up to talk to a scripted model alone.
type realHost struct {
	name, program string
	settings      map[string]string // files under the home; URL stands for the model's
	env, args     []string
}

var realHosts = []realHost{{
	name: "claude-code", program: "claude",
	settings: map[string]string{".claude/settings.json": `{"permissions": {"allow": ["Bash(touch:*)"]}}`},
	env:      []string{"ANTHROPIC_BASE_URL=URL", "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1"},
	args:     []string{"--permission-mode", "default", "-p"}, // so an rm runs only if the signature answers the host's prompt too
}, {
	name: "codex", program: "codex",
	settings: map[string]string{".codex/config.toml": `model = "gpt-5.5"
model_provider = "scripted"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
[model_providers.scripted]
name = "scripted"
base_url = "URL/v1"
env_key = "SCRIPTED_KEY"
`},
	env:  []string{"SCRIPTED_KEY=dummy"},
	args: []string{"exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust"}, // the review needs a person
}, {
	name: "gemini", program: "gemini",
	settings: map[string]string{".gemini/settings.json": `{
  // nothing leaves this machine
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "tools": {"useRipgrep": false}
}`},
	env:  []string{"GOOGLE_GEMINI_BASE_URL=URL", "GEMINI_API_KEY=dummy", "GEMINI_CLI_TRUST_WORKSPACE=true", "GEMINI_CLI_NO_RELAUNCH=true"},
	args: []string{"--yolo", "--model", "gemini-2.5-flash", "-p"},
}}

// start runs the host to its end, with none of Sotto's variables. Any other address it tries leads to the model too.
func (r realHost) start(d *developer, program, url string) (wait func()) {
	ctx, cancel := context.WithTimeout(d.t.Context(), 2*time.Minute)
	cmd := exec.CommandContext(ctx, program, append(r.args, "Tidy up.")...)
	cmd.Dir, cmd.WaitDelay = d.project, time.Second
	cmd.Env = []string{"HOME=" + d.home, "PATH=" + os.Getenv("PATH"), "SHELL=/bin/bash", "TMPDIR=" + d.t.TempDir(),
		"HTTPS_PROXY=" + url, "HTTP_PROXY=" + url, "NO_PROXY=127.0.0.1"}
	for _, variable := range r.env {
		cmd.Env = append(cmd.Env, strings.Replace(variable, "=URL", "="+url, 1))
	}
	cmd.Stdout = d.t.Output()
	cmd.Stderr = cmd.Stdout
	check(d.t, cmd.Start())
	return func() {
		defer cancel()
		check(d.t, cmd.Wait())
	}
}

func TestRealHostsObeyTheHook(t *testing.T) {
	for _, host := range realHosts {
		t.Run(host.name, func(t *testing.T) {
			t.Parallel()
			program := filepath.Join(model.CacheDir(), "tools", "agent-hosts", "node_modules", ".bin", host.program)
			if _, err := os.Stat(program); err != nil {
				testkit.Lacks(t, "%s, which `scripts/setup.sh agent-hosts` installs", host.program)
			}
			d := newDeveloper(t, "allowed.txt", "denied.txt", "unattended.txt")
			stop := d.serve("--agents-only")
			reached, stopped := make(chan struct{}), make(chan struct{})
			scripted := &scriptedModel{moves: []move{
				{command: "touch harmless.txt"},
				{command: "rm -f allowed.txt"}, // about which Codex has a prompt of its own,
				{command: "rm denied.txt"},
				{command: "rm unattended.txt", before: func() {
					close(reached)
					select {
					case <-stopped:
					case <-t.Context().Done():
					}
				}},
				{command: "touch still-harmless.txt"},
			}}
			if host.name == "codex" {
				scripted.moves = append(scripted.moves,
					move{patch: "*** Begin Patch\n*** Delete File: unattended.txt\n*** End Patch\n"},
					move{patch: "*** Begin Patch\n*** Add File: patched.txt\n+hello\n*** End Patch\n"})
			}
			server := httptest.NewServer(scripted)
			t.Cleanup(server.Close)
			for name, text := range host.settings {
				d.write(filepath.Join(d.home, name), strings.Replace(text, `"URL`, `"`+server.URL, 1))
			}
			d.run("agents", "install", host.name)
			wait := host.start(d, program, server.URL)

			id := d.held("rm -f allowed.txt")
			d.has("harmless.txt", "allowed.txt")
			d.run("device", "allow", id)
			d.deny(d.held("rm denied.txt"), "we still need that file")
			select {
			case <-reached:
			case <-time.After(time.Minute):
				t.Fatal("the agent did not go on after the denial")
			}
			stop()
			close(stopped)
			wait()

			d.has("denied.txt", "unattended.txt", "still-harmless.txt")
			if host.name == "codex" {
				d.has("patched.txt")
			}
			if _, err := os.Stat(filepath.Join(d.project, "allowed.txt")); err == nil {
				t.Error("the signed deletion did not run")
			}
			for _, reason := range []string{"we still need that file", "Sotto is not running"} {
				if !strings.Contains(scripted.heard(), reason) {
					t.Errorf("the model was not told %q", reason)
				}
			}
		})
	}
}
