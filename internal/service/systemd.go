package service

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"github.com/sotto/sotto/internal/home"
)

const unitName = "sotto.service"

// unitText confines the daemon by means that need no namespace. In a user's manager a namespace would hide
// tmux's socket and the users at the other end of Sotto's own, and some systems forbid it.
// MemoryDenyWriteExecute is left out because the PDF reader compiles WebAssembly.
const unitText = `# Written by "sotto service install". Keep changes in a drop-in: systemctl edit.
[Unit]
Description=Sotto voice assistant
After=%s

[Service]
Type=exec
%s
Restart=on-failure
RestartSec=5
KillMode=mixed
UMask=0077
LimitCORE=0
NoNewPrivileges=yes
LockPersonality=yes
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
SystemCallArchitectures=native
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM
%s
[Install]
WantedBy=%s
`

func userUnit(c Command, _ home.Home) (Service, error) {
	s := unit(filepath.Join(xdg.ConfigHome, "systemd", "user", unitName), "--user")
	s.Text = fmt.Sprintf(unitText, "pipewire-pulse.service pulseaudio.service", c.unitLines(), "", "default.target")
	s.Log = "journalctl --user -u sotto"
	return s, nil
}

func unit(file, manager string) Service {
	return Service{
		File: file,
		// By its path, since the manager's XDG_CONFIG_HOME may not be this shell's.
		start: func(ctx context.Context) error { return run(ctx, "systemctl", manager, "enable", "--now", file) },
		stop:  func(ctx context.Context) error { return run(ctx, "systemctl", manager, "disable", "--now", unitName) },
	}
}

func (c Command) unitLines() string {
	words := []string{unitQuote(c.Program)}
	if strings.ContainsAny(c.Program, `"'\`) { // systemd refuses these in a program's name, though not in an argument
		words = []string{"/bin/sh", "-c", unitQuote(`exec "$0" "$@"`), words[0]}
	}
	// The colon switches off the expansion of $.
	lines := []string{"ExecStart=:" + strings.Join(append(words, c.arguments()...), " ")}
	for _, variable := range c.Env {
		lines = append(lines, "Environment="+unitQuote(variable))
	}
	return strings.Join(lines, "\n")
}

func unitQuote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `%`, `%%`).Replace(text) + `"`
}
