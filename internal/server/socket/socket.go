// Package socket is the daemon's Unix socket. Each end checks the other's user, which by default must be its own.
package socket

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"slices"
	"strconv"
)

// ErrOtherUser means that the process at the other end belongs to someone else.
var ErrOtherUser = errors.New("the other end of the socket is another user")

// A Peer is the process at the other end, as the system tells.
type Peer struct {
	User int
	PID  int // 0 if it cannot be seen from here
}

type listener struct {
	*net.UnixListener
	users []int
}

// Listen replaces what a dead daemon left at path. The caller holds the home's lock, and the folder is private.
func Listen(path string) (net.Listener, error) { return listen(path, 0o600, []int{os.Geteuid()}) }

// Share listens for these users. Any user can open the file, and the others are hung up on.
func Share(path string, users []int) (net.Listener, error) { return listen(path, 0o666, users) }

func listen(path string, mode fs.FileMode, users []int) (net.Listener, error) {
	if left, err := os.Lstat(path); err == nil && left.Mode().Type() == fs.ModeSocket {
		_ = os.Remove(path) // if it stays, listening fails and says so
	}
	l, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, mode); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return listener{l, users}, nil
}

func (l listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.AcceptUnix()
		if err != nil {
			return nil, err
		}
		if checkPeer(conn, l.users...) == nil {
			return conn, nil
		}
	}
}

// Dial connects to the daemon, which must run as SOTTO_UID or, without that, as this user.
func Dial(ctx context.Context, path string) (_ net.Conn, err error) {
	daemon := os.Geteuid()
	if id := os.Getenv("SOTTO_UID"); id != "" {
		if daemon, err = strconv.Atoi(id); err != nil {
			return nil, errors.New("SOTTO_UID must be a number, as `id -u NAME` prints")
		}
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", path)
	if err != nil {
		return nil, err
	}
	if err := checkPeer(conn.(*net.UnixConn), daemon); err != nil {
		return nil, fmt.Errorf("%w; SOTTO_UID names the daemon's", err)
	}
	return conn, nil
}

// PeerOf asks the system who is at the other end.
func PeerOf(conn *net.UnixConn) (peer Peer, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return peer, err
	}
	var lookup error
	err = raw.Control(func(fd uintptr) { peer, lookup = peerAt(int(fd)) })
	return peer, errors.Join(err, lookup)
}

// checkPeer closes a connection that it refuses.
func checkPeer(conn *net.UnixConn, users ...int) error {
	peer, err := PeerOf(conn)
	if err == nil && !slices.Contains(users, peer.User) {
		err = ErrOtherUser
	}
	if err != nil {
		_ = conn.Close()
	}
	return err
}
