package faults

import (
	"bufio"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/server/client"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
)

const (
	daemonRole = "SOTTO_FAULTS_DAEMON"
	patience   = 2 * time.Minute
	noDevices  = "rooms: [{name: office, microphone: none, speaker: none}]\n"
	noChat     = "conversation: {off: true}\n"
)

type fields = map[string]any

func TestMain(m *testing.M) {
	if os.Getenv(daemonRole) == "" {
		os.Exit(m.Run())
	}
	// Unlike `sotto serve`, it prints what it says. It stops when its input closes.
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	emit := func(f fields) { fmt.Printf("%s\n", must(json.Marshal(f))) }
	err := app.Daemon{
		Home: must(home.Find()), Library: model.Open(),
		Observe: func(e event.Event) { emit(e.Fields()) },
		Note:    func(line string) { emit(fields{"event": "note", "text": line}) },
		Ready:   func(app.Started) { emit(fields{"event": "ready"}) },
	}.Run(ctx)
	emit(fields{"event": "ended", "text": fmt.Sprint(err)})
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// A household has one owner, Ada, who has a key. Its daemon has no models unless env names some.
type household struct {
	t *testing.T
	home.Home
	env    []string
	ada    *client.Client
	anyone *client.Client

	process *exec.Cmd
	input   io.Closer
	events  chan fields
	log     []string // of the present process
}

func newHousehold(t *testing.T, dir, config string) *household {
	h := &household{t: t, Home: home.At(dir), env: []string{daemonRole + "=1", "SOTTO_HOME=" + dir, "SOTTO_MODELS=", "SOTTO_CACHE=" + t.TempDir()}}
	h.ada, h.anyone = client.New(h.Socket), client.New(h.Socket)
	h.ada.Key = must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	check(os.WriteFile(h.ConfigFile, []byte("listen: none\n"+config), 0o600))
	h.edit(func(s *store.Store) {
		check(enrol.Member(t.Context(), enrol.Deps{Store: s}, enrol.Request{Name: "ada", Role: store.RoleOwner, Key: &h.ada.Key.PublicKey}))
	})
	t.Cleanup(h.kill)
	return h
}

func (h *household) edit(change func(*store.Store)) {
	s := must(store.Open(h.t.Context(), h.Home))
	change(s)
	check(s.Close())
}

func (h *household) read(look func(*store.Store)) {
	s := must(store.OpenReadOnly(h.t.Context(), h.Home))
	look(s)
	check(s.Close())
}

// ledger returns every entry, once the database and the chain are found whole.
func (h *household) ledger() (entries []store.Entry) {
	h.read(func(s *store.Store) {
		check(s.Check(h.t.Context()))
		must(s.VerifyLedger(h.t.Context()))
		entries = must(s.Entries(h.t.Context(), 0))
	})
	return entries
}

func (h *household) inbox(about string) (count int) {
	h.read(func(s *store.Store) {
		for _, message := range must(s.Inbox(h.t.Context(), "ada")) {
			if strings.Contains(message.Text, about) {
				count++
			}
		}
	})
	return count
}

func (h *household) launch() {
	h.process = exec.Command(must(os.Executable()))
	h.process.Env, h.process.Stderr = append(os.Environ(), h.env...), h.t.Output()
	output, events := must(h.process.StdoutPipe()), make(chan fields, 1000)
	h.input, h.events, h.log = must(h.process.StdinPipe()), events, nil
	check(h.process.Start())
	go func() {
		defer close(events)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			var e fields
			if json.Unmarshal(lines.Bytes(), &e) == nil {
				events <- e
			}
		}
	}()
}

func (h *household) start() {
	h.t.Helper()
	h.launch()
	h.await("ready", "")
	h.until("the house is connected", func() bool { return !h.isOff("The house is off") })
}

func (h *household) kill() {
	if h.process == nil {
		return
	}
	_ = h.process.Process.Kill()
	for range h.events {
		continue
	}
	_ = h.process.Wait()
	h.process = nil
}

func (h *household) stop() {
	h.t.Helper()
	check(h.input.Close())
	h.await("ended", "<nil>")
	h.kill()
}

// next returns the daemon's next event, or nil once it has died.
func (h *household) next() fields {
	h.t.Helper()
	select {
	case e := <-h.events:
		h.log = append(h.log, fmt.Sprint(e))
		return e
	case <-time.After(patience):
		h.fail("the daemon has fallen silent")
		return nil
	}
}

// await skips to an event of a kind that has this text in it.
func (h *household) await(kind, text string) {
	h.t.Helper()
	for e := h.next(); e["event"] != kind || !strings.Contains(fmt.Sprint(e), text); e = h.next() {
		if e == nil {
			h.fail("the daemon ended before %s %q", kind, text)
		}
	}
}

// noted waits for a line to whoever runs the daemon, unless it has gone by.
func (h *household) noted(text string) {
	if h.t.Helper(); !strings.Contains(strings.Join(h.log, "\n"), text) {
		h.await("note", text)
	}
}

func (h *household) fail(format string, args ...any) {
	h.t.Helper()
	h.t.Fatalf("%s; its events:\n%s", fmt.Sprintf(format, args...), strings.Join(h.log, "\n"))
}

func (h *household) until(what string, holds func() bool) {
	h.t.Helper()
	if !testkit.Eventually(holds) {
		h.fail("never true: %s; status: %+v", what, h.status())
	}
}

func (h *household) post(who *client.Client, path string, in any) error {
	return who.Post(h.t.Context(), "/v1/house/"+path, in, nil)
}

func (h *household) say(text string) error { return h.post(h.ada, "type", server.Typed{Text: text}) }

// ask types as Ada, and waits for an answer that has this text in it.
func (h *household) ask(text, answer string) {
	h.t.Helper()
	check(h.say(text))
	h.await("said", answer)
}

func (h *household) press(who *client.Client, button string) error {
	return h.post(who, "press", server.Press{Button: button})
}

func (h *household) status() (status server.Status) {
	check(h.anyone.Get(h.t.Context(), "/v1/house", &status))
	return status
}

func (h *household) isOff(what string) bool {
	return strings.Contains(strings.Join(h.status().Off, "\n"), what)
}
