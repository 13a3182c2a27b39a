package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/https"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server"
)

// connections adds what the Connections page shows and sets. Call listen once the server has all its routes.
func (l *live) connections(ctx context.Context, api *server.API, people *identity.Service) (listen func(loopback string), err error) {
	trouble := l.current.Load().Trouble
	front, err := https.New(ctx, https.Parts{Settings: l.Store(), Serve: api.Serve, Addresses: people, Now: time.Now, Trouble: trouble})
	if err != nil {
		return nil, err
	}
	https.Register(api, front)
	server.Route(api, server.Owner, http.MethodGet, "/v1/connections", "What Sotto works with",
		func(ctx context.Context, _ *server.Nothing) (connected, error) {
			link, err := l.houseState(ctx)
			return connected{l.Status().House, link, l.chat.Load().state()}, err
		})
	l.houseRoutes(api)
	return func(loopback string) {
		if err := front.Start(loopback); err != nil {
			trouble(fmt.Errorf("HTTPS is off: %w", err))
		}
	}, nil
}

type connected struct {
	House string     `json:"house"`
	Link  HouseState `json:"home_assistant"`
	Chat  chatState  `json:"chat"`
}

type chatState struct {
	State  string `json:"state"`
	Detail string `json:"detail"`
}

func (c *Chat) state() chatState {
	switch off := c.Off(); {
	case c.server != nil && errors.Is(c.server.Ready(), conversation.ErrLoading):
		return chatState{"loading", "Known commands already work."}
	case off != "":
		return chatState{"off", off}
	case c.server == nil:
		return chatState{"external", "Conversation goes to the server at `conversation.url`. `sotto doctor` checks that it answers."}
	}
	return chatState{"ready", "It runs on this machine, so conversation never leaves the house."}
}
