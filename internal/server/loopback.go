package server

import (
	"errors"
	"net"
	"net/netip"
	"syscall"
)

// ListenOnLoopback listens at an address, and then at its port on the other family's loopback. Browsers take
// either for localhost, so a program that held the other would be Sotto's own page to them.
func ListenOnLoopback(address string) ([]net.Listener, error) {
	first, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	bound, other := first.Addr().(*net.TCPAddr).AddrPort(), netip.IPv6Loopback()
	if !bound.Addr().Unmap().Is4() {
		other = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	second, err := net.Listen("tcp", netip.AddrPortFrom(other, bound.Port()).String())
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, errors.Join(err, first.Close())
	case err != nil: // the machine lacks that family, so nobody else can have it either
		return []net.Listener{first}, nil
	}
	return []net.Listener{first, second}, nil
}
