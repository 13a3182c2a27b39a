package server

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/store"
)

// A House is the assistant, as the server needs it. A member is always one whom VerifySignature returned.
type House interface {
	Status() Status
	Agents() *desk.Desk
	// Press refuses a button that loosens anything, unless it is signed.
	Press(room, button string, signed bool) error
	Deny(id string) error
	VerifySignature(ctx context.Context, message []byte, s approval.Signature) (member string, err error)
	Waiting() []approval.Request
	Allow(ctx context.Context, id string, s approval.Signature) error
	Inbox(ctx context.Context, member string) ([]store.Message, error)
	Unlock(member, room string) error
	Type(member, room, text string) error
}

// Status names nobody, since any process of the same user may read it.
type Status struct {
	Version    string       `json:"version"`
	House      string       `json:"house" doc:"practice, until a real one is connected"`
	AgentsOnly bool         `json:"agents_only" doc:"whether it runs for coding agents alone"`
	Members    int          `json:"members"`
	Rooms      []RoomStatus `json:"rooms"`
	Waiting    []string     `json:"waiting" doc:"the ids of the approvals that wait"`
	Off        []string     `json:"off" doc:"what is missing, and how to get it"`
}

// RoomStatus is one room in a Status.
type RoomStatus struct {
	Name       string `json:"name"`
	Microphone string `json:"microphone"`
	Secure     bool   `json:"secure"`
	Authority  bool   `json:"authority"`
}

// A Waiting request holds all that a device needs to show it whole and to build the message that allows it.
type Waiting struct {
	ID      string          `json:"id"`
	Action  json.RawMessage `json:"action"`
	Asker   approval.Asker  `json:"asker"`
	Reason  string          `json:"reason"`
	Nonce   string          `json:"nonce"`
	Expires time.Time       `json:"expires"`
}

// Press is a click on one of a room's buttons.
type Press struct {
	Room   string `json:"room,omitempty" doc:"by default the first"`
	Button string `json:"button"`
}

// Unlock asks for authority.
type Unlock struct {
	Room string `json:"room,omitempty"`
}

// Typed is a typed turn.
type Typed struct {
	Room string `json:"room,omitempty"`
	Text string `json:"text" minLength:"1" maxLength:"4000"`
}

// asMember wraps an operation that only a member's device may call.
func asMember[In, Out any](handle func(ctx context.Context, member string, in *In) (Out, error)) func(context.Context, *In) (Out, error) {
	return func(ctx context.Context, in *In) (out Out, err error) {
		member := callerOf(ctx).member
		if member == "" {
			return out, ErrUnsigned
		}
		return handle(ctx, member, in)
	}
}

func (s *Server) houseRoutes() {
	anyone := household
	if s.House == nil {
		anyone.check = func(c caller) error { return cmp.Or(household.check(c), errGuardOnly) }
	}
	keyed := anyone
	keyed.security = anyone.security[:1]
	route(s, anyone, http.MethodGet, "/v1/house", "How the assistant stands", func(context.Context, *nothing) (Status, error) {
		status := s.House.Status()
		status.Version = s.Version
		return status, nil
	})
	route(s, anyone, http.MethodPost, "/v1/house/press", "Press a room's button", func(ctx context.Context, in *body[Press]) (Done, error) {
		return Done{}, s.House.Press(in.Body.Room, in.Body.Button, callerOf(ctx).member != "")
	})
	route(s, anyone, http.MethodPost, "/v1/house/waiting/{id}/deny", "Deny a request", s.deny)
	s.agentRoutes(anyone, keyed)
	route(s, keyed, http.MethodGet, "/v1/house/waiting", "List what this key may allow", asMember(s.waiting))
	route(s, keyed, http.MethodPost, "/v1/house/waiting/{id}/allow", "Allow a request", asMember(
		func(ctx context.Context, _ string, in *bodyByID[approval.Signature]) (Done, error) {
			return Done{}, s.House.Allow(ctx, in.ID, in.Body)
		}))
	route(s, keyed, http.MethodGet, "/v1/house/inbox", "Read withheld replies", asMember(
		func(ctx context.Context, member string, _ *nothing) ([]store.Message, error) {
			return s.House.Inbox(ctx, member)
		}))
	route(s, keyed, http.MethodPost, "/v1/house/unlock", "Take authority for 15 minutes", asMember(
		func(_ context.Context, member string, in *body[Unlock]) (Done, error) {
			return Done{}, s.House.Unlock(member, in.Body.Room)
		}))
	route(s, keyed, http.MethodPost, "/v1/house/type", "Type a turn", asMember(
		func(_ context.Context, member string, in *body[Typed]) (Done, error) {
			return Done{}, s.House.Type(member, in.Body.Room, in.Body.Text)
		}))
}

func (s *Server) waiting(_ context.Context, member string, _ *nothing) ([]Waiting, error) {
	list := []Waiting{}
	for _, r := range s.House.Waiting() {
		if r.Approver != member {
			continue
		}
		w, err := waitingOf(r)
		if err != nil {
			return nil, err
		}
		list = append(list, w)
	}
	return list, nil
}
