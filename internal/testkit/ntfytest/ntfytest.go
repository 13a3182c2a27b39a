// Package ntfytest runs a real ntfy server that belongs to one test.
// It listens on loopback, keeps its files in a temporary folder and has no upstream.
package ntfytest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/testkit"
)

const (
	// Token opens every topic.
	Token = "tk_sottosottosottosottosottotest"
	// OpenTopic is the one topic that needs no token.
	OpenTopic = "open"

	// No password has this hash: the server wants one, and the tests use the token.
	passwordHash = "$2a$10$....................................................."
	patience     = 10 * time.Second
)

// A Server runs until its test ends.
type Server struct{ URL string }

// A Message is a notice as a subscriber gets it.
type Message struct{ Title, Message, Click string }

// Start returns once the server takes connections.
func Start(t testing.TB) *Server {
	t.Helper()
	program, dir, address := testkit.Program(t, "ntfy"), t.TempDir(), freeAddress(t)
	config := filepath.Join(dir, "server.yml") // in place of the machine's own, which may name an upstream
	check(t, os.WriteFile(config, fmt.Appendf(nil, `
listen-http: %q
auth-file: %q
auth-default-access: deny-all
auth-users: ["test:%s:admin"]
auth-tokens: ["test:%s"]
auth-access: ["everyone:%s:read-write"]
visitor-request-limit-exempt-hosts: 127.0.0.1
`, address, filepath.Join(dir, "users.db"), passwordHash, Token, OpenTopic), 0o600))
	var log bytes.Buffer
	process := exec.Command(program, "serve", "--config", config)
	process.Env, process.Stderr = []string{"HOME=" + dir}, &log
	check(t, process.Start())
	ended := make(chan struct{})
	go func() {
		_ = process.Wait() // it ends by being killed
		close(ended)
	}()
	t.Cleanup(func() {
		_ = process.Process.Kill() // it may have ended
		<-ended
	})
	for timeout := time.After(patience); ; {
		select {
		case <-ended:
			t.Fatalf("ntfy ended:\n%s", &log)
		case <-timeout:
			t.Fatal("ntfy did not start listening")
		case <-time.After(20 * time.Millisecond):
		}
		if conn, err := net.Dial("tcp", address); err == nil {
			check(t, conn.Close())
			return &Server{"http://" + address}
		}
	}
}

// Messages returns what a topic has received so far.
func (s *Server) Messages(t testing.TB, topic string) (all []Message) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+"/"+topic+"/json?poll=1", nil)
	check(t, err)
	request.Header.Set("Authorization", "Bearer "+Token)
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Fatalf("ntfy answered %s", response.Status)
	}
	for lines := json.NewDecoder(response.Body); lines.More(); {
		var m Message
		check(t, lines.Decode(&m))
		all = append(all, m)
	}
	return all
}

// Await returns a topic's messages once there are at least count.
func (s *Server) Await(t testing.TB, topic string, count int) []Message {
	t.Helper()
	var all []Message
	if !testkit.Eventually(func() bool { all = s.Messages(t, topic); return len(all) >= count }) {
		t.Fatalf("ntfy has %d messages, want %d", len(all), count)
	}
	return all
}

func freeAddress(t testing.TB) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer l.Close()
	return l.Addr().String()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
