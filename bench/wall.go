package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/event"
	screens "github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/wall"
)

// connectWall plays a browser that is already paired, over the real server and WebSocket.
func connectWall(ctx context.Context, running *sync.WaitGroup, home *household, r *remote) {
	house := walledHouse{home.Assistant()}
	front, listener := server.New(server.Parts{Browsers: house, Trouble: house.Trouble}), must(net.Listen("tcp", "127.0.0.1:0"))
	wall.Register(front.API(), house)
	running.Go(func() { _ = front.Serve(listener) })
	context.AfterFunc(ctx, front.Close)
	socket, _, err := websocket.Dial(ctx, "http://"+listener.Addr().String()+"/v1/wall", nil) //nolint:bodyclose // the socket owns it
	check(err)
	socket.SetReadLimit(-1)
	var tick atomic.Uint32
	r.send = func(pcm []byte) {
		const sound, noGap = 1, 0
		_ = socket.Write(ctx, websocket.MessageBinary, append(binary.LittleEndian.AppendUint32([]byte{sound, noGap}, tick.Load()), pcm...))
	}
	running.Go(func() {
		for {
			var message struct{ Tick uint32 }
			switch kind, data, err := socket.Read(ctx); {
			case err != nil:
				return
			case kind == websocket.MessageBinary:
				r.receive(data)
			case json.Unmarshal(data, &message) == nil && message.Tick > 0:
				tick.Store(message.Tick)
				_ = socket.Write(ctx, websocket.MessageText, []byte(`{"speaker":true}`))
			}
		}
	})
}

// A walledHouse has one room, whose Wall is whoever connects.
type walledHouse struct{ *app.Assistant }

func (h walledHouse) Rooms() []*room.Room { return h.Assistant.Rooms }
func (walledHouse) Senses() screens.Senses {
	return screens.Senses{Ear: senses().Ear, Voice: senses().Voice}
}
func (walledHouse) Status() server.Status              { return server.Status{House: "practice"} }
func (walledHouse) Rebuilt() <-chan struct{}           { return nil }
func (walledHouse) Subscribe(func(event.Event)) func() { return func() {} }
func (walledHouse) UseOwnDevices(string, bool)         {}
func (walledHouse) Addresses() []string                { return nil }

func (h walledHouse) Identify(*http.Request, string) server.Caller {
	return server.Caller{Browser: "bench", Room: h.Rooms()[0].Settings.Name}
}

func (walledHouse) Countersign(context.Context, server.Caller, string, [32]byte, string) error {
	return errors.ErrUnsupported
}
