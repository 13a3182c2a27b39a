package panel

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/privacy"
)

type entry struct {
	ID          int64     `json:"id"`
	Time        time.Time `json:"time,omitzero"`
	Kind        string    `json:"kind"`
	Explanation string    `json:"explanation"`
	Altered     bool      `json:"altered"`
}

type chain struct {
	Entries int64    `json:"entries"`
	Breaks  []string `json:"breaks"`
}

type byNumber struct {
	ID int64 `path:"id"`
}

func (p *panel) ledgerRoutes() {
	server.Route(p.api, server.Owner, http.MethodGet, "/v1/ledger", "The ledger", server.Private(privacy.Personal, p.ledger))
	server.Route(p.api, server.Owner, http.MethodGet, "/v1/ledger/{id}/why", "A decision, from the request to its result", server.Private(privacy.Personal, p.why))
	server.Route(p.api, server.Owner, http.MethodGet, "/v1/ledger/chain", "Check that no entry was changed, moved or removed", p.chain)
}

func (p *panel) ledger(ctx context.Context, in *paged) (page[entry], error) {
	return pageOf(in.Before, func(before int64, limit int) ([]store.Entry, error) {
		return p.house.Store().EntriesBefore(ctx, before, limit)
	}, func(e store.Entry) (int64, entry) { return e.ID, explained(e) })
}

func explained(e store.Entry) entry {
	return entry{e.ID, e.Time, e.Kind, e.Explain(gate.Explain), e.Altered}
}

func (p *panel) why(ctx context.Context, in *byNumber) (steps []entry, err error) {
	entries, err := p.house.Store().Why(ctx, in.ID)
	if errors.Is(err, store.ErrNoEntry) {
		return nil, notFound(err.Error())
	}
	for _, e := range entries {
		steps = append(steps, explained(e))
	}
	return steps, err
}

func (p *panel) chain(ctx context.Context, _ *server.Nothing) (chain, error) {
	entries, err := p.house.Store().VerifyLedger(ctx)
	if broken, ok := errors.AsType[*store.BrokenLedger](err); ok {
		return chain{entries, broken.Breaks}, nil
	}
	return chain{entries, []string{}}, err
}
