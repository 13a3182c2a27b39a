package server

import (
	"context"
	"net/http"

	"github.com/sotto/sotto/privacy"
)

// ErrOverlooked refuses private text to a Wall's browser.
var ErrOverlooked = Refuse(http.StatusForbidden, "overlooked", "someone else may be able to see this screen: open the page on your own device")

// A WallCheck says what of a member's a room may see now.
type WallCheck interface {
	MaySee(room, member string, level privacy.Level) bool
	// ShowsApprovals is whether it may see all that waits for the member, by what each request says.
	ShowsApprovals(room, member string) bool
}

// CheckWalls says who judges the rooms. Without one, a Wall's browser is shown nothing private.
func (api *API) CheckWalls(check WallCheck) { api.server.wallCheck = check }

// MaySee is the room's privacy check for a Wall's browser. Any other browser is the member's own.
func MaySee(ctx context.Context, level privacy.Level) bool {
	return passes(ctx, func(check WallCheck, room, member string) bool { return check.MaySee(room, member, level) })
}

// MaySeeApprovals is MaySee, for the requests that wait for the caller.
func MaySeeApprovals(ctx context.Context) bool {
	return MaySee(ctx, privacy.Secret) || passes(ctx, WallCheck.ShowsApprovals)
}

func passes(ctx context.Context, ask func(check WallCheck, room, member string) bool) bool {
	c := callerOf(ctx)
	if c.browser.Room == "" {
		return true
	}
	return c.browser.Member != "" && c.visit.wallCheck != nil && ask(c.visit.wallCheck, c.browser.Room, c.browser.Member)
}

// Private answers a Wall only while its room may see text of that level.
func Private[In, Out any](level privacy.Level, read func(context.Context, *In) (Out, error)) func(context.Context, *In) (Out, error) {
	return func(ctx context.Context, in *In) (none Out, _ error) {
		if !MaySee(ctx, level) {
			return none, ErrOverlooked
		}
		return read(ctx, in)
	}
}
