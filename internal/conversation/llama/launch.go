package llama

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/sotto/sotto/internal/child"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/localnet"
)

const (
	loadTimeout  = 5 * time.Minute
	pollInterval = 50 * time.Millisecond
	baseURL      = "http://localhost" // the socket decides where it goes
)

const niceness = 10

// launch runs the server once, on a socket in a private folder and with a new key, and returns why it ended.
func launch(ctx context.Context, o Options, ready func(*conversation.Client)) error {
	dir, err := os.MkdirTemp("", "sotto-llama-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	group, endGroup, err := child.Group(dir)
	if err != nil {
		return fmt.Errorf("starting llama-server's watchdog: %w", err)
	}
	defer endGroup()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	socket, key := filepath.Join(dir, "s.sock"), rand.Text()
	var log startupLog
	server := exec.CommandContext(ctx, o.Program, "--model", o.ModelFile, "--host", socket,
		"--ctx-size", "8192", "--cache-ram", "512", "--jinja", "--no-webui", "--no-slots", "--offline")
	server.Env = append(environment(), "LLAMA_API_KEY="+key)
	server.Stderr, server.WaitDelay = &log, time.Second
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	if err := server.Start(); err != nil {
		return err
	}
	// It would take every core for the rest of a reply, while the voice has the first sentence to make.
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, server.Process.Pid, niceness)

	via := localnet.ClientVia(func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	})
	defer via.CloseIdleConnections()
	var polling sync.WaitGroup
	polling.Go(func() {
		if !awaitHealth(ctx, via) {
			cancel()
			return
		}
		log.seal()
		ready(conversation.NewClientVia(via, baseURL+"/v1", "local", key))
	})
	_ = server.Wait()
	cancel()
	polling.Wait()
	return fmt.Errorf("llama-server ended (%s)%s", server.ProcessState, log.cause())
}

// environment leaves out the variables that could switch on a log file, a proxy or the server's own tools.
func environment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "LLAMA_") })
}

func awaitHealth(ctx context.Context, via *http.Client) bool {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, baseURL+"/health", nil)
	for {
		if response, err := via.Do(request); err == nil {
			_ = response.Body.Close()
			if response.StatusCode == http.StatusOK {
				return true
			}
		}
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pollInterval):
		}
	}
}

// A startupLog keeps the end of the server's output until it is sealed, which is before any prompt is sent.
type startupLog struct {
	mu     sync.Mutex
	tail   []byte
	sealed bool
}

func (l *startupLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.sealed {
		l.tail = append(l.tail, p...)
		l.tail = l.tail[max(0, len(l.tail)-8<<10):]
	}
	return len(p), nil
}

func (l *startupLog) seal() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tail, l.sealed = nil, true
}

// cause returns the first line that reports a failure, to end a sentence with.
func (l *startupLog) cause() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	for lines := bufio.NewScanner(bytes.NewReader(l.tail)); lines.Scan(); {
		if line := strings.ToLower(lines.Text()); strings.Contains(line, "error") || strings.Contains(line, "fail") {
			return ": " + strings.TrimSpace(lines.Text())
		}
	}
	return ""
}
