// Package screens puts the desk in the web app: each member sees their own agents, and answers what is held.
package screens

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
)

type routes struct {
	desk   *desk.Desk
	people *identity.Service
}

type (
	wish struct {
		Scope desk.Scope `json:"scope"`
	}
	toSign struct {
		Request string `json:"request"`
		Options any    `json:"options"`
	}
	signed struct {
		Credential json.RawMessage `json:"credential"`
	}
	refusal struct {
		Reason string `json:"reason,omitempty" maxLength:"500"`
	}
)

// Register adds the routes. A Wall needs no session to answer: a no is free, and a yes is the owner's own signature.
func Register(api *server.API, d *desk.Desk, people *identity.Service) {
	const at = identity.AgentsPath
	r := routes{d, people}
	api.Handle(server.Personal, "GET "+at, http.HandlerFunc(r.feed))
	server.Route(api, server.Paired, http.MethodPost, at+"/held/{id}/begin", "Ask to allow a held call in a scope", r.begin)
	server.Route(api, server.Paired, http.MethodPost, at+"/held/{id}/allow", "Allow a held call",
		func(ctx context.Context, in *server.BodyByID[signed]) (server.Done, error) {
			return server.Done{}, people.Allow(ctx, in.ID, in.Body.Credential)
		})
	server.Route(api, server.Paired, http.MethodPost, at+"/held/{id}/deny", "Deny a held call",
		func(_ context.Context, in *server.BodyByID[refusal]) (server.Done, error) {
			return server.Done{}, d.Deny(in.ID, in.Body.Reason)
		})
	server.Route(api, server.Paired, http.MethodPost, at+"/runs/{id}/pause", "Pause a run",
		func(_ context.Context, in *server.ByID) (server.Done, error) { return server.Done{}, d.Pause(in.ID) })
	server.Route(api, server.Personal, http.MethodPost, at+"/runs/{id}/resume", "Resume a run", r.resume)
	server.Route(api, server.Paired, http.MethodDelete, at+"/allowed/{id}", "Revoke a standing allow",
		func(ctx context.Context, in *server.ByID) (server.Done, error) {
			return server.Done{}, d.Revoke(ctx, in.ID)
		})
}

func (r routes) begin(ctx context.Context, in *server.BodyByID[wish]) (toSign, error) {
	c := server.CallerOf(ctx)
	if !slices.ContainsFunc(r.desk.Held(), func(h desk.Held) bool {
		return h.Request.ID == in.ID && (c.Room != "" || h.Request.Approver == c.Member)
	}) {
		return toSign{}, approval.ErrNotFound
	}
	request, err := r.desk.Widen(ctx, in.ID, in.Body.Scope)
	if err != nil {
		return toSign{}, err
	}
	options, err := r.people.OptionsToAllow(ctx, request)
	return toSign{request.ID, options}, err
}

func (r routes) resume(ctx context.Context, in *server.ByID) (server.Done, error) {
	runs := r.runsOf(server.CallerOf(ctx))
	i := slices.IndexFunc(runs, func(run desk.Run) bool { return run.ID == in.ID })
	if i < 0 {
		return server.Done{}, desk.ErrNotFound
	}
	if err := server.RequireSignature(ctx, "Resume an agent: "+runs[i].Name); err != nil {
		return server.Done{}, err
	}
	return server.Done{}, r.desk.Resume(ctx, in.ID)
}

// runsOf gives any owner the runs that are nobody's yet, as they are just after set-up.
func (r routes) runsOf(c server.Caller) []desk.Run {
	return slices.DeleteFunc(r.desk.Runs(), func(run desk.Run) bool {
		return run.Owner != c.Member && (run.Owner != "" || c.Role != approval.RoleOwner)
	})
}
