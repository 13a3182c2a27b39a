package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio/device"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/service"
	"golang.org/x/sync/errgroup"
)

func init() { register("serve", "Run", "Run the assistant.", &serveCommand{}) }

type serveCommand struct {
	DemoWithoutMicrophone bool `help:"With no microphone, also play the demo, take typed turns and then stop." xor:"mode"`
	Fetch                 bool `help:"Download the missing models while already serving." xor:"models"`
	GuardOnly             bool `help:"Serve only the guard's API: no models, devices or house." xor:"mode"`
	AgentsOnly            bool `help:"Guard coding agents only: the web app and passkeys, with no models, devices or house." xor:"mode,models"`
	ExitWithStdin         bool `help:"Stop when standard input closes, as it does when the parent program ends."`
	AsService             bool `help:"Keep the set-up link out of the output, which is a log. Only 'sotto service install' gets it."`
}

func (cmd *serveCommand) Run(ctx context.Context, c *console) (err error) {
	h, err := home.Find()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	daemon := app.Daemon{
		Home: h, Library: model.Open(), Version: version(), GuardOnly: cmd.GuardOnly, AgentsOnly: cmd.AgentsOnly, Progress: c.err,
		Observe: func(e event.Event) { logEvent(c, e) },
		Note:    func(line string) { c.note("%s", line) },
	}
	installer := &console{json: true, out: io.Discard, err: io.Discard}
	if cmd.AsService {
		if report, err := service.TakeReport(h); err == nil {
			defer report.Close()
			installer.out = report
		}
	}
	defer func() {
		if err != nil {
			installer.fail(err)
		}
	}()
	var link string
	daemon.Ready = func(s app.Started) {
		if cmd.announce(installer, h, s); cmd.AsService && s.SetupLink != "" {
			s.SetupLink = ""
			c.note("No passkey is enrolled. `sotto service install` prints a set-up link.")
		}
		cmd.announce(c, h, s)
		if link = s.SetupLink; cmd.ExitWithStdin { // only now, so that a start is never cut off halfway
			go func() {
				defer stop()
				_, _ = io.Copy(io.Discard, c.in)
			}()
		}
	}
	if cmd.Fetch {
		if daemon.Fetch, err = (modelsFetch{}).files(c); err != nil {
			return err
		}
	}
	var demo errgroup.Group
	if cmd.DemoWithoutMicrophone {
		settings, err := config.Load(h.ConfigFile)
		if err != nil {
			return err
		}
		if why := noMicrophone(settings); why != nil {
			daemon.Fetched = func() {
				demo.Go(func() error {
					defer stop()
					c.note("Listening is off: %v. Here is the demo; a paired browser can be the microphone.", why)
					return (&demoCommand{Typed: true, then: func() { printSetupLink(c, link) }}).Run(ctx, c)
				})
			}
		}
	}
	err = daemon.Run(ctx)
	stop()
	return errors.Join(err, demo.Wait())
}

func (cmd *serveCommand) announce(c *console, h home.Home, s app.Started) {
	for _, line := range s.Off {
		c.note("%s", line)
	}
	record := fields{"event": "ready", "socket": h.Socket, "address": s.Address, "off": s.Off}
	if cmd.GuardOnly {
		c.print(record, "Sotto's guard is running. Its API is at %s. Ctrl-C stops it.", cmp.Or(s.Address, h.Socket))
		return
	}
	if s.SetupLink != "" {
		record["setup_url"] = s.SetupLink
	}
	with := "with the " + s.House + " house"
	if cmd.AgentsOnly {
		with, record["agents_only"] = "for coding agents only", true
	}
	c.print(record, "Sotto is running at %s, %s. Ctrl-C stops it.", cmp.Or(s.Address, h.Socket), with)
	printSetupLink(c, s.SetupLink)
}

func printSetupLink(c *console, link string) {
	if link != "" && !c.json {
		c.print(nil, "\nSet Sotto up with this link, which works once:\n\n    %s\n", link)
	}
}

// noMicrophone says why no room can hear, if none can.
func noMicrophone(settings config.Config) (why error) {
	why = fmt.Errorf("every room's microphone is set to %s", config.NoDevice)
	for _, room := range settings.Rooms {
		if room.Satellite != "" {
			return nil
		}
		if room.Microphone != config.NoDevice && why != nil {
			_, why = device.Find(device.Input, room.Microphone)
		}
	}
	return why
}

func logEvent(c *console, e event.Event) {
	record := e.Public()
	var details []string
	for _, key := range slices.Sorted(maps.Keys(record)) {
		if value := fmt.Sprint(record[key]); key != "event" && key != "room" && !slices.Contains([]string{"", "[]", "<nil>"}, value) {
			details = append(details, key+"="+value)
		}
	}
	record["time"] = e.Time
	c.print(record, "%s %s %s %s", e.Time.Format(time.TimeOnly), e.Room, e.Kind, strings.Join(details, " "))
}
