package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio/device"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/server"
)

func init() { register("serve", "Run", "Run the assistant.", &serveCommand{}) }

type serveCommand struct {
	DemoWithoutMicrophone bool `help:"With no microphone, play the demo instead and then take typed turns." xor:"mode"`
	GuardOnly             bool `help:"Serve only the guard's API: no models, devices or house." xor:"mode"`
	ExitWithStdin         bool `help:"Stop when standard input closes, as it does when the parent program ends."`
}

func (cmd *serveCommand) Run(ctx context.Context, c *console) error {
	h, err := home.Find()
	if err != nil {
		return err
	}
	if cmd.DemoWithoutMicrophone {
		settings, err := config.Load(h.ConfigFile)
		if err != nil {
			return err
		}
		if why := noMicrophone(settings); why != nil {
			c.note("Listening is off: %v. Here is the demo instead; `sotto serve` runs the assistant all the same.", why)
			return (&demoCommand{Typed: true}).Run(ctx, c)
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	running := "Sotto is running, with the practice house"
	if cmd.GuardOnly {
		running = "Sotto's guard is running"
	}
	return app.Daemon{
		Home: h, Library: model.Open(), Version: version(), GuardOnly: cmd.GuardOnly,
		Observe: func(e event.Event) { logEvent(c, e) },
		Note:    func(line string) { c.note("%s", line) },
		Ready: func(status server.Status, address string) {
			for _, line := range status.Off {
				c.note("%s", line)
			}
			c.print(fields{"event": "ready", "socket": h.Socket, "address": address, "off": status.Off},
				"%s. Its API is at %s. Ctrl-C stops it.", running, cmp.Or(address, h.Socket))
			if cmd.ExitWithStdin { // only now, so that a start is never cut off halfway
				go func() {
					defer stop()
					_, _ = io.Copy(io.Discard, c.in)
				}()
			}
		},
	}.Run(ctx)
}

// noMicrophone says why no room can hear, if none can.
func noMicrophone(settings config.Config) (why error) {
	why = fmt.Errorf("every room's microphone is set to %s", config.NoDevice)
	for _, room := range settings.Rooms {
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

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "(unknown)"
}
