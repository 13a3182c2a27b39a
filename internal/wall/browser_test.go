package wall_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/coder/websocket"

	"github.com/sotto/sotto/internal/wall"
)

// A browser speaks the Wall's protocol over a real WebSocket.
type browser struct {
	*stage
	socket *websocket.Conn

	mu  sync.Mutex
	got received
}

type received struct {
	state   wall.State
	text    string // the latest state as it was sent
	tick    uint32
	samples int
	silent  int // of the latest samples
	pause   int // the most silent samples that sound has followed
	hushed  bool
	err     error
}

func (s *stage) connect(query string) *browser {
	s.t.Helper()
	socket, _, err := websocket.Dial(s.t.Context(), s.url+"/v1/wall?"+query, nil) //nolint:bodyclose // the socket owns it
	b := &browser{stage: s, socket: sure(socket, err)}
	s.t.Cleanup(func() { _ = socket.CloseNow() })
	go func() {
		for b.read() {
			b.command(`{}`)
		}
	}()
	s.until("a tick", func() bool { return b.now().tick > 0 || b.now().err != nil })
	return b
}

func (b *browser) read() bool {
	kind, data, err := b.socket.Read(b.t.Context())
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.got.err = err; err != nil {
		return false
	}
	if kind == websocket.MessageBinary {
		b.got.samples += len(data) / 2
		for sample := range slices.Chunk(data, 2) {
			if b.got.silent++; sample[0]|sample[1] != 0 {
				b.got.pause, b.got.silent = max(b.got.pause, b.got.silent-1), 0
			}
		}
		return true
	}
	var m struct {
		Tick  uint32
		Hush  bool
		State *wall.State
	}
	sure(0, json.Unmarshal(data, &m))
	b.got.tick, b.got.hushed = max(b.got.tick, m.Tick), b.got.hushed || m.Hush
	if m.State != nil {
		b.got.state, b.got.text = *m.State, string(data)
	}
	return true
}

func (b *browser) now() received {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.got
}

func (b *browser) command(format string, args ...any) {
	_ = b.socket.Write(b.t.Context(), websocket.MessageText, fmt.Appendf(nil, format, args...))
}

const (
	sound   = 1
	picture = 2
)

func (b *browser) capture(kind, gap byte, tick uint32, data []byte) {
	_ = b.socket.Write(b.t.Context(), websocket.MessageBinary, append(binary.LittleEndian.AppendUint32([]byte{kind, gap}, tick), data...))
}

func (b *browser) has(text string) bool { return strings.Contains(b.now().text, text) }

func (b *browser) shows(text string) {
	b.t.Helper()
	b.until("shown: "+text, func() bool { return b.has(text) })
}

func (b *browser) isClosedWith(code websocket.StatusCode) {
	b.t.Helper()
	b.until("closed", func() bool { return b.now().err != nil })
	if err := b.now().err; websocket.CloseStatus(err) != code {
		b.t.Fatalf("closed with %v, want %d", err, code)
	}
}
