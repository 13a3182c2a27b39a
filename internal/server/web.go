package server

import (
	"context"
	"net"
	"net/http"

	"github.com/sotto/sotto/internal/clients"
)

// Access is which browsers may call a route of the web app. The zero value admits none.
type Access int

// The kinds of access.
const (
	Open     Access = iota + 1 // static files, signing in and one-time links
	Paired                     // any paired browser or session
	Personal                   // a member's passkey session or paired phone
	Session                    // a passkey session
	Owner                      // an owner's passkey session
)

// A Caller is the browser behind a request, as far as its cookies prove.
type Caller struct {
	Member, Role string          // of the session, or else of the paired phone
	Session      bool            // a passkey opened it
	Browser      string          // the id of a paired browser
	Room         string          // of a paired Wall
	Origin       string          // where the page is, such as http://localhost:8765
	Done         <-chan struct{} // closed when the caller is revoked or signs out; the request's context ends too
}

// Browsers knows the household's browsers and passkeys.
type Browsers interface {
	// Addresses are the origins, beyond loopback, at which Sotto answers.
	Addresses() []string
	// Identify reads the request's cookies.
	Identify(r *http.Request, origin string) Caller
	// Countersign returns nil if assertion is a passkey's signature for this change, and otherwise asks for one.
	Countersign(ctx context.Context, c Caller, summary string, request [32]byte, assertion string) error
}

// PasskeyHeader carries the assertion that RequireSignature asked for, as JSON.
const PasskeyHeader = "Sotto-Passkey"

var (
	errUnpaired    = Refuse(http.StatusUnauthorized, "unpaired", "this browser is not paired or signed in")
	errNotSignedIn = Refuse(http.StatusUnauthorized, "signin_needed", "sign in with your passkey first")
	errNotOwner    = Refuse(http.StatusForbidden, "not_owner", "only an owner may do that")
)

func (a Access) check(c Caller) error {
	switch {
	case a == Open:
		return nil
	case !c.Session && c.Browser == "":
		return errUnpaired
	case a == Paired, a == Personal && c.Member != "":
		return nil
	case !c.Session:
		return errNotSignedIn
	case a == Session, a == Owner && c.Role == "owner":
		return nil
	}
	return errNotOwner
}

// An API takes the web app's routes, before the server listens.
type API struct{ server *Server }

// API returns the means to add routes.
func (s *Server) API() *API { return &API{s} }

// Admit says who knows the browsers.
func (api *API) Admit(b Browsers) { api.server.Browsers = b }

// Tokens returns the clients' tokens, as the server checks them.
func (api *API) Tokens() *clients.Tokens { return api.server.Tokens }

type webRoute struct {
	access Access
	raw    bool // its body need not be JSON
}

// The inputs of a Route.
type (
	// Nothing is no input.
	Nothing = nothing
	// Body is a JSON body.
	Body[T any] = body[T]
	// ByID is the path's {id}.
	ByID = byID
	// BodyByID is the path's {id} and a JSON body.
	BodyByID[T any] = bodyByID[T]
)

// Route adds an operation whose response is a JSON body. It is the page's own, so the OpenAPI document leaves it out.
func Route[In, Out any](api *API, who Access, method, path, summary string, handle func(context.Context, *In) (Out, error)) {
	s := api.server
	s.web[method+" "+path] = webRoute{access: who}
	o := s.operation(access{}, method, path, summary)
	o.Middlewares, o.Tags = nil, nil // admit has checked
	registerOn(s, s.webAPI(), o, func(ctx context.Context, in *In) (*body[Out], error) {
		out, err := handle(ctx, in)
		return &body[Out]{out}, err
	})
}

// Handle adds a plain handler, for sockets, pictures and uploads of up to 25 MB.
func (api *API) Handle(who Access, pattern string, handler http.Handler) {
	api.server.web[pattern] = webRoute{access: who, raw: true}
	api.server.mux.Handle(pattern, handler)
}

// Serve answers on one more listener, by the same rules, until either is closed.
func (api *API) Serve(l net.Listener) error { return api.server.Serve(l) }

// Fail answers a plain handler's request with the error, as a Route would.
func (api *API) Fail(w http.ResponseWriter, err error) { api.server.problem(err).write(w) }

// CallerOf returns the browser that made the request.
func CallerOf(ctx context.Context) Caller { return callerOf(ctx).browser }

// RequireSignature comes before any change that loosens something. It returns nil once the request,
// with its method, path and body, is signed by the caller's passkey, and the summary is in the ledger.
// Until then it returns the problem that asks the page for that signature.
func RequireSignature(ctx context.Context, summary string) error {
	c := callerOf(ctx)
	if c.visit == nil || c.browser.Member == "" {
		return errNotSignedIn
	}
	if c.visit.signed {
		return nil
	}
	err := c.visit.browsers.Countersign(ctx, c.browser, summary, c.visit.digest(), c.visit.request.Header.Get(PasskeyHeader))
	c.visit.signed = err == nil
	return err
}
