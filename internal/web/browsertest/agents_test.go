package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/sotto/sotto/internal/testkit/ntfytest"
)

// wants runs the hook as Claude Code would, and returns what waits for its answer.
func (d *daemon) wants(project, command string) (answer func() string) {
	d.t.Helper()
	call, err := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse", "session_id": "first", "cwd": project,
		"tool_name": "Bash", "tool_input": map[string]string{"command": command},
	})
	check(d.t, err)
	var out strings.Builder
	hook := d.command("hook", "claude-code")
	hook.Stdin, hook.Stdout, hook.Stderr = strings.NewReader(string(call)), &out, &out
	check(d.t, hook.Start())
	d.t.Cleanup(func() { _ = hook.Process.Kill() })
	return func() string {
		defer time.AfterFunc(patience, func() { _ = hook.Process.Kill() }).Stop()
		_ = hook.Wait() // a denial may be an exit status too
		return out.String()
	}
}

func TestAgentsOnly(t *testing.T) {
	d, s := startDaemon(t, "--agents-only"), openScreen(t, "laptop", desktop)
	project := filepath.Join(t.TempDir(), "shop")
	check(t, os.MkdirAll(filepath.Join(project, ".git"), 0o700))
	told := func(answer func() string, words ...string) {
		t.Helper()
		got := answer()
		for _, word := range words {
			if !strings.Contains(got, word) {
				t.Fatalf("the agent was told %q, without %s", got, word)
			}
		}
		s.hides("Held for")
	}
	const push, allowed, denied = "git push --force origin main", `"allow"`, `"deny"`
	answers := func(label, want string) {
		t.Helper()
		answer := d.wants(project, push)
		s.click(label)
		told(answer, want)
	}

	s.open(d.setupURL)
	s.fill("Your name", "Ada")
	s.click("Create a passkey")
	s.shows("Nothing is waiting", "sotto agents install")
	s.cookiesAreWorthless(d)

	answer := d.wants(project, push)
	s.shows(push, project, "Claude")
	s.until("named its tab for the held call", func() bool { return run(s, chromedp.Title()) == "● An agent is waiting · Sotto" })
	s.inspect("agents-held")
	s.click("Allow once")
	told(answer, allowed)

	answers("Always in this project", allowed)
	told(d.wants(project, push), allowed)
	s.shows("Standing allows", "2 uses")
	s.inspect("agents-lists")
	s.click("Revoke")
	s.hides("Standing allows")
	answers("Deny", denied)

	answer = d.wants(project, "rm '<img src=x onerror=alert(1)>\u202etxt' "+strings.Repeat("long", 200)+"-end")
	s.shows("<img src=x onerror=alert(1)>U+202Etxt", strings.Repeat("long", 200)+"-end")
	s.inspect("agents-markup")
	s.fill("Reason for the agent", "Keep those files")
	s.click("Deny")
	told(answer, denied, "Keep those files")

	s.click("Pause")
	s.shows("Paused\n")
	told(d.wants(project, "ls"), denied, "paused")
	s.click("Resume")
	s.hides("Paused\n")
	answers("Allow once", allowed)

	s.offline.Store(true)
	d.stop()
	d.start()
	s.shows("Sign in to the control panel")
	answer = d.wants(project, push)
	s.shows(push)
	s.inspect("agents-lapsed")
	s.click("Allow for this run")
	told(answer, allowed)
	s.shows("For one run")

	s.click("Sign in to the control panel")
	s.shows("Sign out")
	s.open(d.url + "#/phone")
	ntfy := ntfytest.Start(t)
	s.asksForNotices(ntfy)
	const remove = "rm -r notes"
	answer = d.wants(project, remove)
	s.shows(remove, "For one run")
	s.inspect("agents-phone")
	if notice := fmt.Sprint(ntfy.Await(t, topic, 1)); strings.Contains(notice, "notes") || strings.Contains(notice, "shop") {
		t.Errorf("the notice tells of the call: %s", notice)
	}
	s.open(d.url + "#/wall")
	s.click("Make this browser the Wall")
	s.shows("Held for its owner")
	s.hides(remove)
	s.inspect("agents-wall-private")
	s.click("Deny")
	told(answer, denied)

	answer = d.wants(project, remove)
	s.click("Unlock with passkey")
	s.shows("Ada holds authority")
	s.types("I'm alone") // or the digits in the folder's name might count as private
	s.shows(remove)
	s.click("Sign out")
	s.hides("Sign out")
	s.shows(remove)
	s.inspect("agents-wall")
	s.click("Allow once")
	told(answer, allowed)
}
