package notify

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"syscall"
	"time"

	"github.com/sotto/sotto/internal/localnet"
)

var errForbiddenAddress = errors.New("notices may not go to that address")

// tailnet is the shared address space, from which Tailscale numbers its machines.
var tailnet = netip.MustParsePrefix("100.64.0.0/10")

// unrouted holds what is neither private nor on the internet, and IPv6 ranges that stand for any IPv4 address.
var unrouted = []netip.Prefix{
	tailnet,
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/3"),
	netip.MustParsePrefix("2001::/32"),
	netip.MustParsePrefix("2002::/16"),
	netip.MustParsePrefix("fec0::/10"),
}

func public(addr netip.Addr) bool {
	addr = addr.Unmap().WithZone("")
	return addr.IsGlobalUnicast() && !addr.IsPrivate() &&
		!slices.ContainsFunc(unrouted, func(p netip.Prefix) bool { return p.Contains(addr) })
}

func publicOrOwn(addr netip.Addr) bool {
	return public(addr) || localnet.Inside(addr) || tailnet.Contains(addr.Unmap())
}

// A reach is the addresses that one kind of notice may go to.
type reach func(netip.Addr) bool

// admits judges what can be told from a URL alone. A host name passes: the client judges what it resolves to.
func (r reach) admits(u *url.URL) bool {
	addr, err := netip.ParseAddr(u.Hostname())
	return u.Hostname() != "" && u.User == nil && (err != nil || r(addr))
}

// client checks each address after resolution and before connecting. It uses no proxy and follows no redirect.
func (r reach) client() *http.Client {
	dialer := net.Dialer{Timeout: 5 * time.Second, ControlContext: func(_ context.Context, _, address string, _ syscall.RawConn) error {
		if target, err := netip.ParseAddrPort(address); err != nil || !r(target.Addr()) {
			return errForbiddenAddress
		}
		return nil
	}}
	return localnet.ClientVia(dialer.DialContext)
}

// withoutURL drops the address from a client's error, since topics and endpoints are secrets.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
