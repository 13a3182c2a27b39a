package main

import (
	"context"
	"fmt"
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
	DemoWithoutMicrophone bool `help:"With no microphone, play the demo instead and then take typed turns."`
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
	return app.Daemon{
		Home: h, Library: model.Open(), Version: version(),
		Observe: func(e event.Event) { logEvent(c, e) },
		Note:    func(line string) { c.note("%s", line) },
		Ready: func(status server.Status, address string) {
			for _, line := range status.Off {
				c.note("%s", line)
			}
			c.print(fields{"event": "ready", "socket": h.Socket, "address": address, "off": status.Off},
				"Sotto is running, with the practice house. Ctrl-C stops it.")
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
