package main

import (
	"context"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/store"
)

const longestToken = 4 << 10

func init() {
	register("connect", "Set up", "Connect the real house.", &struct {
		HomeAssistant connectHomeAssistant `cmd:"" help:"Ask for a long-lived token, or read it from standard input. The daemon must be stopped."`
	}{})
	register("disconnect", "Set up", "Go back to the practice house.", &struct {
		HomeAssistant disconnectHomeAssistant `cmd:"" help:"Erase its token. The daemon must be stopped."`
	}{})
}

type connectHomeAssistant struct {
	Address string `arg:"" help:"Such as http://homeassistant.local:8123."`
}

func (cmd *connectHomeAssistant) Run(ctx context.Context, c *console) error {
	token, err := readToken(ctx, c)
	if err != nil {
		return err
	}
	return withStore(ctx, daemonStopped, func(s *store.Store) error {
		state, err := app.ConnectHouse(ctx, s, cmd.Address, string(token))
		switch {
		case err != nil:
			return err
		case state.Unsigned != "":
			c.print(state, "The token works. The connection waits for an owner's passkey: start Sotto, and sign it under Connections.")
		default:
			c.print(state, "Connected to Home Assistant at %s. Exposed entities: %d.", state.Address, state.Entities)
		}
		if state.Trouble != "" {
			c.note("%s.", state.Trouble)
		}
		return nil
	}, nil)
}

// readToken never takes it as an argument, which other programs and the shell's history would see.
func readToken(ctx context.Context, c *console) (token []byte, err error) {
	read := func() ([]byte, error) { return io.ReadAll(io.LimitReader(c.in, longestToken)) }
	if terminal := int(os.Stdin.Fd()); term.IsTerminal(terminal) {
		before, err := term.GetState(terminal)
		if err != nil {
			return nil, err
		}
		defer func() { _ = term.Restore(terminal, before) }() // after Ctrl-C too
		c.note("Paste a long-lived token from your Home Assistant profile, and press Enter. It is not shown.")
		read = func() ([]byte, error) { return term.ReadPassword(terminal) }
	}
	type result struct {
		token []byte
		err   error
	}
	done := make(chan result, 1)
	go func() {
		token, err := read()
		done <- result{token, err}
	}()
	select {
	case r := <-done:
		return r.token, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

type disconnectHomeAssistant struct{}

func (disconnectHomeAssistant) Run(ctx context.Context, c *console) error {
	done := func() error {
		c.print(app.HouseState{}, "Home Assistant is disconnected, and Sotto has the practice house. Delete the token in Home Assistant too.")
		return nil
	}
	return withStore(ctx, daemonStopped, func(s *store.Store) error {
		if err := app.DisconnectHouse(ctx, s); err != nil {
			return err
		}
		return done()
	}, done)
}
