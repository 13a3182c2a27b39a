package config

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/localnet"
)

// A Satellite is the host and port of a Wyoming satellite. The empty one is none.
type Satellite string

var satelliteHost = lazy.Regexp(`^[a-z0-9][a-z0-9._-]{0,252}$`)

// tidySatellite also takes the machine's own sound devices from a room that has a satellite.
func (r *Room) tidySatellite() {
	if r.Satellite = Satellite(strings.TrimPrefix(keyword(string(r.Satellite)), "tcp://")); isNone(string(r.Satellite)) {
		r.Satellite = ""
	}
	if r.Satellite != "" {
		r.Microphone, r.Speaker = cmp.Or(r.Microphone, NoDevice), cmp.Or(r.Speaker, NoDevice)
	}
}

// checkSatellite lets a host name pass: what it resolves to is judged at each connection.
func (r Room) checkSatellite(earlier []Room) *problem {
	if r.Satellite == "" {
		return nil
	}
	host, port, _ := net.SplitHostPort(string(r.Satellite))
	number, portErr := strconv.ParseUint(port, 10, 16)
	address, addressErr := netip.ParseAddr(host)
	switch {
	case portErr != nil || number == 0 || addressErr != nil && !satelliteHost().MatchString(host):
		return &problem{"satellite", "must be a host and a port, such as 192.168.1.20:10700"}
	case addressErr == nil && !localnet.Inside(address):
		return &problem{"satellite", "is " + localnet.ErrOutside.Error()}
	case r.Microphone != NoDevice || r.Speaker != NoDevice:
		return &problem{"satellite", "is the room's microphone and speaker: take those two keys out"}
	}
	for _, other := range earlier {
		if other.Satellite == r.Satellite {
			return &problem{"satellite", fmt.Sprintf("is already that of the %s", other.Name)}
		}
	}
	return nil
}
