package main

import (
	"cmp"
	"context"
	"errors"
	"net/url"

	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/server/client"
	"github.com/sotto/sotto/internal/store"
)

func init() { register("token", "Guard", "Let a program call the API.", &tokenCommand{}) }

type tokenCommand struct {
	Create tokenCreate `cmd:"" help:"Make a client's token, in place of any that it had. The daemon must be stopped."`
	List   tokenList   `cmd:"" default:"1" help:"Show the clients and their scopes."`
	Revoke tokenRevoke `cmd:"" help:"End a client's token at once."`
}

func withTokens(ctx context.Context, access storeAccess, use func(*clients.Tokens) error, ifEmpty func() error) error {
	return withStore(ctx, access, func(s *store.Store) error {
		tokens, err := clients.LoadTokens(ctx, s)
		if err != nil {
			return err
		}
		return use(tokens)
	}, ifEmpty)
}

type tokenCreate struct {
	Name  string          `arg:"" help:"The client's name."`
	Scope []clients.Scope `placeholder:"SCOPE" help:"What it may call: check, approvals, keys, voice or speech. By default all."`
}

func (cmd *tokenCreate) Run(ctx context.Context, c *console) error {
	return withStore(ctx, daemonStopped, func(s *store.Store) error {
		if guarded, err := identity.Guarded(ctx, s); err != nil || guarded {
			return cmp.Or(err, errors.New("once a passkey exists, a new token needs its signature: start Sotto, and make the token in the web app"))
		}
		tokens, err := clients.LoadTokens(ctx, s)
		if err != nil {
			return err
		}
		token, secret, err := tokens.Create(ctx, cmd.Name, cmd.Scope...)
		if err == nil {
			c.print(fields{"name": token.Name, "token": secret, "scopes": token.Scopes}, "%s", secret)
		}
		return err
	}, nil)
}

type tokenList struct{}

func (tokenList) Run(ctx context.Context, c *console) error {
	empty := func() error { c.note("There are no tokens: `sotto token create NAME` makes one."); return nil }
	return withTokens(ctx, besideDaemon, func(tokens *clients.Tokens) error {
		if len(tokens.List()) == 0 {
			return empty()
		}
		for _, token := range tokens.List() {
			c.print(fields{"name": token.Name, "scopes": token.Scopes}, "%s %v", token.Name, token.Scopes)
		}
		return nil
	}, empty)
}

type tokenRevoke struct {
	Name string `arg:"" help:"The client's name."`
}

func (cmd *tokenRevoke) Run(ctx context.Context, c *console) error {
	h, err := home.Find()
	if err != nil {
		return err
	}
	err = client.New(h.Socket).Post(ctx, "/v1/tokens/"+url.PathEscape(cmd.Name)+"/revoke", nil, nil)
	if errors.Is(err, client.ErrNotRunning) {
		err = withTokens(ctx, daemonStopped, func(tokens *clients.Tokens) error { return tokens.Revoke(ctx, cmd.Name) },
			func() error { return clients.ErrNoToken })
	}
	if err == nil {
		c.print(fields{"revoked": cmd.Name}, "Revoked the token of %s.", cmd.Name)
	}
	return err
}
