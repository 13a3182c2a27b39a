// Package panel serves the control panel: members, rooms, tokens, the policy and the household's records.
//
// Whatever loosens something is checked first, then signed by the caller's passkey, and only then changed.
package panel

import (
	"context"
	"math"
	"net/http"
	"sync"

	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

const pageSize = 50

type panel struct {
	api    *server.API
	house  household.Household
	tokens *clients.Tokens
	// changing is held from judging a change to making it, so that two cannot add up to an unsigned loosening.
	changing sync.Mutex
}

// Register adds the panel's routes.
func Register(api *server.API, house household.Household, tokens *clients.Tokens) {
	p := &panel{api: api, house: house, tokens: tokens}
	p.memberRoutes()
	p.enrolmentRoutes()
	p.calibrationRoutes()
	p.roomRoutes()
	p.tokenRoutes()
	p.policyRoutes()
	p.transcriptRoutes()
	p.visitorRoutes()
	p.ledgerRoutes()
	p.wallRoutes()
}

// changeRoute adds a route that changes something, one at a time.
func changeRoute[In any](p *panel, who server.Access, method, path, summary string, change func(context.Context, *In) error) {
	server.Route(p.api, who, method, path, summary, func(ctx context.Context, in *In) (server.Done, error) {
		p.changing.Lock()
		defer p.changing.Unlock()
		return server.Done{}, change(ctx, in)
	})
}

// apply makes a change and rebuilds the rooms, even if the page has gone meanwhile.
func (p *panel) apply(ctx context.Context, edit func(context.Context, *store.Store) error) error {
	ctx = context.WithoutCancel(ctx)
	return p.house.Change(ctx, func() error { return edit(ctx, p.house.Store()) })
}

// invalid tells the caller an error whose text says what to change.
func invalid(err error) error {
	if err == nil {
		return nil
	}
	return server.Refuse(http.StatusUnprocessableEntity, "bad_request", err.Error())
}

func notFound(detail string) error { return server.Refuse(http.StatusNotFound, "not_found", detail) }

func isOwner(ctx context.Context) bool { return server.CallerOf(ctx).Role == store.RoleOwner }

var errNotYours = server.Refuse(http.StatusForbidden, "not_owner", "only an owner may do that")

type (
	byName struct {
		Name string `path:"name"`
	}
	bodyByName[T any] struct {
		Name string `path:"name"`
		Body T
	}
	paged struct {
		Before int64 `query:"before" minimum:"0"`
	}
)

// A page lists the newest first. Next is the "before" of the following page, or 0 after the last.
type page[T any] struct {
	Items []T   `json:"items"`
	Next  int64 `json:"next"`
}

// pageOf reads one more than a page, to learn whether another follows.
func pageOf[Kept, Shown any](before int64, read func(before int64, limit int) ([]Kept, error), show func(Kept) (id int64, _ Shown)) (page[Shown], error) {
	if before == 0 {
		before = math.MaxInt64
	}
	kept, err := read(before, pageSize+1)
	out := page[Shown]{Items: []Shown{}}
	for _, one := range kept[:min(len(kept), pageSize)] {
		id, shown := show(one)
		if out.Items = append(out.Items, shown); len(kept) > pageSize {
			out.Next = id
		}
	}
	return out, err
}
