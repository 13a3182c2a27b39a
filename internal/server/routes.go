package server

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sotto/sotto/internal/clients"
)

// The security schemes of the OpenAPI document.
const (
	byToken = "token"
	byKey   = "deviceKey"
)

var securitySchemes = map[string]*huma.SecurityScheme{
	byToken: {Type: "http", Scheme: "bearer", Description: "From `sotto token create`. Each operation names the scope that it needs."},
	byKey: {Type: "http", Scheme: SignatureScheme, Description: "A nonce, a key id and a member's signature over the request. " +
		"Where it is optional, the socket may do without it."},
}

// An access is who may call a route. It is both documented and enforced from here.
type access struct {
	tag      string
	security []map[string][]string
	check    func(caller) error
}

func withScope(scope clients.Scope) access {
	return access{string(scope), []map[string][]string{{byToken: {string(scope)}}}, func(c caller) error {
		switch {
		case c.secret == "":
			return errNoToken
		case !slices.Contains(c.token.Scopes, scope):
			return Refuse(http.StatusForbidden, "scope", fmt.Sprintf("this token lacks the scope %s", scope))
		}
		return nil
	}}
}

var (
	errNoToken  = Refuse(http.StatusUnauthorized, "unauthorized", "this needs a token: run `sotto token create NAME`, and send Authorization: Bearer TOKEN")
	errBadToken = Refuse(http.StatusUnauthorized, "unauthorized", "the token is unknown or revoked")
)

// household admits the bare socket and members' keys.
var household = access{"house", []map[string][]string{{byKey: {}}, {}}, func(c caller) error {
	if c.secret != "" {
		return Refuse(http.StatusForbidden, "scope", "a client's token does not cover the house")
	}
	return nil
}}

func (s *Server) operation(who access, method, path, summary string) huma.Operation {
	return huma.Operation{
		Method: method, Path: path, Summary: summary, OperationID: huma.GenerateOperationID(method, path, new(body[Done])),
		Tags: []string{who.tag}, Security: who.security,
		MaxBodyBytes: maxUploadBytes + 1, BodyReadTimeout: -1, // admit has read the body, within its limits
		Middlewares: huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
			if err := who.check(callerOf(ctx.Context())); err != nil {
				_, w := humago.Unwrap(ctx)
				s.problem(err).write(w)
				return
			}
			next(ctx)
		}},
	}
}

func register[In, Out any](s *Server, o huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	registerOn(s, s.api, o, handle)
}

func registerOn[In, Out any](s *Server, api huma.API, o huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	huma.Register(api, o, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.problem(err)
		}
		return out, nil
	})
}

// route registers one operation whose response is a JSON body.
func route[In, Out any](s *Server, who access, method, path, summary string, handle func(context.Context, *In) (Out, error)) {
	register(s, s.operation(who, method, path, summary), func(ctx context.Context, in *In) (*body[Out], error) {
		out, err := handle(ctx, in)
		return &body[Out]{out}, err
	})
}

// clientRoute registers an operation on what belongs to the token's client.
func clientRoute[In, Out any](s *Server, scope clients.Scope, method, path, summary string, handle func(context.Context, *clients.Client, *In) (Out, error)) {
	route(s, withScope(scope), method, path, summary, func(ctx context.Context, in *In) (out Out, err error) {
		c, err := s.Clients.Client(callerOf(ctx).token.Name)
		if err != nil {
			return out, err
		}
		return handle(ctx, c, in)
	})
}

// Done is the answer of an operation that has nothing to report.
type Done struct{}

type (
	nothing     struct{}
	body[T any] struct{ Body T }
	byID        struct {
		ID string `path:"id" pattern:"^[\\w-]{1,64}$"`
	}
	bodyByID[T any] struct {
		ID   string `path:"id" pattern:"^[\\w-]{1,64}$"`
		Body T
	}
	byName struct {
		Name string `path:"name"`
	}
)
