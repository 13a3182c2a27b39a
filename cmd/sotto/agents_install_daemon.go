package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/term"

	"github.com/sotto/sotto/internal/agents/install"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/server/client"
	"github.com/sotto/sotto/internal/service"
)

// readyDaemon sees to it that a daemon runs, and that somebody can allow what it holds.
func readyDaemon(ctx context.Context, c *console, program install.Program) error {
	if socket := os.Getenv("SOTTO_SOCKET"); socket != "" {
		c.note("The hooks will ask the daemon at %s, which its own user must start.", socket)
		return nil
	}
	h, err := home.Find()
	if err != nil {
		return err
	}
	enrolled, err := hasPasskey(ctx, h)
	if err == nil {
		return describeRunning(c, h, enrolled)
	} else if !errors.Is(err, client.ErrNotRunning) {
		return fmt.Errorf("a Sotto is running that cannot guard agents (`--guard-only` cannot): stop it first: %w", err)
	}
	d, err := startInBackground(ctx, h, program.Path)
	if err != nil {
		return err
	}
	c.print(fields{"event": "started", "pid": d.process.Pid, "address": d.Address, "setup_url": d.SetupLink},
		"Started Sotto in the background; `kill %d` stops it. To have it start at every login, stop it and run:\n\n    %s\n",
		d.process.Pid, program.Line("service install --agents-only"))
	switch {
	case d.Address == "":
		c.note("Sotto has no page on localhost, so no passkey can allow a call there: check `listen` in %s.", h.ConfigFile)
		for _, line := range d.Off {
			c.note("%s", line)
		}
	case d.SetupLink == "":
		c.note("Allow held calls at %s", d.Address)
	default:
		printSetupLink(c, d.SetupLink)
		if in, ok := c.in.(*os.File); !ok || !term.IsTerminal(int(in.Fd())) { //nolint:gosec // a descriptor fits
			c.note("Until a passkey is enrolled, whatever needs approval is denied.")
			return nil
		}
		c.note("Waiting for the passkey. Ctrl-C gives up.")
		if err := awaitDaemon(ctx, d.exited, func() bool { enrolled, _ = hasPasskey(ctx, h); return enrolled }); err != nil {
			d.stop()
			return fmt.Errorf("no passkey was enrolled, so no hook was added and Sotto is not running: %w", err)
		}
		c.note("Enrolled. Allow held calls at %s", d.Address)
	}
	return nil
}

func hasPasskey(ctx context.Context, h home.Home) (bool, error) {
	var session struct {
		SetupNeeded bool `json:"setup_needed"`
	}
	err := client.New(h.Socket).Get(ctx, "/v1/session", &session)
	return err == nil && !session.SetupNeeded, err
}

// describeRunning cannot give a set-up link: an agent could ask the socket for one too.
func describeRunning(c *console, h home.Home, enrolled bool) error {
	settings, err := config.Load(h.ConfigFile)
	if err != nil {
		return err
	}
	if _, port, _ := net.SplitHostPort(settings.Listen); !enrolled {
		c.note("Sotto is running, but no passkey is enrolled to allow held calls with. " +
			"Open the link that it printed when it started, or stop it and run this again for a new one.")
	} else if port != "" && port != "0" {
		c.note("Sotto is running. Allow held calls at http://localhost:%s", port)
	}
	return nil
}

// A backgroundDaemon outlives the command that starts it.
type backgroundDaemon struct {
	startReport
	process *os.Process
	exited  chan struct{}
}

func startInBackground(ctx context.Context, h home.Home, program string) (*backgroundDaemon, error) {
	if err := home.PrivateDir(h.DataDir); err != nil {
		return nil, err
	}
	logFile := service.LogFile(h)
	log, err := os.OpenFile(logFile, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	// Its output holds the set-up link, so it goes to a file with no name. A pipe would end the daemon when we close it.
	output, err := os.CreateTemp(h.DataDir, "output")
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = output.Truncate(0), output.Close() }()
	if err := os.Remove(output.Name()); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(context.WithoutCancel(ctx), program, "serve", "--agents-only", "--json")
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = output, log, &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	d := &backgroundDaemon{process: cmd.Process, exited: make(chan struct{})}
	go func() {
		defer close(d.exited)
		_ = cmd.Wait()
	}()
	if err := d.await(ctx, output, d.exited, logFile); err != nil {
		d.stop()
		return nil, err
	}
	return d, nil
}

// stop lets the next try get a new link.
func (d *backgroundDaemon) stop() { _ = d.process.Signal(syscall.SIGTERM) }
