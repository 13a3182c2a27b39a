package localnet

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"syscall"
	"time"

	"code.dny.dev/ssrf"
)

// ErrNotPublic means that an address is private, loopback, link-local or otherwise special.
var ErrNotPublic = errors.New("not a public address")

// Azure serves its machines' agent at this one ordinary address.
var azureHost = netip.AddrFrom4([4]byte{168, 63, 129, 16})

// Public reports whether an address is an ordinary one on the internet, and on none of the machine's own
// networks: with IPv6, the devices of a house have ordinary addresses too.
func Public(addr netip.Addr, own []netip.Prefix) bool {
	addr = addr.Unmap()
	return addr.IsValid() && addr != azureHost && ssrf.New().SafeAddr(addr) == nil &&
		!slices.ContainsFunc(own, func(network netip.Prefix) bool { return network.Contains(addr) })
}

// PublicDialer checks each address after resolution and before connecting, so a name cannot lead into the house.
func PublicDialer() *net.Dialer {
	return &net.Dialer{Timeout: 5 * time.Second, ControlContext: admitPublic}
}

func admitPublic(_ context.Context, _, address string, _ syscall.RawConn) error {
	own, err := ownNetworks()
	if err != nil {
		return err
	}
	if target, err := netip.ParseAddrPort(address); err != nil || !Public(target.Addr(), own) {
		return ErrNotPublic
	}
	return nil
}

func ownNetworks() (own []netip.Prefix, err error) {
	addresses, err := net.InterfaceAddrs()
	for _, address := range addresses {
		if network, err := netip.ParsePrefix(address.String()); err == nil {
			// DHCPv6 gives an address with no network, though its neighbours share the first 64 bits.
			own = append(own, netip.PrefixFrom(network.Addr(), min(network.Bits(), 64)))
		}
	}
	return own, err
}
