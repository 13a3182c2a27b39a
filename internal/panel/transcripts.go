package panel

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/privacy"
)

// whose cannot name a member, so not even an owner can ask for another's words.
type whose struct {
	Guests bool  `query:"guests"`
	Before int64 `query:"before" minimum:"0"`
}

type retention struct {
	Days int `json:"days" minimum:"1" maximum:"90"`
}

func (p *panel) transcriptRoutes() {
	server.Route(p.api, server.Session, http.MethodGet, "/v1/transcripts", "The caller's transcripts or, for an owner, the guests'",
		server.Private(privacy.Secret, p.transcripts))
	changeRoute(p, server.Session, http.MethodDelete, "/v1/transcripts", "Erase them", func(ctx context.Context, in *whose) error {
		member, err := in.member(ctx)
		if err != nil {
			return err
		}
		return p.house.Store().EraseTranscripts(ctx, member)
	})
	server.Route(p.api, server.Session, http.MethodGet, "/v1/retention", "How long transcripts and snapshots are kept",
		func(ctx context.Context, _ *server.Nothing) (out retention, err error) {
			out.Days, err = p.house.Store().RetentionDays(ctx)
			return out, err
		})
	changeRoute(p, server.Owner, http.MethodPut, "/v1/retention", "Change that", p.changeRetention)
}

func (w *whose) member(ctx context.Context) (string, error) {
	switch {
	case !w.Guests:
		return server.CallerOf(ctx).Member, nil
	case !isOwner(ctx):
		return "", errNotYours
	}
	return "", nil
}

func (p *panel) transcripts(ctx context.Context, in *whose) (page[store.Transcript], error) {
	member, err := in.member(ctx)
	if err != nil {
		return page[store.Transcript]{}, err
	}
	return pageOf(in.Before, func(before int64, limit int) ([]store.Numbered[store.Transcript], error) {
		return p.house.Store().TranscriptsBefore(ctx, member, before, limit)
	}, func(t store.Numbered[store.Transcript]) (int64, store.Transcript) { return t.ID, t.Value })
}

func (p *panel) changeRetention(ctx context.Context, in *server.Body[retention]) error {
	days, err := p.house.Store().RetentionDays(ctx)
	if err == nil && in.Body.Days > days {
		err = server.RequireSignature(ctx, fmt.Sprintf("Keep transcripts and snapshots for %d days", in.Body.Days))
	}
	if err != nil {
		return err
	}
	return p.house.Store().SetRetentionDays(context.WithoutCancel(ctx), time.Now(), in.Body.Days)
}
