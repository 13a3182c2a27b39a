package main

import (
	"context"
	"errors"
	"time"

	"golang.org/x/term"

	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/personal"
	"github.com/sotto/sotto/internal/store"
)

func init() {
	register("forget", "Household", "Erase a member, and their name from every record. The owners are told.", &forgetCommand{})
}

type forgetCommand struct {
	Name string `arg:"" help:"The member. Letter case does not matter."`
	Yes  bool   `short:"y" help:"Do not ask first, as it does at a terminal."`
}

func (cmd *forgetCommand) Run(ctx context.Context, c *console) error {
	return withStore(ctx, daemonStopped, func(s *store.Store) error {
		if err := personal.CheckForgettable(ctx, s, cmd.Name); err != nil {
			return err
		}
		if err := cmd.confirm(ctx, c); err != nil {
			return err
		}
		now := time.Now()
		if err := personal.Forget(ctx, s, now, cmd.Name); err != nil {
			return err
		}
		c.print(fields{"forgotten": cmd.Name},
			"Forgot %s. Earlier backups, exports and before-restore folders are unchanged, and so are config.yaml and policy.yaml.", cmd.Name)
		return identity.TellOwners(ctx, s, now, "A member was forgotten, by a command on Sotto’s machine.")
	}, func() error { return personal.ErrNoMember })
}

func (cmd *forgetCommand) confirm(ctx context.Context, c *console) error {
	if cmd.Yes || !isTerminal(c) {
		return nil
	}
	typed, err := askTerminal(ctx, c, "This cannot be undone. Type the name again: ", func(t *term.Terminal, prompt string) (string, error) {
		t.SetPrompt(prompt)
		return t.ReadLine()
	})
	if err == nil && !store.SameName(typed, cmd.Name) {
		err = errors.New("that is another name, so nobody was forgotten")
	}
	return err
}
