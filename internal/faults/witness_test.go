package faults

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/store"
)

// A conduct is what the witness does with a call that it has received.
type conduct int

const (
	answer conduct = iota
	hang
	die
)

// A witness is a Home Assistant with a lamp and a lock, which notes what really ran.
type witness struct {
	h *household

	mu       sync.Mutex
	onCall   func() conduct
	levels   []int    // that the lamp was set to
	requests []string // under which each call ran
}

func (h *household) connectWitness() *witness {
	w := &witness{h: h, onCall: func() conduct { return answer }}
	house := httptest.NewServer(w)
	h.t.Cleanup(house.Close)
	h.edit(func(s *store.Store) { must(app.ConnectHouse(h.t.Context(), s, house.URL, "token")) })
	return w
}

func setLamp(level int) string { return fmt.Sprintf("set the lamp to %d percent", level) }

func (w *witness) behave(onCall func() conduct) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.onCall = onCall
}

// saw returns the levels that the lamp was set to. Any other call is a 0.
func (w *witness) saw() []int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.levels)
}

func (w *witness) mustHaveSeen(levels ...int) {
	if w.h.t.Helper(); !slices.Equal(w.saw(), levels) {
		w.h.fail("the house got the calls %v, want %v", w.saw(), levels)
	}
}

// note checks, as a call arrives, that another process can read an entry for it which no earlier call has used.
func (w *witness) note(actionType string, level int) conduct {
	w.mu.Lock()
	defer w.mu.Unlock()
	var permit store.Entry
	w.h.read(func(s *store.Store) {
		for _, e := range must(s.Entries(context.Background(), 20)) {
			if e.Kind == store.KindAllowed && e.Type == actionType {
				permit = e
			}
		}
	})
	if permit.Request == "" || slices.Contains(w.requests, permit.Request) {
		w.h.t.Errorf("%s ran without a ledger entry of its own", actionType)
	}
	w.levels, w.requests = append(w.levels, level), append(w.requests, permit.Request)
	return w.onCall()
}

func (w *witness) ServeHTTP(response http.ResponseWriter, r *http.Request) {
	conn := must(websocket.Accept(response, r, nil))
	defer func() { _ = conn.CloseNow() }()
	send := func(f fields) { _ = wsjson.Write(r.Context(), conn, f) } // the daemon may be dead
	send(fields{"type": "auth_required"})
	subscription := 0
	for {
		var m struct {
			ID                    int
			Type, Domain, Service string
			Data                  struct {
				Level int `json:"brightness_pct"`
			} `json:"service_data"`
		}
		if wsjson.Read(r.Context(), conn, &m) != nil {
			return
		}
		var result any
		switch m.Type {
		case "auth":
			send(fields{"type": "auth_ok"})
			continue
		case "get_config":
			result = fields{"state": "RUNNING"}
		case "homeassistant/expose_entity/list":
			exposed := fields{"conversation": true}
			result = fields{"exposed_entities": fields{"light.lamp": exposed, "lock.front_door": exposed}}
		case "subscribe_entities":
			subscription = m.ID
			send(fields{"id": m.ID, "type": "event", "event": fields{"a": fields{
				"light.lamp":      fields{"s": "off", "a": fields{"friendly_name": "Lamp", "supported_color_modes": []string{"brightness"}}},
				"lock.front_door": fields{"s": "locked", "a": fields{"friendly_name": "Front door"}},
			}}})
		case "call_service":
			switch w.note(m.Domain+"."+m.Service, m.Data.Level) {
			case hang:
				continue
			case die:
				return
			}
			lit := fields{"s": "on", "a": fields{"brightness": (m.Data.Level*255 + 50) / 100}}
			send(fields{"id": subscription, "type": "event", "event": fields{"c": fields{"light.lamp": fields{"+": lit}}}})
		}
		send(fields{"id": m.ID, "type": "result", "success": true, "result": result})
	}
}
