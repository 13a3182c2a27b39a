// Package proxy stands between an MCP client and a stdio server, and puts the server's tools behind the gate.
//
// It never rewrites a message: a line is forwarded as it came, or not at all.
package proxy

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/judge"
	"github.com/sotto/sotto/internal/child"
)

// A Proxy wraps one server for one client.
type Proxy struct {
	Name     string   // of the server; by default it is taken from Command
	Command  []string // not empty
	Socket   string   // the daemon's
	In       io.Reader
	Out, Err io.Writer
	Signals  <-chan os.Signal // passed on to the server
}

// Run starts the server and returns how it ended. Nothing in its process group outlives the proxy.
func (p Proxy) Run(ctx context.Context) (*os.ProcessState, error) {
	folder, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	place := judge.PlaceOf(folder)
	run := agents.Run{Host: agents.MCPClient, ID: rand.Text(), Project: place.Project}

	group, endGroup, err := child.Group("")
	if err != nil {
		return nil, err
	}
	defer endGroup()
	output, outputEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer output.Close()
	server := exec.Command(p.Command[0], p.Command[1:]...)
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	server.Stdout, server.Stderr = outputEnd, p.Err
	input, err := server.StdinPipe()
	if err == nil {
		err = server.Start()
	}
	if _ = outputEnd.Close(); err != nil {
		return nil, fmt.Errorf("the server did not start: %w", err)
	}

	desk := &daemon{socket: p.Socket}
	defer desk.end(run)
	r := &relay{gate: desk, client: p.Out, server: input, waiting: map[string]waitingCall{}, watch: &watch{
		run: run, server: cmp.Or(p.Name, nameOf(p.Command)), folder: folder, place: place, hints: map[string]hints{},
	}}
	defer r.close()
	go func() {
		r.fromClient(ctx, p.In)
		_ = input.Close()
	}()
	rest := &draining{pipe: output}
	drained, exited := make(chan struct{}), make(chan error)
	go func() {
		r.fromServer(rest)
		close(drained)
	}()
	go func() { exited <- server.Wait() }()
	for {
		select {
		case signal := <-p.Signals:
			_ = server.Process.Signal(signal)
		case err := <-exited:
			if server.ProcessState == nil {
				return nil, err
			}
			endGroup()
			rest.finish()
			select {
			case <-drained:
			case <-p.Signals: // the client has stopped reading
			}
			return server.ProcessState, nil
		}
	}
}

// draining reads a pipe to its end or, once finished, until it falls quiet: a process that left the group may keep it open.
type draining struct {
	pipe     *os.File
	finished atomic.Bool
}

func (d *draining) finish() {
	d.finished.Store(true)
	_ = d.pipe.SetReadDeadline(time.Now().Add(time.Second))
}

func (d *draining) Read(b []byte) (int, error) {
	if d.finished.Load() {
		d.finish()
	}
	return d.pipe.Read(b)
}

// nameOf looks past a launcher to the package that it starts. It takes no argument that could be a secret.
func nameOf(command []string) string {
	name := filepath.Base(command[0])
	if !slices.Contains([]string{"npx", "bunx", "uvx", "node", "python", "python3"}, name) {
		return name
	}
	at := slices.IndexFunc(command[1:], func(arg string) bool { return arg != "-y" && arg != "--yes" && arg != "-m" }) + 1
	if at == 0 || !regexp.MustCompile(`^[@\w./][@\w./-]*$`).MatchString(command[at]) {
		return name
	}
	if scoped := command[at]; scoped[0] == '@' {
		name, _, _ = strings.Cut(scoped[1:], "@")
	} else {
		name, _, _ = strings.Cut(filepath.Base(scoped), "@")
	}
	return name
}
