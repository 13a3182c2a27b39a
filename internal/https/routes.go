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
	PasskeyLink      string    `json:"passkey_link,omitempty"` // once, for an owner with no passkey under the new name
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
	server.Route(api, server.Owner, http.MethodPut, "/v1/https", "Turn on HTTPS", f.chooseSigned)
	server.Route(api, server.Owner, http.MethodDelete, "/v1/https", "Turn off HTTPS",
		func(ctx context.Context, _ *server.Nothing) (server.Done, error) {
			return server.Done{}, f.turnOff(ctx)
		})
	server.Route(api, server.Open, http.MethodPost, "/v1/setup/https/state", "Read how HTTPS is set up, at first run",
		func(ctx context.Context, in *server.Body[SetupStep]) (State, error) {
			if err := f.Addresses.CheckLink(ctx, in.Body.Token); err != nil {
				return State{}, err
			}
			return f.state(), nil
		})
	server.Route(api, server.Open, http.MethodPost, "/v1/setup/https", "Turn on HTTPS, at first run", f.chooseByLink)
	// A device fetches it before it trusts Sotto, and so before it can pair.
	api.Handle(server.Open, "GET /sotto.crt", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		f.mu.Lock()
		certificate := f.kept.authority()
		f.mu.Unlock()
		if certificate == nil {
			api.Fail(w, server.Refuse(http.StatusNotFound, "not_found", "Sotto's own certificate authority is not in use"))
			return
		}
		w.Header().Set("Content-Type", "application/x-x509-ca-cert")
		_, _ = w.Write(certificate) // the caller may have gone
	}))
}

func (f *Front) chooseSigned(ctx context.Context, in *server.Body[Choice]) (State, error) {
	c, err := in.Body.checked(f.Now())
	if err != nil {
		return State{}, fmt.Errorf("%w: %w", server.ErrBadRequest, err)
	}
	if err := server.RequireSignature(ctx, c.summary()); err != nil {
		return State{}, err
	}
	var link string
	err = f.choose(ctx, c, func(ctx context.Context, address string) error {
		invitation, err := f.Addresses.Move(ctx, address)
		if invitation != nil {
			link = invitation.URL
		}
		return err
	})
	state := f.state()
	state.PasskeyLink = link
	return state, err
}

func (f *Front) chooseByLink(ctx context.Context, in *server.Body[SetupStep]) (State, error) {
	if err := f.Addresses.CheckLink(ctx, in.Body.Token); err != nil {
		return State{}, err
	}
	c, err := in.Body.Choice.checked(f.Now())
	if err != nil {
		return State{}, fmt.Errorf("%w: %w", server.ErrBadRequest, err)
	}
	err = f.choose(ctx, c, f.Addresses.Settle)
	return f.state(), err
}

// authority returns its certificate as DER, which every system's installer takes, or nil if it is not in use.
func (k Kept) authority() []byte {
	held, err := k.Authority.parse()
	if k.Mode != Authority || err != nil {
		return nil
	}
	return held.Leaf.Raw
}

func (f *Front) state() State {
	f.mu.Lock()
	defer f.mu.Unlock()
	k := f.kept
	expires, err := k.Expires(f.Now())
	s := State{Mode: k.Mode, Host: k.Host, Port: k.Port, Address: k.Address(), Expires: expires, SuggestedHost: cmp.Or(k.AuthorityHost, machineName())}
	if err = cmp.Or(f.failure, err); err != nil {
		s.Trouble = err.Error()
	}
	if certificate := k.authority(); certificate != nil {
		s.Fingerprint = fmt.Sprintf("% X", sha256.Sum256(certificate))
	}
	if f.loopback != "" {
		s.TailscaleCommand = TailscaleCommand(f.loopback)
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
