// Package hatest runs a real Home Assistant on loopback, with its demo devices.
package hatest

import (
	"bufio"
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
)

var (
	//go:embed launch.py
	launcher string
	//go:embed configuration.yaml
	configuration []byte
)

const startTime = 3 * time.Minute

// A Server keeps its address and its data through a restart.
type Server struct {
	Address string
	Token   string // an administrator's, new at each start; the earlier ones stay good

	t                    testing.TB
	python, folder, port string
	process              *exec.Cmd
}

// New starts one, which ends with the test.
func New(t testing.TB) *Server {
	t.Helper()
	environment := filepath.Join(model.CacheDir(), "tools", "home-assistant")
	if _, err := os.Stat(filepath.Join(environment, "installed.txt")); err != nil {
		testkit.Lacks(t, "Home Assistant, which `scripts/setup.sh home-assistant` installs")
	}
	s := &Server{t: t, python: filepath.Join(environment, "bin", "python"), folder: t.TempDir()}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.Address, s.port = "http://"+free.Addr().String(), fmt.Sprint(free.Addr().(*net.TCPAddr).Port)
	s.must(free.Close())
	s.must(os.WriteFile(filepath.Join(s.folder, "configuration.yaml"), configuration, 0o600))
	t.Cleanup(func() { s.end(syscall.SIGKILL) })
	s.Start()
	return s
}

func (s *Server) must(err error) {
	if s.t.Helper(); err != nil {
		s.t.Fatal(err)
	}
}

// Start returns once it has loaded everything.
func (s *Server) Start() {
	s.t.Helper()
	var log bytes.Buffer
	process := exec.Command(s.python, "-c", launcher, s.folder, s.port)
	process.Dir, process.Stderr = s.folder, &log
	out, err := process.StdoutPipe()
	s.must(err)
	s.must(process.Start())
	s.process = process
	defer time.AfterFunc(startTime, func() { _ = process.Process.Kill() }).Stop()
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		s.end(syscall.SIGKILL)
		s.t.Fatalf("Home Assistant did not start:\n%s", &log)
	}
	s.Token = strings.TrimSpace(line)
}

// Stop shuts it down in good order.
func (s *Server) Stop() { s.end(syscall.SIGTERM) }

func (s *Server) end(signal syscall.Signal) {
	if s.process != nil {
		_ = s.process.Process.Signal(signal)
		_ = s.process.Wait()
		s.process = nil
	}
}

// Ask sends one WebSocket command, written as the inside of a JSON object, and returns its result.
func (s *Server) Ask(format string, args ...any) json.RawMessage {
	s.t.Helper()
	ctx := s.t.Context()
	conn, _, err := websocket.Dial(ctx, s.Address+"/api/websocket", nil)
	s.must(err)
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	var answer struct{ Result, Error json.RawMessage }
	s.must(wsjson.Read(ctx, conn, &answer))
	for _, message := range []string{fmt.Sprintf(`"type": "auth", "access_token": %q`, s.Token), `"id": 1, ` + fmt.Sprintf(format, args...)} {
		s.must(conn.Write(ctx, websocket.MessageText, []byte("{"+message+"}")))
		s.must(wsjson.Read(ctx, conn, &answer))
	}
	if answer.Error != nil {
		s.t.Fatalf("%s: %s", format, answer.Error)
	}
	return answer.Result
}

// Call runs a service, with its data as the inside of a JSON object.
func (s *Server) Call(service, data string) {
	s.t.Helper()
	domain, name, _ := strings.Cut(service, ".")
	s.Ask(`"type": "call_service", "domain": %q, "service": %q, "service_data": {%s}`, domain, name, data)
}

// Expose shows entities to Assist, or hides them from it.
func (s *Server) Expose(exposed bool, ids ...string) {
	s.t.Helper()
	list, _ := json.Marshal(ids)
	s.Ask(`"type": "homeassistant/expose_entity", "assistants": ["conversation"], "entity_ids": %s, "should_expose": %t`, list, exposed)
}

// State is an entity's, as Home Assistant has it.
func (s *Server) State(id string) string {
	s.t.Helper()
	var states []struct {
		ID    string `json:"entity_id"`
		State string
	}
	s.must(json.Unmarshal(s.Ask(`"type": "get_states"`), &states))
	for _, state := range states {
		if state.ID == id {
			return state.State
		}
	}
	return ""
}

// RevokeOthers ends every token but the latest.
func (s *Server) RevokeOthers() {
	s.t.Helper()
	s.Ask(`"type": "auth/delete_all_refresh_tokens", "delete_current_token": false`)
}
