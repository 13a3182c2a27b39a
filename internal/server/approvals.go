package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/privacy"
)

type awaited struct {
	ID   string  `path:"id" pattern:"^[\\w-]{1,64}$"`
	Wait float64 `query:"wait_s" minimum:"0" maximum:"240" doc:"seconds to wait for it to be settled"`
}

func (s *Server) approvalRoutes() {
	const scope = clients.ScopeApprovals
	s.api.OpenAPI().Components.Schemas.RegisterTypeAlias(reflect.TypeFor[approval.Action](), reflect.TypeFor[action]())
	clientRoute(s, scope, http.MethodPost, "/v1/approvals", "Ask for an action to be approved", start)
	clientRoute(s, scope, http.MethodGet, "/v1/approvals/{id}", "Read a request, or await its end", s.await)
	clientRoute(s, scope, http.MethodPost, "/v1/approvals/{id}/read-back-ended", "Start the answer's clock",
		func(ctx context.Context, c *clients.Client, in *byID) (Request, error) {
			return requestOf(c.ReadBackEnded(ctx, in.ID))
		})
	clientRoute(s, scope, http.MethodPost, "/v1/approvals/{id}/answer", "Give a spoken answer", answer)
	clientRoute(s, scope, http.MethodPost, "/v1/approvals/{id}/tap", "Approve with a key's signature",
		func(ctx context.Context, c *clients.Client, in *bodyByID[approval.Signature]) (Request, error) {
			return requestOf(c.Tap(ctx, in.ID, in.Body))
		})
	clientRoute(s, scope, http.MethodPost, "/v1/approvals/{id}/cancel", "Cancel a request",
		func(ctx context.Context, c *clients.Client, in *byID) (Request, error) {
			return requestOf(c.Cancel(ctx, in.ID))
		})
	clientRoute(s, scope, http.MethodPost, "/v1/verify", "Spend a permit",
		func(ctx context.Context, c *clients.Client, in *body[Spend]) (Done, error) {
			return Done{}, c.Verify(ctx, in.Body.Permit, in.Body.Action)
		})
	clientRoute(s, clients.ScopeKeys, http.MethodPost, "/v1/keys", "Register a user's device key", registerKey)
	clientRoute(s, clients.ScopeKeys, http.MethodDelete, "/v1/keys/{id}", "Revoke a device key", revokeKey)
	route(s, household, http.MethodPost, "/v1/tokens/{name}/revoke", "Revoke a client's token",
		func(ctx context.Context, in *byName) (Done, error) { return Done{}, s.Tokens.Revoke(ctx, in.Name) })
}

func start(ctx context.Context, c *clients.Client, in *body[Ask]) (Request, error) {
	ask := in.Body
	voice, err := ask.stamp()
	if err != nil {
		return Request{}, err
	}
	return requestOf(c.Start(ctx, approval.Ask{
		Action: ask.Action, Asker: approval.Asker{User: ask.User, Role: ask.Role, Agent: ask.Agent}, Approver: ask.Approver,
		CannotSpeak: ask.CannotSpeak, Voice: voice, Audience: privacy.Audience(ask.Audience), Sources: ask.Sources.Sources,
	}))
}

func answer(ctx context.Context, c *clients.Client, in *bodyByID[Spoken]) (Request, error) {
	said := in.Body
	voice, err := said.stamp()
	if err != nil {
		return Request{}, err
	}
	if said.Began.IsZero() {
		said.Began = c.Now()
	}
	return requestOf(c.Answer(ctx, in.ID, approval.Spoken{Text: said.Text, Voice: voice, Began: said.Began, SecondVoice: said.SecondVoice}, said.Cuts))
}

func (s *Server) await(ctx context.Context, c *clients.Client, in *awaited) (Request, error) {
	r, err := c.Await(ctx, in.ID, seconds(in.Wait))
	if _, stillValid := s.Tokens.Find(callerOf(ctx).secret); !stillValid {
		return Request{}, errBadToken
	}
	return requestOf(r, err)
}

func registerKey(ctx context.Context, c *clients.Client, in *body[NewKey]) (Key, error) {
	public, err := approval.ParsePublicKey([]byte(in.Body.PublicKey))
	if err != nil {
		return Key{}, fmt.Errorf("%w: %w", ErrBadRequest, err)
	}
	id, err := c.RegisterKey(ctx, in.Body.User, public)
	return Key{id}, err
}

func revokeKey(ctx context.Context, c *clients.Client, in *byID) (Done, error) {
	err := c.RevokeKey(ctx, in.ID)
	if errors.Is(err, approval.ErrUnknownKey) {
		return Done{}, Refuse(http.StatusNotFound, "not_found", err.Error())
	}
	return Done{}, err
}
