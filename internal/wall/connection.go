package wall

import (
	"context"
	"encoding/json"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/sotto/sotto/internal/agents/screens"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/room"
)

// A connection is one browser's socket. It outlasts rebuilds of its room.
type connection struct {
	house  House
	socket *websocket.Conn
	room   string
	viewer string // the member who is signed in there
	ctx    context.Context
	end    context.CancelCauseFunc
	left   chan struct{} // closed once it has let go of the room

	began    time.Time
	current  atomic.Pointer[room.Room]
	canPlay  atomic.Bool
	sounds   chan sound
	lost     bool // sound was dropped since the last that was queued
	pictures chan picture
}

func newConnection(ctx context.Context, house House, socket *websocket.Conn, name string) *connection {
	socket.SetReadLimit(maxMessageBytes)
	c := &connection{
		house: house, socket: socket, room: name, left: make(chan struct{}), began: time.Now(),
		sounds: make(chan sound, maxQueuedSounds), pictures: make(chan picture, 1),
	}
	c.ctx, c.end = context.WithCancelCause(ctx)
	return c
}

// serve works the room, and each one that is built in its place, until the connection ends.
func (c *connection) serve() {
	go func() { c.end(c.read()) }()
	for rebuilds := 0; c.ctx.Err() == nil; rebuilds++ {
		rebuilt := c.house.Rebuilt()
		r, err := c.house.Room(c.room)
		if err != nil {
			c.end(errNoRoom)
			return
		}
		c.work(r, rebuilds, rebuilt)
	}
}

func (c *connection) work(r *room.Room, rebuilds int, rebuilt <-chan struct{}) {
	c.current.Store(r)
	ctx, stop := context.WithCancel(c.ctx)
	var working sync.WaitGroup
	defer working.Wait()
	defer stop()

	senses := c.house.Senses()
	state := State{
		Room: c.room, Name: r.Config.Name, Practice: c.house.Status().House == "practice", Rebuilds: rebuilds,
		// Two cameras' frames in one stream would break each other's runs of a face.
		Hears: senses.Ear != nil, Sees: senses.Eye != nil && r.Settings.Camera == "",
	}
	if state.Hears {
		working.Go(func() { c.listen(ctx, r, r.Listen(senses.Ear)) })
	}
	if state.Sees {
		working.Go(func() { c.watch(ctx, r, senses) })
	}
	if senses.Voice != nil {
		state.SpeakerRate = senses.Voice.Rate()
		working.Go(func() { c.speak(ctx, r, senses.Voice) })
	}
	working.Go(func() { c.show(ctx, r, state) })
	select {
	case <-ctx.Done():
	case <-rebuilt:
	}
}

// show sends the state whenever it changes, and the ticks. Nothing is queued: each state is judged just before it is sent.
func (c *connection) show(ctx context.Context, r *room.Room, state State) {
	changed := make(signal, 1)
	var screen *room.Screen
	r.Loop.Call(func() { screen = r.Attach(changed.raise) })
	defer r.Loop.Call(screen.Detach)
	ticker := time.NewTicker(tickTime)
	defer ticker.Stop()
	var calls []ratedCall
	for ticked := true; ; {
		var view room.View
		var held []screens.Held
		calls = rateCalls(r, c.house.Agents().Held(), calls)
		r.Loop.Call(func() { view, held = screen.View(c.viewer), visibleCalls(screen, c.viewer, calls) })
		if !reflect.DeepEqual(view, state.View) || !reflect.DeepEqual(held, state.Held) {
			state.View, state.Held = view, held
			c.tell(message{State: &state})
		}
		if ticked {
			c.tell(message{Tick: uint32(time.Since(c.began)/tickTime) + 1}) //nolint:gosec // 27 years' worth
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
			ticked = false
		case <-ticker.C:
			ticked = true
		}
	}
}

// A signal wakes one goroutine without blocking the sender.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func (c *connection) tell(m message) {
	data, err := json.Marshal(m)
	if err != nil {
		c.end(err)
		return
	}
	c.send(websocket.MessageText, data)
}

func (c *connection) send(kind websocket.MessageType, data []byte) {
	ctx, cancel := c.patience()
	defer cancel()
	if err := c.socket.Write(ctx, kind, data); err != nil {
		c.end(err)
	}
}

// patience outlives the connection's own context, whose end would close the socket before hangUp could say why.
func (c *connection) patience() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(c.ctx), silenceTime)
}

// read never waits for the ear or the eye, so a switch or a no is not held up behind them.
func (c *connection) read() error {
	for {
		ctx, cancel := c.patience()
		kind, data, err := c.socket.Read(ctx)
		cancel()
		switch {
		case err != nil || c.ctx.Err() != nil:
			return context.Canceled
		case kind == websocket.MessageText:
			err = c.obey(data)
		default:
			err = c.receive(data)
		}
		if err != nil {
			return err
		}
	}
}

func (c *connection) obey(data []byte) error {
	var order command
	if json.Unmarshal(data, &order) != nil {
		return errMalformed
	}
	if order.Speaker != nil {
		c.canPlay.Store(*order.Speaker)
	}
	r := c.current.Load()
	if r == nil {
		return nil
	}
	if order.Press != "" {
		button, err := conductor.ParseButton(order.Press)
		if err != nil {
			return errMalformed
		}
		r.Loop.Call(func() { r.Handle(conductor.Pressed{Button: button}) })
	}
	if order.Deny != "" {
		r.Loop.Call(func() { _ = r.Gate.Deny(order.Deny) }) // one that is settled leaves the screen anyway
	}
	return nil
}

// receive passes on what is fresh. A capture was made after the tick that it names, however long it then took to arrive.
func (c *connection) receive(data []byte) error {
	got, err := parseCapture(data)
	if err != nil {
		return err
	}
	asked := c.began.Add((time.Duration(got.tick) - 1) * tickTime)
	if got.kind == kindSound {
		c.queueSound(got, asked)
	} else {
		c.queuePicture(picture{got.data, asked})
	}
	return nil
}

func fresh(asked time.Time) bool {
	age := time.Since(asked)
	return age >= 0 && age < freshTime+tickTime
}
