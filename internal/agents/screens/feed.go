package screens

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/privacy"
)

const (
	refreshTime = time.Second // not every change to a run is worth a notice
	sendTime    = 30 * time.Second
)

// A view is all of one member's agents.
type view struct {
	Held    []Held          `json:"held"`
	Runs    []desk.Run      `json:"runs"`
	Allowed []desk.Standing `json:"allowed"`
}

// feed sends the member's view over a WebSocket whenever it changes, for as long as the caller is admitted.
func (r routes) feed(response http.ResponseWriter, request *http.Request) {
	caller := server.CallerOf(request.Context())
	socket, err := server.AcceptSocket(response, request)
	if err != nil {
		return // it has answered
	}
	defer func() { _ = socket.CloseNow() }()
	ctx := socket.CloseRead(request.Context())
	changed := make(chan struct{}, 1)
	defer r.desk.Subscribe(func(desk.Notice) {
		select {
		case changed <- struct{}{}:
		default:
		}
	})()
	var sent view
	for ctx.Err() == nil {
		if now := r.viewOf(ctx, caller); !reflect.DeepEqual(now, sent) {
			if sent = now; send(ctx, socket, now) != nil {
				return
			}
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(refreshTime):
		}
	}
}

func send(ctx context.Context, socket *websocket.Conn, v view) error {
	ctx, cancel := context.WithTimeout(ctx, sendTime)
	defer cancel()
	return wsjson.Write(ctx, socket, v)
}

func (r routes) viewOf(ctx context.Context, c server.Caller) view {
	v := view{Held: []Held{}, Runs: r.runsOf(c), Allowed: []desk.Standing{}}
	for _, h := range r.desk.Held() {
		if h.Request.Approver == c.Member {
			v.Held = append(v.Held, Whole(h))
		}
	}
	for _, s := range r.desk.Allowed(ctx) {
		if s.Owner == c.Member {
			v.Allowed = append(v.Allowed, s)
		}
	}
	if !server.MaySee(ctx, privacy.Secret) { // a command may hold anything
		return v.overlooked()
	}
	return v
}

// overlooked leaves enough to deny each held call, and no text.
func (v view) overlooked() view {
	for i := range v.Held {
		v.Held[i].Call = nil
	}
	return view{v.Held, []desk.Run{}, []desk.Standing{}}
}
