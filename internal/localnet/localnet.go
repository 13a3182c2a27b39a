// Package localnet keeps connections inside the house: on loopback or a private address.
package localnet

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"
	"time"
)

// ErrOutside means that an address is neither loopback nor private.
var ErrOutside = errors.New("not a loopback or private address")

// ErrRedirect means that a server pointed elsewhere, which is never followed.
var ErrRedirect = errors.New("redirects are not followed")

// Cloud hosts serve their metadata, credentials included, at these addresses inside the private range.
var metadata = []netip.Prefix{
	netip.MustParsePrefix("fd00:ec2::/32"),
	netip.MustParsePrefix("fd20:ce::/32"),
}

// Inside reports whether an address is loopback or private. Link-local ones are not.
func Inside(addr netip.Addr) bool {
	addr = addr.Unmap().WithZone("")
	for _, prefix := range metadata {
		if prefix.Contains(addr) {
			return false
		}
	}
	return addr.IsLoopback() || addr.IsPrivate()
}

// CheckURL refuses what can be told from a URL alone. A host name passes: Dialer judges what it resolves to.
// Errors do not repeat the URL, which may hold a secret.
func CheckURL(raw string) (*url.URL, error) {
	u, err := url.Parse(raw)
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return nil, errors.New("the address must look like http://127.0.0.1:11434/v1")
	case u.User != nil:
		return nil, errors.New("the address must not hold a user name or password")
	}
	if addr, err := netip.ParseAddr(u.Hostname()); err == nil && !Inside(addr) {
		return nil, fmt.Errorf("%s is %w", addr, ErrOutside)
	}
	return u, nil
}

// Dialer checks each address after resolution and before connecting, so a name cannot lead outside.
func Dialer() *net.Dialer {
	return &net.Dialer{Timeout: 5 * time.Second, ControlContext: admit}
}

func admit(_ context.Context, _, address string, _ syscall.RawConn) error {
	if target, err := netip.ParseAddrPort(address); err != nil || !Inside(target.Addr()) {
		return fmt.Errorf("%s is %w", address, ErrOutside)
	}
	return nil
}

// Client returns an HTTP client that stays inside the house, uses no proxy and follows no redirect.
func Client() *http.Client { return ClientVia(Dialer().DialContext) }

// ClientVia is Client over connections of the caller's own, such as to a Unix socket.
func ClientVia(dial func(ctx context.Context, network, address string) (net.Conn, error)) *http.Client {
	return &http.Client{
		Transport: &http.Transport{
			DialContext:         dial,
			TLSHandshakeTimeout: 5 * time.Second,
			IdleConnTimeout:     time.Minute,
			DisableCompression:  true,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return ErrRedirect },
	}
}
