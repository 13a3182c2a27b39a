package https

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/lazy"
)

// A Mode is where the trusted certificate comes from.
type Mode string

// The modes.
const (
	Off       Mode = ""
	Authority Mode = "authority" // Sotto's own certificate authority
	Own       Mode = "own"       // the owner's certificate and key
	Tailscale Mode = "tailscale" // `tailscale serve` stands in front, and Sotto opens no port
)

const (
	settingName = "https"
	defaultPort = 8443
	httpsPort   = 443
)

// A Choice is what the owner asks for.
type Choice struct {
	Mode        Mode   `json:"mode" enum:"authority,own,tailscale"`
	Host        string `json:"host" maxLength:"300"`
	Port        int    `json:"port,omitempty" minimum:"0" maximum:"65535"`
	Certificate string `json:"certificate,omitempty" maxLength:"32768"`
	Key         string `json:"key,omitempty" maxLength:"16384"`
}

// The last label starts with a letter, which tells a name from an IP address.
var hostPattern = lazy.Regexp(`^([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z]([a-z0-9-]{0,61}[a-z0-9])?$`)

// checked returns the choice as it is kept, or says what to change. The host may be a pasted address.
func (c Choice) checked(now time.Time) (Choice, error) {
	c.Host = strings.TrimRight(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(c.Host)), "https://"), "/.")
	switch {
	case len(c.Host) > 253 || !hostPattern().MatchString(c.Host):
		return c, errors.New("the name must look like sotto.home.arpa, with no port: passkeys do not work at an IP address")
	case c.Mode == Off:
		return c, errors.New("choose where the certificate comes from")
	case c.Mode == Tailscale && !strings.HasSuffix(c.Host, ".ts.net"):
		return c, errors.New("a Tailscale name ends in .ts.net: `tailscale serve` prints it")
	case c.Mode == Tailscale:
		return Choice{Mode: c.Mode, Host: c.Host, Port: httpsPort}, nil
	case c.Mode == Authority:
		return Choice{Mode: c.Mode, Host: c.Host, Port: cmp.Or(c.Port, defaultPort)}, nil
	}
	c.Port = cmp.Or(c.Port, defaultPort)
	own, err := pair{c.Certificate, c.Key}.parse()
	if err != nil {
		return c, err
	}
	if own.Leaf.VerifyHostname(c.Host) != nil {
		return c, fmt.Errorf("the certificate is not for %s; its names are %.200q", c.Host, own.Leaf.DNSNames)
	}
	return c, checkDates(own.Leaf, now)
}

// Address is the origin at which browsers find Sotto.
func (c Choice) Address() string {
	switch {
	case c.Mode == Off:
		return ""
	case c.Port == httpsPort:
		return "https://" + c.Host
	}
	return "https://" + net.JoinHostPort(c.Host, strconv.Itoa(c.Port))
}

// LoopbackOnly reports whether the name is one that no other machine can reach.
func (c Choice) LoopbackOnly() bool { return strings.HasSuffix(c.Host, ".localhost") }

// listenAddress is empty when Sotto opens no port.
func (c Choice) listenAddress() string {
	switch {
	case c.Mode == Off || c.Mode == Tailscale:
		return ""
	case c.LoopbackOnly():
		return fmt.Sprint("127.0.0.1:", c.Port)
	}
	return fmt.Sprint(":", c.Port)
}

func (c Choice) summary() string {
	if c.Mode == Tailscale {
		return "Answer at " + c.Address() + ", behind Tailscale"
	}
	return "Open Sotto to the network at " + c.Address()
}

// TailscaleCommand is what puts Tailscale in front of Sotto's loopback address.
func TailscaleCommand(loopback string) string { return "tailscale serve --bg http://" + loopback }

// Settings is the encrypted store, as far as HTTPS needs it.
type Settings interface {
	Setting(ctx context.Context, key string, into any) (found bool, err error)
	PutSetting(ctx context.Context, key string, value any) error
}

// Kept is the choice in the store.
type Kept struct {
	Choice
	// The authority outlasts other choices, so that phones which trust it still do on a return to its name.
	Authority     pair
	AuthorityHost string
}

// Load reads the choice, which is Off if none was made.
func Load(ctx context.Context, s Settings) (k Kept, err error) {
	_, err = s.Setting(ctx, settingName, &k)
	return k, err
}

// with returns what to keep for a new choice.
func (k Kept) with(c Choice, now time.Time) (_ Kept, err error) {
	k.Choice = c
	if c.Mode != Authority {
		return k, nil
	}
	if _, err := k.Expires(now.Add(RenewalTime)); k.AuthorityHost == c.Host && err == nil {
		return k, nil
	}
	k.AuthorityHost = c.Host
	k.Authority, err = newAuthority(c.Host, now)
	return k, err
}

func (k Kept) pair() pair {
	if k.Mode == Authority {
		return k.Authority
	}
	return pair{k.Certificate, k.Key}
}

// Expires returns when the owner must next act, and an error if the certificate is no good now.
// It is zero when Sotto holds no certificate.
func (k Kept) Expires(now time.Time) (time.Time, error) {
	if k.listenAddress() == "" {
		return time.Time{}, nil
	}
	held, err := k.pair().parse()
	if err != nil {
		return time.Time{}, err
	}
	return held.Leaf.NotAfter, checkDates(held.Leaf, now)
}
