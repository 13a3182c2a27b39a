package panel

import (
	"context"
	"fmt"
	"net/http"

	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/privacy"
)

type token struct {
	Name   string          `json:"name"`
	Scopes []clients.Scope `json:"scopes" minItems:"1" maxItems:"16"`
}

type secret struct {
	Token string `json:"token"`
}

func (p *panel) tokenRoutes() {
	server.Route(p.api, server.Owner, http.MethodGet, "/v1/clients", "List the clients that have a token", server.Private(privacy.Personal, p.listTokens))
	server.Route(p.api, server.Owner, http.MethodPost, "/v1/clients", "Make a client's token, which is shown only now",
		server.Private(privacy.Personal, p.createToken))
	server.Route(p.api, server.Owner, http.MethodDelete, "/v1/clients/{name}", "Revoke a client's token",
		func(ctx context.Context, in *byName) (server.Done, error) {
			return server.Done{}, p.tokens.Revoke(context.WithoutCancel(ctx), in.Name)
		})
}

func (p *panel) listTokens(context.Context, *server.Nothing) ([]token, error) {
	list := []token{}
	for _, t := range p.tokens.List() {
		list = append(list, token{t.Name, t.Scopes})
	}
	return list, nil
}

func (p *panel) createToken(ctx context.Context, in *server.Body[token]) (out secret, err error) {
	name, scopes := in.Body.Name, in.Body.Scopes
	if err := clients.CheckToken(name, scopes); err != nil {
		return out, invalid(err)
	}
	if err := server.RequireSignature(ctx, fmt.Sprintf("Give the program %s a new token for %v", name, scopes)); err != nil {
		return out, err
	}
	_, out.Token, err = p.tokens.Create(ctx, name, scopes...)
	return out, err
}
