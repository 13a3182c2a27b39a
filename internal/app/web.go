package app

import (
	"context"
	"net/http"

	"github.com/sotto/sotto/internal/agents/screens"
	"github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/panel"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/wall"
	"github.com/sotto/sotto/internal/web"
)

// web joins the web app's parts to the server, before it listens. What they start ends with ctx.
// It returns what gives the one-time set-up link, which is empty once a passkey exists.
func (l *live) web(ctx context.Context, api *server.API) (setupLink func(address string) string, err error) {
	people, err := l.identity(ctx, api)
	if err != nil {
		return nil, err
	}
	if err := l.phones(ctx, api, people); err != nil {
		return nil, err
	}
	listenHTTPS, err := l.connections(ctx, api, people)
	if err != nil {
		return nil, err
	}
	panel.Register(api, l, api.Tokens())
	screens.Register(api, l.Agents(), people)
	wall.Register(api, l)
	web.Register(api, l)
	server.Route(api, server.Session, http.MethodGet, "/v1/downloads", "How far the models have downloaded",
		func(context.Context, *server.Nothing) ([]household.Download, error) { return l.Downloads(), nil })
	return func(address string) string {
		listenHTTPS(address)
		return l.setupLink(ctx, people, address)
	}, ctx.Err()
}
