package app

import (
	"context"

	"github.com/sotto/sotto/internal/server"
)

// web joins the web app's parts to the server, before it listens. What they start ends with ctx.
// It returns what gives the one-time set-up link, which is empty once a passkey exists.
func (l *live) web(ctx context.Context, api *server.Server) (setupLink func(address string) string, err error) {
	return func(string) string { return "" }, ctx.Err()
}
