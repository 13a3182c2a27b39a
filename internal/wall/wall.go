// Package wall makes a paired browser its room's screen, microphone, speaker and camera, over one WebSocket.
//
// The browser is told only what its room may see at that moment, and is trusted only with
// what anyone in the room could do: be heard, be seen, press the switches and say no.
package wall

import (
	"context"
	"net/http"
	"sync"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/server"
)

// House is the part of the household that a Wall uses.
type House interface {
	Rooms() []*room.Room
	Room(name string) (*room.Room, error)
	Agents() *desk.Desk
	Senses() household.Senses
	Status() server.Status
	Rebuilt() <-chan struct{}
	Subscribe(func(event.Event)) (cancel func())
	UseOwnDevices(room string, own bool)
}

var errNoWall = server.Refuse(http.StatusForbidden, "not_a_wall", "this browser is not paired as a room's Wall")

// walls holds the one connection that each room may have.
type walls struct {
	house House
	api   *server.API

	mu     sync.Mutex
	byRoom map[string]*connection
}

// Register adds the Wall's routes.
func Register(api *server.API, house House) {
	w := &walls{house: house, api: api, byRoom: map[string]*connection{}}
	api.Handle(server.Paired, "GET /v1/wall", w)
	server.Route(api, server.Session, http.MethodGet, "/v1/wall/rooms", "List the rooms that can have a Wall",
		func(context.Context, *server.Nothing) (names []string, _ error) {
			for _, r := range house.Rooms() {
				names = append(names, r.Settings.Name)
			}
			return names, nil
		})
}

func (w *walls) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	caller := server.CallerOf(request.Context())
	if caller.Room == "" {
		w.api.Fail(response, errNoWall)
		return
	}
	socket, err := server.AcceptSocket(response, request)
	if err != nil {
		return // it has answered
	}
	r, err := w.house.Room(caller.Room)
	if err != nil {
		hangUp(socket, errNoRoom)
		return
	}
	c := newConnection(request.Context(), w.house, socket, r.Settings.Name)
	if caller.Session {
		c.viewer = caller.Member
	}
	w.seat(c)
	c.serve()
	w.unseat(c)
	hangUp(socket, context.Cause(c.ctx))
}

// seat takes the room from an older Wall, or from the machine's own devices.
func (w *walls) seat(c *connection) {
	w.mu.Lock()
	older := w.byRoom[c.room]
	w.byRoom[c.room] = c
	w.mu.Unlock()
	if older != nil {
		older.end(errReplaced)
		<-older.left
	}
	w.house.UseOwnDevices(c.room, false)
}

func (w *walls) unseat(c *connection) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byRoom[c.room] == c {
		delete(w.byRoom, c.room)
		w.house.UseOwnDevices(c.room, true)
	}
	close(c.left)
}
