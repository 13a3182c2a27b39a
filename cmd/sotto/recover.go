package main

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/store"
)

func init() {
	register("recover", "Household", "Get a link for a new owner's passkey, after losing one. The household is told.", &recoverCommand{})
}

type recoverCommand struct {
	AdmitSynced bool `help:"Also switch off the option that admits only hardware-bound keys."`
}

func (cmd *recoverCommand) Run(ctx context.Context, c *console) error {
	h, err := home.Find()
	if err != nil {
		return err
	}
	settings, err := config.Load(h.ConfigFile)
	if err != nil {
		return err
	}
	if settings.Listen == config.NoListener || strings.HasSuffix(settings.Listen, ":0") {
		return errors.New("a link needs a port: set `listen` in the configuration to a fixed one")
	}
	return withStore(ctx, daemonStopped, func(s *store.Store) error {
		links, expires, err := identity.Recover(ctx, s, time.Now(), settings.Listen, cmd.AdmitSynced)
		if err == nil {
			c.print(fields{"setup_url": links[0], "setup_urls": links, "expires": expires},
				"Start Sotto, and open this link before %s. It works once.\n\n    %s\n\nThen revoke the lost key, under Devices and keys.",
				expires.Format("15:04"), strings.Join(links, "\n or "))
		}
		return err
	}, func() error {
		return errors.New("there is nothing to recover: `sotto serve` prints the first set-up link")
	})
}
