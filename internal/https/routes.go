package https

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/server"
)

// State is what the page shows. It holds no key.
type State struct {
	Mode             Mode      `json:"mode"`
	Host             string    `json:"host"`
	Port             int       `json:"port"`
	Address          string    `json:"address"`
	Expires          time.Time `json:"expires,omitzero"`
	Fingerprint      string    `json:"fingerprint,omitempty"` // of the authority
	Trouble          string    `json:"trouble,omitempty"`
	SuggestedHost    string    `json:"suggested_host"`
	TailscaleCommand string    `json:"tailscale_command"`
}

// A SetupStep is made at first run, when there is no passkey yet and the set-up link stands for one.
type SetupStep struct {
	Token  string `json:"token"`
	Choice Choice `json:"choice,omitzero" required:"false"`
}

// Register adds the owner's routes, those of first run, and the authority's certificate.
func Register(api *server.API, f *Front) {
	server.Route(api, server.Owner, http.MethodGet, "/v1/https", "Read how HTTPS is set up",
		func(context.Context, *server.Nothing) (State, error) { return f.state(), nil })
	server.Route(api, server.Owner, http.MethodPut, "/v1/https", "Turn on HTTPS",
		func(ctx context.Context, in *server.Body[Choice]) (State, error) {
			return f.turnOn(ctx, in.Body, server.RequireSignature)
		})
	server.Route(api, server.Owner, http.MethodDelete, "/v1/https", "Turn off HTTPS",
		func(ctx context.Context, _ *server.Nothing) (server.Done, error) {
			return server.Done{}, f.choose(ctx, Choice{})
		})
	server.Route(api, server.Open, http.MethodPost, "/v1/setup/https/state", "Read how HTTPS is set up, at first run",
		func(ctx context.Context, in *server.Body[SetupStep]) (State, error) {
			if err := f.CheckSetup(ctx, in.Body.Token); err != nil {
				return State{}, err
			}
			return f.state(), nil
		})
	server.Route(api, server.Open, http.MethodPost, "/v1/setup/https", "Turn on HTTPS, at first run",
		func(ctx context.Context, in *server.Body[SetupStep]) (State, error) {
			if err := f.CheckSetup(ctx, in.Body.Token); err != nil {
				return State{}, err
			}
			return f.turnOn(ctx, in.Body.Choice, func(context.Context, string) error { return nil })
		})
	// A device fetches it before it trusts Sotto, and so before it can pair.
	api.Handle(server.Open, "GET /sotto.crt", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		certificate := f.authority()
		if certificate == nil {
			api.Fail(w, server.Refuse(http.StatusNotFound, "not_found", "Sotto's own certificate authority is not in use"))
			return
		}
		w.Header().Set("Content-Type", "application/x-x509-ca-cert")
		_, _ = w.Write(certificate) // the caller may have gone
	}))
}

func (f *Front) turnOn(ctx context.Context, c Choice, consent func(ctx context.Context, summary string) error) (State, error) {
	c, err := c.checked(f.Now())
	if err != nil {
		return State{}, fmt.Errorf("%w: %w", server.ErrBadRequest, err)
	}
	if err := consent(ctx, c.summary()); err != nil {
		return State{}, err
	}
	if err := f.choose(ctx, c); err != nil {
		return State{}, err
	}
	return f.state(), nil
}

func (f *Front) snapshot() (Kept, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.kept, f.failure
}

// authority returns its certificate as DER, which every system's installer takes, or nil if it is not in use.
func (f *Front) authority() []byte {
	k, _ := f.snapshot()
	held, err := k.Authority.parse()
	if k.Mode != Authority || err != nil {
		return nil
	}
	return held.Leaf.Raw
}

func (f *Front) state() State {
	k, failure := f.snapshot()
	expires, err := k.Expires(f.Now())
	s := State{Mode: k.Mode, Host: k.Host, Port: k.Port, Address: k.Address(), Expires: expires, SuggestedHost: cmp.Or(k.AuthorityHost, machineName())}
	if err = cmp.Or(failure, err); err != nil {
		s.Trouble = err.Error()
	}
	if certificate := f.authority(); certificate != nil {
		s.Fingerprint = fmt.Sprintf("% X", sha256.Sum256(certificate))
	}
	if loopback := f.Loopback(); loopback != "" {
		s.TailscaleCommand = TailscaleCommand(loopback)
	}
	return s
}

// machineName is the name that the machine announces by multicast DNS, if it does.
func machineName() string {
	name, err := os.Hostname()
	if err != nil {
		return ""
	}
	name, _, _ = strings.Cut(strings.ToLower(name), ".")
	return name + ".local"
}
