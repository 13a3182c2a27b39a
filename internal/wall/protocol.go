package wall

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/coder/websocket"

	"github.com/sotto/sotto/internal/agents/screens"
	"github.com/sotto/sotto/internal/room"
)

const (
	// Each tick asks for a camera frame, and shows the browser that its view is still current.
	tickTime = 200 * time.Millisecond
	// Sound or a picture that answers an older tick is dropped.
	freshTime = time.Second
	// A browser that sends or takes nothing for this long has gone.
	silenceTime = 5 * time.Second

	maxMessageBytes = 512 << 10
	maxSoundBytes   = 8 << 10
	maxPictureSide  = 1920
)

// The text messages to the browser. Its binary messages are 16-bit little-endian sound at State.SpeakerRate.
type (
	message struct {
		Tick  uint32 `json:"tick,omitempty"` // counted from 1
		Hush  bool   `json:"hush,omitempty"`
		State *State `json:"state,omitempty"`
	}

	// State is all that a Wall shows, and the devices that it should have open.
	State struct {
		room.View
		Held        []screens.Held `json:"held"` // coding agents' calls
		Room        string         `json:"room"`
		Name        string         `json:"name"` // the assistant's
		Practice    bool           `json:"practice"`
		Rebuilds    int            `json:"rebuilds"` // since the connection began
		Hears       bool           `json:"hears"`
		Sees        bool           `json:"sees"`
		SpeakerRate int            `json:"speaker_rate"` // 0 without a voice
	}
)

// A command is a text message from the browser.
type command struct {
	Speaker *bool  `json:"speaker"` // whether it can play sound; its answer to every tick
	Press   string `json:"press"`
	Deny    string `json:"deny"`
}

// A binary message from the browser is its kind, whether sound was lost before it,
// the latest tick that the browser had seen, and then 16 kHz sound or a JPEG.
const (
	kindSound   = 1
	kindPicture = 2
	headerBytes = 6
)

type capture struct {
	kind byte
	gap  bool
	tick uint32
	data []byte
}

func parseCapture(data []byte) (capture, error) {
	if len(data) <= headerBytes {
		return capture{}, errMalformed
	}
	c := capture{data[0], data[1] != 0, binary.LittleEndian.Uint32(data[2:]), data[headerBytes:]}
	if c.kind == kindPicture || c.kind == kindSound && len(c.data) <= maxSoundBytes && len(c.data)%2 == 0 {
		return c, nil
	}
	return capture{}, errMalformed
}

// Why the server hangs up. After any other ending the browser connects again.
var (
	errReplaced  = websocket.CloseError{Code: 4001, Reason: "another screen is now this room's Wall"}
	errNoRoom    = websocket.CloseError{Code: 4002, Reason: "this Wall's room no longer exists"}
	errMalformed = websocket.CloseError{Code: websocket.StatusUnsupportedData, Reason: "the message is not one that a Wall sends"}
)

// hangUp says why if the reason is the server's own. It waits for no answer, which a browser that has gone would not give.
func hangUp(socket *websocket.Conn, cause error) {
	if reason, ok := errors.AsType[websocket.CloseError](cause); ok {
		go func() { _ = socket.Close(reason.Code, reason.Reason) }()
		return
	}
	_ = socket.CloseNow()
}
