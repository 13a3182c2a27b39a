package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/sotto/sotto/internal/personal"
	"github.com/sotto/sotto/internal/store"
)

func init() {
	register("export", "Household", "Write out everything kept of a member who has no passkey, as JSON. They are told.", &exportCommand{})
}

type exportCommand struct {
	Name   string `arg:"" help:"The member. Letter case does not matter."`
	Output string `short:"o" placeholder:"FILE" help:"Make this private file, instead of printing."`
}

func (cmd *exportCommand) Run(ctx context.Context, c *console) error {
	return withStore(ctx, daemonStopped, func(s *store.Store) error {
		m, _, err := s.Member(ctx, cmd.Name)
		if err != nil {
			return err
		}
		if has, err := personal.HasPasskey(ctx, s, m.Name); err != nil {
			return err
		} else if has {
			return fmt.Errorf("%s has a passkey, and members read only their own: they can export it themselves, under Members in the control panel", m.Name)
		}
		write := func(w io.Writer) error {
			export, err := personal.GatherOnMachine(ctx, s, time.Now(), cmd.Name)
			if err != nil {
				return err
			}
			encoder := json.NewEncoder(w)
			if encoder.SetEscapeHTML(false); !c.json {
				encoder.SetIndent("", "  ")
			}
			return encoder.Encode(export)
		}
		if cmd.Output == "" {
			return write(c.out)
		}
		if err = createPrivate(cmd.Output, write); err == nil {
			c.print(fields{"member": m.Name, "file": cmd.Output}, "Wrote %s. It is not encrypted.", cmd.Output)
		}
		return err
	}, func() error { return personal.ErrNoMember })
}
