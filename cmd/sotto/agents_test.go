package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/link"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/server/socket"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
)

// An agentsDesk is a daemon for agents, whose owner Ada has a device key.
type agentsDesk struct {
	*household
	socket string
}

func newAgentsDesk(t *testing.T) agentsDesk {
	h := newHousehold(t, "")
	h.run("device", "--key", "ada.pem", "keygen")
	h.run("enroll", "Ada", "--owner", "--key", "ada.pem")
	h.serve("--agents-only")
	return agentsDesk{h, home.At(h.dir).Socket}
}

func (d agentsDesk) ask(command string, ruling agents.Ruling, wait time.Duration) (agents.Answer, error) {
	ctx, cancel := context.WithTimeout(d.t.Context(), wait)
	defer cancel()
	call := agents.Call{Run: agents.Run{Host: agents.Codex, ID: "one", Project: "/src/shop"}, Folder: "/src/shop", Kind: agents.Shell, Tool: "Bash", Command: command}
	return link.Ask(ctx, d.socket, call, agents.Verdict{Ruling: ruling, Concern: "delete"})
}

// hold leaves a call waiting, and returns the id of its request.
func (d agentsDesk) hold(command string) (id string) {
	d.until("the call is held", func() bool {
		if answer, err := d.ask(command, agents.Hold, 100*time.Millisecond); !errors.Is(err, context.DeadlineExceeded) {
			d.t.Fatalf("%q got %+v, %v", command, answer, err)
		}
		id = d.firstID("device", "--key", "ada.pem", "waiting")
		return id != ""
	})
	return id
}

func (d agentsDesk) firstID(args ...string) string {
	var first struct{ ID string }
	_ = json.NewDecoder(strings.NewReader(d.run(append([]string{"--json"}, args...)...))).Decode(&first) // an empty list has none
	return first.ID
}

func (d agentsDesk) want(command string, ruling agents.Ruling, proceed bool, words string) {
	d.t.Helper()
	if a, err := d.ask(command, ruling, 10*time.Second); err != nil || a.Proceed != proceed || !strings.Contains(a.Reason, words) {
		d.t.Fatalf("%q got %+v, %v", command, a, err)
	}
}

func TestAnsweringAgentsFromTheCommandLine(t *testing.T) {
	d := newAgentsDesk(t)
	const sly = "rm zebra.txt \x1b[2K\r\u202e\n  scope   | once"
	id := d.hold(sly)
	shown := d.run("device", "--key", "ada.pem", "waiting") + d.run("device", "--key", "ada.pem", "allow", id, "--scope", "project")
	if strings.ContainsAny(shown, "\x1b\r\u202e") || strings.Count(shown, "\n  scope") != 2 || strings.Count(shown, "rm zebra.txt") != 2 {
		t.Errorf("shown as %q", shown)
	}
	d.want(sly, agents.Hold, true, "")
	d.want(sly, agents.Hold, true, "")
	if strings.Contains(d.run("agents", "allowed"), "zebra") || !strings.Contains(d.run("agents", "--key", "ada.pem", "allowed"), "zebra") {
		t.Error("the command is for the owner's key alone")
	}
	d.run("agents", "revoke", d.firstID("agents", "allowed"))
	d.run("device", "deny", d.hold(sly), "--reason", "keep it")
	d.want(sly, agents.Hold, false, "unsigned, so it may not be your user's) keep it")

	run := d.firstID("agents", "list")
	d.run("agents", "pause", run)
	if d.command("agents", "resume", run).Run() == nil {
		t.Error("resumed without a key")
	}
	d.want("ls", agents.Pass, false, "paused")
	d.run("agents", "--key", "ada.pem", "resume", run)
	d.want("ls", agents.Pass, true, "")
	if ledger := d.run("--json", "ledger"); strings.Contains(ledger, "zebra") || !strings.Contains(ledger, "signed_before") {
		t.Errorf("the ledger is %s", ledger)
	}
}

