package doctor

import (
	"context"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/https"
	"github.com/sotto/sotto/internal/model"
)

const (
	httpsCheck = "https"
	noHTTPS    = "not set up; phones and tablets need it: open Connections in the control panel"
	noPhones   = "phones and tablets cannot connect"
)

// https connects to nothing, so it says the same whether or not Sotto is running.
func (e examination) https(ctx context.Context, s https.Settings, listen string) {
	kept, err := https.Load(ctx, s)
	switch {
	case err != nil:
		e.found(httpsCheck, Broken, err.Error())
	case kept.Mode == https.Off:
		e.found(httpsCheck, OK, noHTTPS)
	case kept.Mode == https.Tailscale:
		e.tailscale(kept.Choice, listen)
		e.hostName(ctx, kept.Choice)
	default:
		e.certificate(kept, time.Now())
		e.hostName(ctx, kept.Choice)
	}
}

func (e examination) tailscale(c https.Choice, listen string) {
	if listen == config.NoListener {
		e.found(httpsCheck, Off, noPhones+": Tailscale needs a loopback address: set `listen` in the configuration")
		return
	}
	run := "run `" + https.TailscaleCommand(listen) + "`"
	if _, err := model.Program("tailscale"); err != nil {
		e.found(httpsCheck, Off, noPhones+": install Tailscale, and "+run)
		return
	}
	e.found(httpsCheck, OK, c.Address()+", if `tailscale serve status` lists it; otherwise "+run)
}

func (e examination) certificate(kept https.Kept, now time.Time) {
	const renew = "; replace it under Connections in the control panel"
	expires, err := kept.Expires(now)
	until := expires.Format(time.DateOnly)
	switch {
	case err != nil:
		e.found(httpsCheck, Off, noPhones+": "+err.Error()+renew)
	case expires.Sub(now) < https.RenewalTime:
		e.found(httpsCheck, Off, "the certificate expires on "+until+renew)
	case kept.Mode == https.Authority:
		e.found(httpsCheck, OK, kept.Address()+", with Sotto's own authority until "+until+"; each device installs /sotto.crt")
	default:
		e.found(httpsCheck, OK, kept.Address()+", with your certificate until "+until)
	}
}

// hostName asks this machine's resolver, which may know more or less than a phone's.
func (e examination) hostName(ctx context.Context, c https.Choice) {
	const check = "https name"
	if c.LoopbackOnly() {
		e.found(check, Off, noPhones+": "+c.Host+" works on this machine alone")
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	found, _ := net.DefaultResolver.LookupIP(ctx, "ip", c.Host) // whatever the cause, it leads nowhere
	own, _ := net.InterfaceAddrs()
	state, detail := judgeName(c.Host, found, own)
	e.found(check, state, detail)
}

func judgeName(host string, found []net.IP, own []net.Addr) (State, string) {
	for _, ip := range found {
		if !ip.IsLoopback() && slices.ContainsFunc(own, func(a net.Addr) bool { n, ok := a.(*net.IPNet); return ok && n.IP.Equal(ip) }) {
			return OK, fmt.Sprintf("%s leads to this machine, at %s", host, ip)
		}
	}
	if len(found) == 0 {
		return Off, host + " is unknown here: give this machine that name in your router, DNS or tailnet"
	}
	return Off, fmt.Sprintf("%s leads to %s, which is not this machine's address on the network", host, found[0])
}
