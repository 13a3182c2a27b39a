// Package process asks the kernel where an agent runs. It is all that a hook needs, and so is kept light.
package process

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/sotto/sotto/internal/agents"
)

// A process is what the kernel says of one that has not ended.
type process struct {
	name, start       string
	parent            int
	group, foreground int    // its own process group, and the one that reads its terminal
	device            string // its terminal, if it has one
	stopped           bool
}

// runsCommands reports a shell, or a program that only starts another.
func (p process) runsCommands() bool {
	return slices.Contains([]string{
		"sh", "ash", "bash", "dash", "zsh", "fish", "ksh", "mksh", "csh", "tcsh", "nu", "pwsh", "elvish", "xonsh",
		"busybox", "env", "timeout", "sudo", "login",
	}, strings.TrimPrefix(p.name, "-"))
}

// ancestor returns the nearest of a process and its ancestors that matches, or 0.
func ancestor(pid int, matches func(int, process) bool) int {
	for pid > 1 {
		p, err := inspect(pid)
		if err != nil {
			break
		}
		if matches(pid, p) {
			return pid
		}
		pid = p.parent
	}
	return 0
}

// Agent returns the host that started this hook: its nearest ancestor that is not a shell. It is 0 if there is none.
func Agent() (pid int) {
	return ancestor(os.Getppid(), func(_ int, p process) bool { return !p.runsCommands() })
}

// Here returns where the agent takes its keys, going by the environment that it gave this process.
func Here(agentPID int) agents.Terminal {
	p, err := inspect(agentPID)
	if err != nil {
		return agents.Terminal{}
	}
	t := agents.Terminal{AgentPID: agentPID, AgentStart: p.start, Device: p.device}
	// TMUX is "socket,pid,session", and the socket's path may have commas of its own.
	switch tmux := strings.Split(os.Getenv("TMUX"), ","); {
	case p.device == "":
	case len(tmux) >= 3:
		t.Program, t.TmuxPane = Tmux, os.Getenv("TMUX_PANE")
		t.TmuxSocket = strings.Join(tmux[:len(tmux)-2], ",")
		t.TmuxPID, _ = strconv.Atoi(tmux[len(tmux)-2])
	case os.Getenv("TERM_PROGRAM") == "Apple_Terminal":
		t.Program = "Terminal"
	case os.Getenv("TERM_PROGRAM") == "iTerm.app":
		t.Program = "iTerm2"
	}
	return t
}

// Alive reports whether the very process that was recorded still exists.
func Alive(t agents.Terminal) bool {
	p, err := inspect(t.AgentPID)
	return err == nil && p.start == t.AgentStart
}

// InForeground reports whether keys sent to the device, which must be this user's, would go to the agent.
func InForeground(t agents.Terminal) bool {
	p, err := inspect(t.AgentPID)
	return err == nil && p.start == t.AgentStart && !p.stopped && !p.runsCommands() &&
		p.group == p.foreground && p.device == t.Device && owned(p.device, unix.S_IFCHR)
}

// owned reports whether the path is this user's, and a file of that kind rather than a link to one.
func owned(path string, kind int) bool {
	var file unix.Stat_t
	return unix.Lstat(path, &file) == nil && int(file.Mode&unix.S_IFMT) == kind && int(file.Uid) == os.Getuid()
}