// Every path that the source names is tried with every method, so a new route is covered as soon as it is written.
func TestTheBareSocketCannotAllowOrRead(t *testing.T) {
	d := newAgentsDesk(t)
	d.run("device", "--key", "ada.pem", "allow", d.hold("rm zebra.old"), "--scope", "project")
	id, run := d.hold("rm zebra.txt"), d.firstID("agents", "list")
	files, err := filepath.Glob("../../internal/*/*.go")
	check(t, err)
	paths, route, wildcard := map[string]bool{}, regexp.MustCompile(`"(?:[A-Z]+ )?(/v1/[\w/{}.-]+)"`), regexp.MustCompile(`\{.*?\}`)
	for _, file := range slices.DeleteFunc(files, func(f string) bool { return strings.HasSuffix(f, "_test.go") }) {
		source, err := os.ReadFile(file)
		check(t, err)
		for _, match := range route.FindAllSubmatch(source, -1) {
			paths[string(match[1])] = true
		}
	}
	tightens := []string{"/v1/house/waiting/{id}/deny", "/v1/house/agents/{id}/pause", "/v1/house/agents/allowed/{id}/revoke"}
	open := []string{"GET /v1/house", "GET /v1/house/agents", "GET /v1/house/agents/allowed", "GET /v1/session", "POST /v1/signin/begin", "POST /v1/signout"}
	bare := http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return socket.Dial(ctx, d.socket) }}}
	bodies := []string{`{}`, `{"scope":"project"}`, `{"key_id":"00","der":"AA=="}`, `{"button":"listen"}`, `{"text":"yes"}`}
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if slices.Contains(tightens, path) {
			continue
		}
		for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
			for i := range 2 * len(bodies) {
				address := "http://localhost" + wildcard.ReplaceAllString(path, []string{id, run}[i%2])
				request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(bodies[i/2]))
				check(t, err)
				request.Header.Set("Content-Type", "application/json")
				response, err := bare.Do(request)
				check(t, err)
				body, err := io.ReadAll(response.Body)
				check(t, errors.Join(err, response.Body.Close()))
				served := response.StatusCode < 300 && !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html")
				if served && !slices.Contains(open, method+" "+path) || strings.Contains(string(body), "zebra") {
					t.Fatalf("%s %s gave %d: %.200s", method, path, response.StatusCode, body)
				}
			}
		}
	}
	if t.Logf("tried %d paths", len(paths)); len(paths) < 50 || d.hold("rm zebra.txt") != id {
		t.Error("too few paths were found, or the call no longer waits")
	}
}

func TestTheDaemonAsItsOwnUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can start programs as other users")
	}
	const daemon, agent, stranger = 60001, 60002, 60003
	dir, err := os.MkdirTemp("/tmp", "sotto") //nolint:usetesting // the other users must be able to enter it
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	found, err := exec.LookPath("sotto")
	check(t, err)
	program, own, shared := filepath.Join(dir, "sotto"), filepath.Join(dir, "home"), filepath.Join(dir, "agents.sock")
	check(t, exec.Command("cp", found, program).Run())
	config := fmt.Sprintf("listen: none\nagents: {users: [%d], socket: %s}\n", agent, shared)
	check(t, errors.Join(os.Chmod(dir, 0o755), os.Chmod(program, 0o755), os.Mkdir(own, 0o700),
		os.WriteFile(filepath.Join(own, "config.yaml"), []byte(config), 0o644), os.Chown(dir, daemon, daemon), os.Chown(own, daemon, daemon)))
	as := func(user uint32, env []string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Env = dir, append(env, "HOME=/nonexistent")
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
		return cmd
	}
	serve := as(daemon, []string{"SOTTO_HOME=" + own}, "serve", "--agents-only")
	serve.Stderr = t.Output()
	check(t, serve.Start())
	t.Cleanup(func() { _ = serve.Wait() })
	env := []string{"SOTTO_SOCKET=" + shared, fmt.Sprint("SOTTO_UID=", daemon)}
	if !testkit.Eventually(func() bool { return as(agent, env, "agents", "list").Run() == nil }) {
		t.Fatal("the named user cannot connect")
	}
	reaches := func(user uint32, env ...string) bool {
		hook := as(user, env, "hook", "claude-code")
		hook.Stdin = strings.NewReader(`{"hook_event_name":"PreToolUse","session_id":"s","cwd":"/tmp","tool_name":"Bash","tool_input":{"command":"git push --force"}}`)
		out, _ := hook.CombinedOutput() // a host may take a denial as an exit code
		if !strings.Contains(string(out), "deny") {
			t.Errorf("the hook said %s", out)
		}
		return strings.Contains(string(out), "no owner has a key")
	}
	if !reaches(agent, env...) || reaches(stranger, env...) || reaches(agent, env[0]) || reaches(agent, env[0], "SOTTO_UID=0") {
		t.Error("the hook must reach the daemon only as a named user, and only as the user it expects")
	}
	if ledger := []string{"SOTTO_HOME=" + own}; as(daemon, ledger, "ledger").Run() != nil {
		t.Error("the daemon's user cannot read its own ledger")
	} else if out, _ := as(agent, ledger, "--json", "ledger").Output(); strings.Contains(string(out), "coding.") {
		t.Error("the agent's user opened the daemon's files")
	}
}

func TestNoTokenIsMadeUnsignedOnceAPasskeyExists(t *testing.T) {
	h := newHousehold(t, "")
	h.run("device", "--key", "ada.pem", "keygen")
	h.run("enroll", "Ada", "--owner", "--key", "ada.pem")
	h.run("token", "create", "early")
	check(t, inStore(home.At(h.dir), func(s *store.Store) error { return givePasskey(s, "Ada") }))
	if out, err := h.command("token", "create", "late").CombinedOutput(); err == nil || !strings.Contains(string(out), "signature") {
		t.Errorf("got %v: %s", err, out)
	}
}
