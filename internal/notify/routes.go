package notify

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/sotto/sotto/internal/server"
)

// Notices is what a member has set up. It never holds their ntfy token.
type Notices struct {
	PushKey   string   `json:"push_key"`
	Endpoints []string `json:"endpoints"`
	Ntfy      *Ntfy    `json:"ntfy"`
}

// Ending names a subscription to drop.
type Ending struct {
	Endpoint string `json:"endpoint"`
}

// Register adds the routes by which members set up their own notices.
func Register(api *server.API, n *Notifier) {
	const path = "/v1/me/notices"
	server.Route(api, server.Personal, http.MethodGet, path, "Read your notices", n.read)
	server.Route(api, server.Personal, http.MethodPut, path+"/ntfy", "Send your notices to ntfy", n.putNtfy)
	server.Route(api, server.Personal, http.MethodDelete, path+"/ntfy", "Stop notices by ntfy",
		func(ctx context.Context, _ *server.Nothing) (server.Done, error) {
			return server.Done{}, n.setNtfy(ctx, server.CallerOf(ctx).Member, nil)
		})
	server.Route(api, server.Personal, http.MethodPost, path+"/push", "Send your notices to this browser", n.postPush)
	server.Route(api, server.Personal, http.MethodPost, path+"/push/end", "Stop notices to a browser",
		func(ctx context.Context, in *server.Body[Ending]) (server.Done, error) {
			return server.Done{}, n.unsubscribe(ctx, server.CallerOf(ctx).Member, in.Body.Endpoint)
		})
	server.Route(api, server.Personal, http.MethodPost, path+"/test", "Send yourself a notice", n.test)
}

func (n *Notifier) read(ctx context.Context, _ *server.Nothing) (Notices, error) {
	c, err := n.channelsOf(ctx, server.CallerOf(ctx).Member)
	notices := Notices{PushKey: n.key.Public, Endpoints: []string{}}
	for _, s := range c.Push {
		notices.Endpoints = append(notices.Endpoints, s.Endpoint)
	}
	if c.Ntfy != nil {
		notices.Ntfy = &Ntfy{Server: c.Ntfy.Server, Topic: c.Ntfy.Topic}
	}
	return notices, err
}

func (n *Notifier) putNtfy(ctx context.Context, in *server.Body[Ntfy]) (done server.Done, err error) {
	topic, err := in.Body.checked()
	if err != nil {
		return done, fmt.Errorf("%w: %w", server.ErrBadRequest, err)
	}
	if err := server.RequireSignature(ctx, "Send notices to the ntfy server "+hostOf(topic.Server)); err != nil {
		return done, err
	}
	return done, n.setNtfy(ctx, server.CallerOf(ctx).Member, &topic)
}

// postPush takes a paired phone's word, since its subscription ends when it is revoked.
// Any other would outlive the session that made it, and so is signed.
func (n *Notifier) postPush(ctx context.Context, in *server.Body[Subscription]) (done server.Done, err error) {
	if err := in.Body.check(); err != nil {
		return done, fmt.Errorf("%w: %w", server.ErrBadRequest, err)
	}
	caller := server.CallerOf(ctx)
	if caller.Session || caller.Browser == "" {
		if err := server.RequireSignature(ctx, "Send notices to a browser through "+hostOf(in.Body.Endpoint)); err != nil {
			return done, err
		}
	}
	return done, n.subscribe(ctx, caller.Member, subscriber{in.Body, caller.Browser})
}

func (n *Notifier) test(ctx context.Context, _ *server.Nothing) (done server.Done, err error) {
	member := server.CallerOf(ctx).Member
	if !n.queueOf(member).limiter.Allow() {
		return done, server.Refuse(http.StatusTooManyRequests, "too_many_notices", "that is enough notices for now: try again in half a minute")
	}
	if err := n.send(ctx, member); err != nil {
		return done, server.Refuse(http.StatusBadGateway, "not_sent", err.Error())
	}
	return done, nil
}

// hostOf leaves out an address's path, which may be a secret.
func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Host
}
