package panel

import (
	"context"
	"net/http"

	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/privacy"
)

var errOverlooked = server.Refuse(http.StatusForbidden, "overlooked", "someone else may be able to see this screen: open the page on your own device")

// showable says what the caller's screen may show now.
type showable struct {
	Personal bool `json:"personal"`
	Secret   bool `json:"secret"`
}

func (p *panel) wallRoutes() {
	server.Route(p.api, server.Paired, http.MethodGet, "/v1/me/showable", "What this screen may show now",
		func(ctx context.Context, _ *server.Nothing) (showable, error) {
			return showable{p.maySee(ctx, privacy.Personal), p.maySee(ctx, privacy.Secret)}, nil
		})
}

// maySee is the room's privacy check for the panel in a Wall's browser. Any other browser is the member's own.
func (p *panel) maySee(ctx context.Context, level privacy.Level) bool {
	caller := server.CallerOf(ctx)
	if caller.Room == "" {
		return true
	}
	r, err := p.house.Room(caller.Room)
	if err != nil || caller.Member == "" {
		return false
	}
	var audience privacy.Audience
	r.Loop.Call(func() { audience = r.Audience(caller.Member) })
	audience.Headphones = false // they do not cover a screen
	return audience.MayHear(level)
}

// private answers a Wall only while its room may see text of that level.
func private[In, Out any](p *panel, level privacy.Level, read func(context.Context, *In) (Out, error)) func(context.Context, *In) (Out, error) {
	return func(ctx context.Context, in *In) (nothing Out, _ error) {
		if !p.maySee(ctx, level) {
			return nothing, errOverlooked
		}
		return read(ctx, in)
	}
}
