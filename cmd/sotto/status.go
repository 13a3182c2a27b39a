package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/server/client"
)

func init() {
	register("status", "Run", "Show how the running assistant stands, and what is off.", &statusCommand{})
}

type statusCommand struct{}

func (*statusCommand) Run(ctx context.Context, c *console) error {
	daemon, err := connect()
	if err != nil {
		return err
	}
	var status struct {
		Running bool `json:"running"`
		server.Status
	}
	if err := daemon.Get(ctx, "/v1/house", &status.Status); errors.Is(err, client.ErrNotRunning) {
		c.print(fields{"running": false, "error": err.Error()}, "Sotto is not running. Start it with `sotto serve`.")
		return errReported
	} else if err != nil {
		return err
	}
	status.Running = true
	lines := []string{fmt.Sprintf("Sotto is running, with the %s house. Members: %d.", status.House, status.Members)}
	if status.AgentsOnly {
		lines[0], status.Rooms = fmt.Sprintf("Sotto is running, for coding agents only. Members: %d.", status.Members), []server.RoomStatus{}
	}
	held := map[bool]string{true: "held", false: "with nobody"}
	on := map[bool]string{true: "on", false: "off"}
	for _, room := range status.Rooms {
		lines = append(lines, fmt.Sprintf("%s: microphone %s, authority %s, Secure %s", room.Name, room.Microphone, held[room.Authority], on[room.Secure]))
	}
	for _, id := range status.Waiting {
		lines = append(lines, "Waiting for approval: "+id)
	}
	status.Off = append(status.Off, skippedDocuments(ctx)...)
	c.print(status, "%s", strings.Join(append(lines, status.Off...), "\n"))
	return nil
}

func connect() (*client.Client, error) {
	socket, err := home.DaemonSocket()
	return client.New(socket), err
}
