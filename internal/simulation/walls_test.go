package simulation

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/event"
	screens "github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/wall"
)

// walls is the real server and Wall, over pipes in place of a network. It is their house, their browsers' pairing and their listener.
type walls struct {
	front   *server.Server
	current atomic.Pointer[build]
	calls   chan func() // from the Walls to the loop
	arrived chan net.Conn
	open    atomic.Int64 // connections that the server has not closed
}

type build struct {
	*app.Assistant
	rebuilt chan struct{}
}

func newWalls(trouble func(error)) *walls {
	s := &walls{calls: make(chan func(), 64), arrived: make(chan net.Conn)}
	s.front = server.New(server.Parts{Browsers: s, Trouble: trouble})
	wall.Register(s.front.API(), s)
	go func() { must(s.front.Serve(s)) }()
	return s
}

func (s *walls) serve(a *app.Assistant) {
	if before := s.current.Swap(&build{a, make(chan struct{})}); before != nil {
		close(before.rebuilt)
	}
}

func (s *walls) close() { s.front.Close() }

// A screenLoop keeps a Wall's goroutines waiting until the world gives them their turn.
type screenLoop struct {
	*loop.Simulated
	walls *walls
}

func (l screenLoop) Call(f func()) {
	done := make(chan struct{})
	l.walls.calls <- func() {
		l.Simulated.Call(f)
		close(done)
	}
	<-done
}

func (s *walls) answerCalls() bool {
	waiting := len(s.calls)
	for range waiting {
		(<-s.calls)()
	}
	return waiting > 0
}

func (s *walls) Rooms() []*room.Room                  { return s.current.Load().Rooms }
func (s *walls) Room(name string) (*room.Room, error) { return s.current.Load().Room(name) }
func (s *walls) Agents() *desk.Desk                   { return s.current.Load().Agents() }
func (s *walls) Rebuilt() <-chan struct{}             { return s.current.Load().rebuilt }
func (*walls) Senses() screens.Senses                 { return screens.Senses{} }
func (*walls) Status() server.Status                  { return server.Status{} }
func (*walls) Subscribe(func(event.Event)) func()     { return func() {} }
func (*walls) UseOwnDevices(string, bool)             {}
func (*walls) Addresses() []string                    { return nil }

// Identify takes from the query what cookies would prove.
func (*walls) Identify(r *http.Request, _ string) server.Caller {
	name, viewer := r.URL.Query().Get("room"), r.URL.Query().Get("viewer")
	return server.Caller{Browser: name, Room: name, Member: viewer, Session: viewer != ""}
}

func (*walls) Countersign(context.Context, server.Caller, string, [32]byte, string) error {
	return errors.ErrUnsupported
}

func (s *walls) Accept() (net.Conn, error) {
	if conn, ok := <-s.arrived; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (s *walls) Close() error {
	close(s.arrived)
	return nil
}

func (*walls) Addr() net.Addr { return &net.TCPAddr{} }

func (s *walls) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	s.open.Add(1)
	s.arrived <- &countedConn{far, sync.OnceFunc(func() { s.open.Add(-1) })}
	return near, nil
}

type countedConn struct {
	net.Conn
	closed func()
}

func (c *countedConn) Close() error {
	c.closed()
	return c.Conn.Close()
}

// A browser shows the last state that it was sent. Its methods do nothing in a room that has none.
type browser struct {
	socket *websocket.Conn
	viewer string
	state  atomic.Pointer[wall.State]
}

func (w *world) connectWalls() {
	for _, p := range w.places {
		if p.hasCamera {
			w.connect(p)
		}
	}
}

func (w *world) connect(p *place) {
	b := &browser{viewer: pick(w, "", owner, owner, member)}
	w.note("the %s Wall connects, with %q signed in", p.name, b.viewer)
	w.tally["Wall connections"]++
	address := "http://127.0.0.1/v1/wall?" + url.Values{"room": {p.name}, "viewer": {b.viewer}}.Encode()
	client := &http.Client{Transport: &http.Transport{DialContext: w.walls.dial}}
	socket, _, err := websocket.Dial(context.Background(), address, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // the socket owns it
	b.socket, p.screen = sure(socket, err), b
	go b.read()
	w.rest()
}

// reconnectWall comes after a lost connection, or takes the room from a Wall that is still there.
func (w *world) reconnectWall() {
	if p := w.here; p.screen != nil {
		if w.oneIn(2) {
			p.screen.close()
			w.rest()
		}
		w.connect(p)
	}
}

func (b *browser) read() {
	defer b.close()
	for {
		_, data, err := b.socket.Read(context.Background())
		if err != nil {
			return
		}
		var message struct{ State *wall.State }
		if must(json.Unmarshal(data, &message)); message.State != nil {
			b.state.Store(message.State)
		}
	}
}

func (b *browser) showing() *wall.State {
	if b == nil {
		return nil
	}
	return b.state.Load()
}

func (b *browser) close() {
	if b != nil {
		_ = b.socket.CloseNow()
	}
}

// click sends a command from the room's Wall, and reports whether there is one.
func (w *world) click(p *place, command, what string) bool {
	if p.screen == nil {
		return false
	}
	w.tally["Wall clicks"]++
	must(p.screen.socket.Write(context.Background(), websocket.MessageText, sure(json.Marshal(map[string]string{command: what}))))
	w.rest()
	return true
}
