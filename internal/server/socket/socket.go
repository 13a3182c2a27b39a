// Package socket is the daemon's Unix socket. Both ends check that the other is the same user.
package socket

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
)

// ErrOtherUser means that the process at the other end belongs to someone else.
var ErrOtherUser = errors.New("the other end of the socket is another user")

type listener struct{ *net.UnixListener }

// Listen replaces what a dead daemon left at path. The caller holds the home's lock, and the folder is private.
func Listen(path string) (net.Listener, error) {
	if left, err := os.Lstat(path); err == nil && left.Mode().Type() == fs.ModeSocket {
		_ = os.Remove(path) // if it stays, listening fails and says so
	}
	l, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return listener{l}, nil
}

func (l listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.AcceptUnix()
		if err != nil {
			return nil, err
		}
		if checkPeer(conn) == nil {
			return conn, nil
		}
	}
}

// Dial connects to the daemon.
func Dial(ctx context.Context, path string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", path)
	if err != nil {
		return nil, err
	}
	if err := checkPeer(conn.(*net.UnixConn)); err != nil {
		return nil, err
	}
	return conn, nil
}

// checkPeer closes a connection that it refuses.
func checkPeer(conn *net.UnixConn) error {
	raw, err := conn.SyscallConn()
	if err == nil {
		var uid uint32
		var lookup error
		err = raw.Control(func(fd uintptr) { uid, lookup = peerUser(int(fd)) })
		err = errors.Join(err, lookup)
		if err == nil && int(uid) != os.Geteuid() {
			err = ErrOtherUser
		}
	}
	if err != nil {
		_ = conn.Close()
	}
	return err
}
