package localnet

import (
	"errors"
	"net/netip"
	"testing"
)

// Only the checks are called: nothing is dialled.
func TestOnlyOrdinaryAddressesArePublic(t *testing.T) {
	for _, address := range []string{
		"127.0.0.1:80", "[::1]:80", "0.0.0.0:80", "[::]:80", "10.0.0.1:80", "172.31.0.1:80", "192.168.0.1:443", "100.64.0.1:80",
		"169.254.1.1:80", "168.63.129.16:80", "192.0.0.8:80", "198.18.0.1:80", "224.0.0.1:80", "255.255.255.255:80",
		"[fe80::1%eth0]:80", "[2600::1%eth0]:80", "[fd12::1]:80", "[ff02::1]:80", "[::ffff:127.0.0.1]:80", "[::10.0.0.1]:80",
		"[64:ff9b::a00:1]:80", "[2002:a00:1::]:80", "[2001::a00:1]:80", "/run/some.sock", "",
	} {
		if err := PublicDialer().ControlContext(t.Context(), "tcp", address, nil); !errors.Is(err, ErrNotPublic) {
			t.Errorf("%q: got %v", address, err)
		}
	}
	own := []netip.Prefix{netip.MustParsePrefix("2600:1:2:3::9/64")}
	for address, public := range map[string]bool{"172.32.0.1": true, "::ffff:172.32.0.1": true, "2600:1:2:4::1": true, "2600:1:2:3::1": false} {
		if Public(netip.MustParseAddr(address), own) != public {
			t.Errorf("%s: want public = %v", address, public)
		}
	}
	if err := PublicDialer().ControlContext(t.Context(), "tcp", "172.32.0.1:443", nil); err != nil {
		t.Errorf("a public address: %v", err)
	}
}
