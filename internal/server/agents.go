package server

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents/desk"
)

// A Denial may say why, to the agent whose call it is.
type Denial struct {
	_      struct{} `nullable:"true"`
	Reason string   `json:"reason,omitempty" maxLength:"2000"`
}

// A Widening asks for the request that allows an agent's call in a scope.
type Widening struct {
	Scope desk.Scope `json:"scope" enum:"once,run,project"`
}

type denialByID struct {
	ID   string  `path:"id" pattern:"^[\\w-]{1,64}$"`
	Body *Denial `required:"false"`
}

func (s *Server) agentRoutes(anyone, keyed access) {
	route(s, anyone, http.MethodGet, "/v1/house/agents", "List the coding agents' runs", s.runs)
	route(s, anyone, http.MethodGet, "/v1/house/agents/allowed", "List the standing allows", s.allowed)
	route(s, anyone, http.MethodPost, "/v1/house/agents/allowed/{id}/revoke", "End a standing allow", func(ctx context.Context, in *byID) (Done, error) {
		return Done{}, s.House.Agents().Revoke(ctx, in.ID)
	})
	route(s, anyone, http.MethodPost, "/v1/house/agents/{id}/pause", "Deny all of a run's calls", func(ctx context.Context, in *byID) (Done, error) {
		err := s.House.Agents().Pause(in.ID)
		_ = s.House.Agents().Save(ctx) // the pause holds without the disk, and the desk reports the failure
		return Done{}, err
	})
	route(s, keyed, http.MethodPost, "/v1/house/agents/{id}/resume", "End a pause", asMember(
		func(ctx context.Context, member string, in *byID) (Done, error) {
			if !s.House.Agents().IsOwner(member) {
				return Done{}, errNotOwner
			}
			return Done{}, s.House.Agents().Resume(ctx, in.ID)
		}))
	route(s, keyed, http.MethodPost, "/v1/house/waiting/{id}/widen", "Get the request that allows an agent's call for longer", asMember(s.widen))
}

// runs tells the bare socket no more of a run than it needs to pause it.
func (s *Server) runs(ctx context.Context, _ *nothing) ([]desk.Run, error) {
	list := s.House.Agents().Runs()
	if !s.House.Agents().IsOwner(callerOf(ctx).member) {
		for i, r := range list {
			list[i] = desk.Run{ID: r.ID, Host: r.Host, Name: r.Name, State: r.State, Seen: r.Seen}
		}
	}
	return list, nil
}

// allowed tells the bare socket no command, since it would learn what it can run unasked.
func (s *Server) allowed(ctx context.Context, _ *nothing) ([]desk.Standing, error) {
	list := s.House.Agents().Allowed(ctx)
	if !s.House.Agents().IsOwner(callerOf(ctx).member) {
		for i, a := range list {
			list[i] = desk.Standing{ID: a.ID, Scope: a.Scope, Host: a.Host, Uses: a.Uses, LastUsed: a.LastUsed}
		}
	}
	return list, nil
}

func (s *Server) widen(ctx context.Context, member string, in *bodyByID[Widening]) (Waiting, error) {
	if !slices.ContainsFunc(s.House.Waiting(), func(r approval.Request) bool { return r.ID == in.ID && r.Approver == member }) {
		return Waiting{}, approval.ErrNotFound
	}
	r, err := s.House.Agents().Widen(ctx, in.ID, in.Body.Scope)
	if err != nil {
		return Waiting{}, err
	}
	return waitingOf(r)
}

func waitingOf(r approval.Request) (Waiting, error) {
	action, err := json.Marshal(r.Action)
	return Waiting{r.ID, action, r.Asker, r.Reason, r.Nonce, r.Expires}, err
}

// deny marks a reason that nobody signed, since any process could be putting words in the owner's mouth.
func (s *Server) deny(ctx context.Context, in *denialByID) (Done, error) {
	if in.Body != nil && in.Body.Reason != "" {
		reason := in.Body.Reason
		if callerOf(ctx).member == "" {
			reason = "(unsigned, so it may not be your user's) " + reason
		}
		if s.House.Agents().Deny(in.ID, reason) == nil {
			return Done{}, nil
		}
	}
	return Done{}, s.House.Deny(in.ID)
}
