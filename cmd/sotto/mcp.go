package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/sotto/sotto/internal/agents/link"
	"github.com/sotto/sotto/internal/agents/proxy"
)

func init() {
	register("mcp", "Guard", "Put an MCP server's tools behind the gate.", &struct {
		Wrap mcpWrap `cmd:"" help:"Run a stdio MCP server, and hold the calls that need a signature."`
	}{})
}

type mcpWrap struct {
	Name    string   `help:"What to call the server; by default a name from its command."`
	Command []string `arg:"" passthrough:"partial" help:"The server's command, after --."`
}

func (cmd *mcpWrap) Run(ctx context.Context, c *console) error {
	command := cmd.Command
	if command[0] == "--" {
		command = command[1:]
	}
	if len(command) == 0 {
		return errors.New("give the server's command after --")
	}
	socket, err := link.Socket()
	if err != nil {
		return err
	}
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2)
	// What a signal means is for the server to decide.
	state, err := proxy.Proxy{
		Name: cmd.Name, Command: command, Socket: socket, In: c.in, Out: c.out, Err: c.err, Signals: signals,
	}.Run(context.WithoutCancel(ctx))
	if err == nil && !state.Success() {
		endLike(state)
	}
	return err
}

// endLike ends this process as another ended. Go cannot die quietly of most signals, so those get a shell's status.
func endLike(state *os.ProcessState) {
	status, _ := state.Sys().(syscall.WaitStatus)
	if !status.Signaled() {
		os.Exit(state.ExitCode())
	}
	if slices.Contains([]syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL}, status.Signal()) {
		signal.Reset()
		_ = syscall.Kill(os.Getpid(), status.Signal())
		time.Sleep(time.Second) // it arrives on another thread
	}
	os.Exit(128 + int(status.Signal()))
}
