package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/testkit"
)

// patience is long for the sake of a busy machine. Only a failing test uses it up.
const patience = 30 * time.Second

var programDir string

func TestMain(m *testing.M) {
	var err error
	if programDir, err = os.MkdirTemp("", "sotto"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(programDir)
	m.Run()
}

var program = sync.OnceValues(func() (string, error) {
	path := filepath.Join(programDir, "sotto")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", path, "../../../cmd/sotto").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

type event map[string]any

// A daemon is the real program in a home of its own, with no device but a browser.
type daemon struct {
	t     *testing.T
	home  string
	url   string // the same after a restart, since passkeys and pages are tied to it
	stop  func()
	flags []string

	setupURL string

	mu     sync.Mutex
	events []event
	read   int // how many of the events await has passed
}

func startDaemon(t *testing.T, flags ...string) *daemon {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	port := free.Addr().(*net.TCPAddr).Port
	check(t, free.Close())
	d := &daemon{t: t, home: t.TempDir(), stop: func() {}, flags: flags, url: fmt.Sprintf("http://localhost:%d/", port)}
	settings := fmt.Sprintf("listen: 127.0.0.1:%d\nconversation: {url: %q, model: scripted}\nrooms:\n  - {name: kitchen, microphone: none, speaker: none}\n",
		port, scriptedChat(t))
	check(t, os.WriteFile(filepath.Join(d.home, "config.yaml"), []byte(settings), 0o600))
	t.Cleanup(func() { // after the browsers have closed, which would miss it
		if d.stop(); t.Failed() {
			t.Logf("the daemon's events:\n%s", d.log())
		}
	})
	d.setupURL, _ = d.start()["setup_url"].(string)
	return d
}

func (d *daemon) command(args ...string) *exec.Cmd {
	d.t.Helper()
	path, err := program()
	check(d.t, err)
	cmd := exec.Command(path, args...)
	cmd.Env = append(os.Environ(), "SOTTO_HOME="+d.home, "SOTTO_MODELS="+testkit.ModelsDir())
	return cmd
}

func (d *daemon) run(args ...string) string {
	d.t.Helper()
	out, err := d.command(args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("sotto %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (d *daemon) start() (ready event) {
	d.t.Helper()
	cmd := d.command(append([]string{"--json", "serve", "--exit-with-stdin"}, d.flags...)...)
	in, err := cmd.StdinPipe()
	check(d.t, err)
	out, err := cmd.StdoutPipe()
	check(d.t, err)
	cmd.Stderr = d.t.Output()
	check(d.t, cmd.Start())
	ended := make(chan error, 1)
	go func() {
		for lines := bufio.NewScanner(out); lines.Scan(); {
			var e event
			_ = json.Unmarshal(lines.Bytes(), &e)
			d.mu.Lock()
			d.events = append(d.events, e)
			d.mu.Unlock()
		}
		ended <- cmd.Wait()
	}()
	d.stop = sync.OnceFunc(func() {
		_ = in.Close()
		defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
		if err := <-ended; err != nil {
			d.t.Errorf("the daemon did not stop cleanly: %v", err)
		}
	})
	return d.await("ready")
}

// await returns the next event of a kind that has the given fields, each written as name=value.
func (d *daemon) await(kind string, fields ...string) (found event) {
	d.t.Helper()
	if !eventually(func() bool {
		d.mu.Lock()
		defer d.mu.Unlock()
		for d.read < len(d.events) {
			found = d.events[d.read]
			if d.read++; found.is(kind, fields) {
				return true
			}
		}
		return false
	}) {
		d.t.Fatalf("no event %s %v", kind, fields)
	}
	return found
}

func (e event) is(kind string, fields []string) bool {
	for _, field := range fields {
		if name, value, _ := strings.Cut(field, "="); fmt.Sprint(e[name]) != value {
			return false
		}
	}
	return e["event"] == kind
}

func (d *daemon) log() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	var lines strings.Builder
	for _, e := range d.events {
		fmt.Fprintln(&lines, e)
	}
	return lines.String()
}
