package homeassistant

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sotto/sotto/internal/localnet"
)

const (
	answerTime     = 10 * time.Second
	largestMessage = 64 << 20 // the registries of a large house come whole
)

type fields = map[string]any

type message struct {
	ID      int
	Type    string
	Success bool
	Result  json.RawMessage
	Event   json.RawMessage
	Error   refusal
}

// A refusal is Home Assistant's answer to a command that failed. Its message may quote private text, and is dropped.
type refusal struct {
	Code   string
	Reason string `json:"translation_key"`
}

func (r refusal) Error() string {
	return fmt.Sprintf("Home Assistant answered with the error %.40q", r.Code)
}

// A socket is one signed-in connection.
type socket struct {
	conn   *websocket.Conn
	closed chan struct{}

	sending sync.Mutex // Home Assistant wants the ids in rising order
	lastID  int
	waiting sync.Map // of chan message, by id
	events  sync.Map // of func(json.RawMessage), by id
}

func dial(ctx context.Context, a Account) (*socket, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	client := localnet.Client()
	defer client.CloseIdleConnections()
	conn, _, err := websocket.Dial(ctx, a.Address+"/api/websocket", &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial owns it
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, rootCause(err))
	}
	conn.SetReadLimit(largestMessage)
	if err := signIn(ctx, conn, a.Token); err != nil {
		_ = conn.CloseNow()
		return nil, err
	}
	s := &socket{conn: conn, closed: make(chan struct{})}
	go s.read()
	return s, nil
}

func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

func signIn(ctx context.Context, conn *websocket.Conn, token string) error {
	var m message
	if wsjson.Read(ctx, conn, &m) == nil && m.Type == "auth_required" &&
		wsjson.Write(ctx, conn, fields{"type": "auth", "access_token": token}) == nil && wsjson.Read(ctx, conn, &m) == nil {
		switch m.Type {
		case "auth_ok":
			return nil
		case "auth_invalid":
			return ErrRejected
		}
	}
	return fmt.Errorf("%w: something else answered", ErrUnreachable)
}

// read hands over events and answers in the order sent, so that an answer never overtakes a change of state.
func (s *socket) read() {
	defer close(s.closed)
	for {
		var m message
		if wsjson.Read(context.Background(), s.conn, &m) != nil {
			return
		}
		if handle, ok := s.events.Load(m.ID); ok && m.Type == "event" {
			handle.(func(json.RawMessage))(m.Event)
		} else if answer, ok := s.waiting.LoadAndDelete(m.ID); ok {
			answer.(chan message) <- m
		}
	}
}

func (s *socket) close() {
	_ = s.conn.CloseNow()
	<-s.closed
}

// ask sends a command once. Any error but a refusal leaves open whether it was carried out.
func (s *socket) ask(ctx context.Context, typ string, arguments fields, into any) error {
	return s.send(ctx, typ, arguments, into, nil)
}

func (s *socket) subscribe(ctx context.Context, typ string, arguments fields, handle func(json.RawMessage)) error {
	return s.send(ctx, typ, arguments, nil, handle)
}

func (s *socket) send(ctx context.Context, typ string, arguments fields, into any, handle func(json.RawMessage)) error {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	answer := make(chan message, 1)
	s.sending.Lock()
	s.lastID++
	command := fields{"id": s.lastID, "type": typ}
	maps.Copy(command, arguments)
	s.waiting.Store(s.lastID, answer)
	defer s.waiting.Delete(s.lastID)
	if handle != nil {
		s.events.Store(s.lastID, handle)
	}
	err := wsjson.Write(ctx, s.conn, command)
	s.sending.Unlock()
	if err != nil {
		return ErrUnreachable
	}
	select {
	case m := <-answer:
		if !m.Success {
			return m.Error
		} else if into == nil {
			return nil
		}
		return decode(m.Result, into)
	case <-s.closed:
	case <-ctx.Done():
	}
	return ErrUnreachable
}

// decode passes over a field of an unexpected type, so that one odd entry does not cost the rest.
func decode(data json.RawMessage, into any) error {
	err := json.Unmarshal(data, into)
	if _, odd := errors.AsType[*json.UnmarshalTypeError](err); odd {
		return nil
	}
	return err
}

// call runs a service on one entity. With into, it asks for the service's response about that entity.
func (s *socket) call(ctx context.Context, c serviceCall, id string, into any) error {
	arguments := fields{"domain": c.domain, "service": c.service, "target": fields{"entity_id": id}, "return_response": into != nil}
	if len(c.data) > 0 {
		arguments["service_data"] = c.data
	}
	var result struct{ Response map[string]json.RawMessage }
	if err := s.ask(ctx, "call_service", arguments, &result); err != nil || into == nil {
		return err
	}
	return decode(result.Response[id], into)
}
