package conductor

import (
	"fmt"
	"slices"

	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/presence"
)

// A Microphone is the state of a room's microphone.
type Microphone string

// The three states.
const (
	Off       Microphone = "off"       // nothing is heard, kept or answered
	Paused    Microphone = "paused"    // answers only when called by name
	Listening Microphone = "listening" // answers without the name
)

// A Button is one of a room's switches.
type Button string

// The buttons.
const (
	Listen    Button = "listen"
	Pause     Button = "pause"
	MicOff    Button = "mic_off"
	SecureOn  Button = "secure_on"
	SecureOff Button = "secure_off"
	Stop      Button = "stop"
)

// ParseButton checks a button's name.
func ParseButton(name string) (Button, error) {
	buttons := []Button{Listen, Pause, MicOff, SecureOn, SecureOff, Stop}
	if !slices.Contains(buttons, Button(name)) {
		return "", fmt.Errorf("there is no button %q: use one of %v", name, buttons)
	}
	return Button(name), nil
}

func (c *Conductor) press(b Button) {
	switch b {
	case Listen:
		c.switchMicrophone(Listening)
	case Pause:
		c.switchMicrophone(Paused)
	case MicOff:
		c.switchMicrophone(Off)
	case SecureOn, SecureOff:
		c.notice(c.people.SwitchSecure(c.now, b == SecureOn), presence.RoomCamera)
	case Stop:
		c.stop(gate.SaidNo)
	}
}

func (c *Conductor) switchMicrophone(to Microphone) {
	c.followUp = followUp{}
	if to == c.Microphone {
		return
	}
	c.Microphone = to
	c.report(event.Event{Kind: event.Microphone, Reason: string(to)})
	if to == Off {
		c.claimed, c.dictation, c.choosing = nil, nil, nil
		c.interrupt("microphone_off")
		c.stepUp()
	}
}
