package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/install"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/service"
)

func init() {
	register("service", "Set up", "Have systemd or launchd keep Sotto running.", &serviceCommand{})
}

type serviceCommand struct {
	Install   serviceInstall   `cmd:"" help:"Install the service and start it. Until a passkey exists, each run prints a new set-up link."`
	Uninstall serviceUninstall `cmd:"" help:"Stop the service and remove it. Your data stays."`
}

type serviceInstall struct {
	AgentsOnly bool     `help:"Guard coding agents only."`
	System     bool     `help:"Run from boot as the user sotto, out of your programs' reach. Needs systemd and root."`
	For        []string `placeholder:"USER" help:"With --system: whose hooks may connect. Default: whoever ran sudo."`
	Print      bool     `help:"Show the service's file, and change nothing."`
}

func (cmd serviceInstall) find() (service.Service, error) {
	program, err := install.This()
	if err != nil {
		return service.Service{}, err
	}
	// These two lead a hook to another user's daemon.
	env := slices.DeleteFunc(program.Env, func(v string) bool {
		return strings.HasPrefix(v, "SOTTO_SOCKET=") || strings.HasPrefix(v, "SOTTO_UID=")
	})
	command := service.Command{Program: program.Path, Env: env, AgentsOnly: cmd.AgentsOnly}
	if cmd.System {
		if caller := os.Getenv("SUDO_USER"); len(cmd.For) == 0 && caller != "" {
			cmd.For = []string{caller}
		}
		return service.ForSystem(command, cmd.For)
	}
	if len(cmd.For) > 0 {
		return service.Service{}, errors.New("--for needs --system")
	}
	h, err := home.Find()
	if err != nil {
		return service.Service{}, err
	}
	return service.ForUser(command, h)
}

func (cmd serviceInstall) Run(ctx context.Context, c *console) error {
	s, err := cmd.find()
	if err != nil {
		return err
	}
	if cmd.Print {
		c.print(fields{"file": s.File, "text": s.Text}, "%s", strings.TrimSuffix(s.Text, "\n"))
		return nil
	}
	report, err := s.Install(ctx)
	if err != nil {
		return err
	}
	defer report.Close()
	var started startReport
	if err := started.await(ctx, report, nil, "`"+s.Log+"`"); err != nil {
		return fmt.Errorf("%w\n%s is installed and keeps trying; `sotto service uninstall` removes it", err, s.File)
	}
	for _, line := range started.Off {
		c.note("%s", line)
	}
	c.print(fields{"event": "started", "file": s.File, "address": started.Address, "setup_url": started.SetupLink},
		"Sotto is running as a service, from %s. `%s` shows its log.", s.File, s.Log)
	if printSetupLink(c, started.SetupLink); started.SetupLink == "" && started.Address != "" {
		c.note("Its page is %s", started.Address)
	}
	if !cmd.System {
		return nil
	}
	uid, _, err := service.IDs(service.User)
	if err == nil {
		c.note("Those named under agents.users in %s reach it with:\n\n    export SOTTO_SOCKET=%s SOTTO_UID=%d\n    sotto agents install\n",
			s.Home.ConfigFile, service.Socket, uid)
	}
	return err
}

type serviceUninstall struct {
	System bool `help:"The one that was installed with --system."`
}

func (cmd serviceUninstall) Run(ctx context.Context, c *console) error {
	s, err := serviceInstall{System: cmd.System}.find()
	if err != nil {
		return err
	}
	removed, err := s.Uninstall(ctx)
	if err == nil {
		c.print(fields{"file": s.File, "removed": removed},
			map[bool]string{true: "Stopped Sotto and removed %s. Your data stays.", false: "There is no service at %s."}[removed], s.File)
	}
	return err
}
