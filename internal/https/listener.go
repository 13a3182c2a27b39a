package https

import (
	"context"
	"net"
	"time"

	"golang.org/x/net/netutil"
)

const (
	maxConnections = 256
	// lastWords lets the answer to the request that closed a listener get out.
	lastWords = 500 * time.Millisecond
)

// A listener takes its connections with it, so that off is off for a Wall's open socket too.
type listener struct {
	net.Listener
	life context.Context
	end  context.CancelFunc
}

func listen(address string) (net.Listener, error) {
	l, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	life, end := context.WithCancel(context.Background())
	return listener{netutil.LimitListener(l, maxConnections), life, end}, nil
}

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return connection{conn, context.AfterFunc(l.life, func() { _ = conn.Close() })}, nil
}

func (l listener) Close() error {
	time.AfterFunc(lastWords, l.end)
	return l.Listener.Close()
}

type connection struct {
	net.Conn
	release func() bool
}

func (c connection) Close() error {
	c.release()
	return c.Conn.Close()
}
