package panel

import (
	"context"
	"net/http"

	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/privacy"
)

// showable says what the caller's screen may show now.
type showable struct {
	Personal bool `json:"personal"`
	Secret   bool `json:"secret"`
}

func (p *panel) wallRoutes() {
	p.api.CheckWalls(p)
	server.Route(p.api, server.Paired, http.MethodGet, "/v1/me/showable", "What this screen may show now",
		func(ctx context.Context, _ *server.Nothing) (showable, error) {
			return showable{server.MaySee(ctx, privacy.Personal), server.MaySee(ctx, privacy.Secret)}, nil
		})
}

// MaySee implements server.WallCheck.
func (p *panel) MaySee(room, member string, level privacy.Level) bool {
	r, err := p.house.Room(room)
	if err != nil {
		return false
	}
	var audience privacy.Audience
	r.Loop.Call(func() { audience = r.Audience(member) })
	audience.Headphones = false // they do not cover a screen
	return audience.MayHear(level)
}

// ShowsApprovals implements server.WallCheck.
func (p *panel) ShowsApprovals(room, member string) (shows bool) {
	if r, err := p.house.Room(room); err == nil {
		r.Loop.Call(func() { shows = r.ShowsApprovals(member) })
	}
	return shows
}
