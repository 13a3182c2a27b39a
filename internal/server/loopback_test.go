package server_test

import (
	"errors"
	"net"
	"syscall"
	"testing"

	"github.com/sotto/sotto/internal/server"
)

func TestNobodyElseCanBeLocalhostAtItsPort(t *testing.T) {
	squatter, err := net.Listen("tcp", "[::1]:0")
	if err != nil {
		t.Skipf("this machine has no IPv6 loopback to take: %v", err)
	}
	_, port, _ := net.SplitHostPort(squatter.Addr().String())
	if _, err := server.ListenOnLoopback("127.0.0.1:" + port); !errors.Is(err, syscall.EADDRINUSE) {
		t.Errorf("beside another program on ::1: %v", err)
	}
	_ = squatter.Close()

	for _, hosts := range [][2]string{{"127.0.0.1", "::1"}, {"::1", "127.0.0.1"}} {
		listeners, err := server.ListenOnLoopback(net.JoinHostPort(hosts[0], "0"))
		if err != nil {
			t.Fatal(err)
		}
		_, port, _ := net.SplitHostPort(listeners[0].Addr().String())
		if _, err := net.Listen("tcp", net.JoinHostPort(hosts[1], port)); !errors.Is(err, syscall.EADDRINUSE) {
			t.Errorf("%s was left free beside %s: %v", hosts[1], hosts[0], err)
		}
		for _, l := range listeners {
			_ = l.Close()
		}
	}
}
