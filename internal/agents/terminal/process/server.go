package process

import (
	"context"
	"errors"
	"net"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/sotto/sotto/internal/agents"
)

// Tmux is the Program of a terminal that is a tmux pane.
const Tmux = "tmux"

// UnderTmux reports whether the socket is this user's, and leads to the tmux under which the agent runs.
func UnderTmux(ctx context.Context, t agents.Terminal) bool {
	server := ancestor(t.AgentPID, func(pid int, p process) bool {
		return pid == t.TmuxPID && strings.HasPrefix(p.name, Tmux)
	})
	if server == 0 || !filepath.IsAbs(t.TmuxSocket) || !owned(t.TmuxSocket, unix.S_IFSOCK) {
		return false
	}
	pid, err := listener(ctx, t.TmuxSocket)
	return err == nil && pid == server
}

func listener(ctx context.Context, socket string) (pid int, err error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	raw, err := conn.(*net.UnixConn).SyscallConn()
	if err != nil {
		return 0, err
	}
	failure := raw.Control(func(fd uintptr) { pid, err = peerPID(int(fd)) })
	return pid, errors.Join(failure, err)
}
