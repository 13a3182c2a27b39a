package identity

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/privacy"
)

// A waiting request is shown whole, with the options by which a passkey allows it and nothing else.
type waiting struct {
	ID          string          `json:"id"`
	Description string          `json:"description"`
	Action      json.RawMessage `json:"action"`
	Asker       approval.Asker  `json:"asker"`
	Reason      string          `json:"reason"`
	Tier        string          `json:"tier"`
	Expires     time.Time       `json:"expires"`
	Options     any             `json:"options"`
}

func (s *Service) memberRoutes(api *server.API) {
	server.Route(api, server.Personal, http.MethodGet, "/v1/me/waiting", "List what waits for this member", s.waiting)
	server.Route(api, server.Personal, http.MethodPost, "/v1/me/waiting/{id}/allow", "Allow a request",
		func(ctx context.Context, in *server.BodyByID[answer]) (server.Done, error) {
			return server.Done{}, s.Allow(ctx, in.ID, in.Body.Credential)
		})
	server.Route(api, server.Paired, http.MethodPost, "/v1/me/waiting/{id}/deny", "Deny a request", func(_ context.Context, in *server.ByID) (server.Done, error) {
		return server.Done{}, s.house.Deny(in.ID)
	})
	server.Route(api, server.Personal, http.MethodGet, "/v1/me/inbox", "Read withheld replies", server.Private(privacy.Secret, s.inbox))
	server.Route(api, server.Personal, http.MethodPost, "/v1/me/unlock", "Take authority for 15 minutes", s.unlock)
	server.Route(api, server.Session, http.MethodPost, "/v1/me/type", "Type a turn", func(ctx context.Context, in *server.Body[server.Typed]) (server.Done, error) {
		return server.Done{}, s.house.Type(server.CallerOf(ctx).Member, in.Body.Room, in.Body.Text)
	})
}

func (s *Service) inbox(ctx context.Context, _ *server.Nothing) ([]store.Message, error) {
	messages, err := s.house.Inbox(ctx, server.CallerOf(ctx).Member)
	return append([]store.Message{}, messages...), err
}

func (s *Service) waiting(ctx context.Context, _ *server.Nothing) ([]waiting, error) {
	r, err := s.roll(ctx)
	if err != nil {
		return nil, err
	}
	c, list := server.CallerOf(ctx), []waiting{}
	requests := s.house.Waiting() // before the check, which then covers every one
	if !server.MaySeeApprovals(ctx) {
		return list, nil
	}
	for _, request := range requests {
		if request.Approver != c.Member || request.Asker.Client == gate.AgentClient { // those are under AgentsPath
			continue
		}
		action, err := json.Marshal(request.Action)
		if err != nil {
			return nil, err
		}
		list = append(list, waiting{
			request.ID, request.Action.Describe(), action, request.Asker, request.Reason,
			request.Tier.String(), request.Expires, r.optionsFor(c, request.Message()),
		})
	}
	return list, nil
}

// OptionsToAllow asks the approver's passkeys to sign a request, in the caller's browser.
func (s *Service) OptionsToAllow(ctx context.Context, request approval.Request) (any, error) {
	r, err := s.roll(ctx)
	if err != nil {
		return nil, err
	}
	options := r.optionsFor(server.Caller{Member: request.Approver, Origin: server.CallerOf(ctx).Origin}, request.Message())
	if options == nil {
		return nil, errNoPasskey
	}
	return options, nil
}

// Allow puts a passkey's answer to the gate. In a member's own browser the passkey must be theirs.
func (s *Service) Allow(ctx context.Context, id string, credential []byte) error {
	r, err := s.roll(ctx)
	if err != nil {
		return err
	}
	signed, err := r.parseAssertion(credential)
	if err != nil {
		return err
	}
	if c := server.CallerOf(ctx); c.Room == "" && signed.key.User != c.Member {
		return errOthersKey
	}
	return s.house.Allow(ctx, id, signed.Signature)
}

func (s *Service) unlock(ctx context.Context, in *server.Body[server.Unlock]) (server.Done, error) {
	room, err := s.roomName(in.Body.Room)
	if err != nil {
		return server.Done{}, err
	}
	if err := server.RequireSignature(ctx, "Take authority in the "+room+" for 15 minutes"); err != nil {
		return server.Done{}, err
	}
	return server.Done{}, s.house.Unlock(server.CallerOf(ctx).Member, room)
}
