// Package doctor examines everything that Sotto needs, and says what is off and how to get it.
// It downloads, creates and mends nothing.
package doctor

import (
	"context"
	"strings"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/model"
)

// A State says how much a finding matters.
type State string

// The states of a finding.
const (
	OK     State = "ok"
	Off    State = "off"    // Sotto starts, and does less
	Broken State = "broken" // Sotto does not start
)

// A Finding is the verdict on one thing.
type Finding struct {
	Check  string `json:"check"`
	State  State  `json:"state"`
	Detail string `json:"detail"` // one line
}

type examination struct {
	home   home.Home
	lib    *model.Library
	report func(Finding)
}

// Examine reports each finding as it is made.
func Examine(ctx context.Context, h home.Home, lib *model.Library, report func(Finding)) {
	e := examination{h, lib, report}
	settings := e.configuration()
	e.policy()
	e.data(ctx, settings)
	e.models(settings)
	e.program("espeak-ng", "speech is off")
	e.program("ffmpeg", "cameras are off")
	for _, room := range settings.Rooms {
		e.devices(ctx, room)
	}
	e.terminals(ctx)
	e.chat(ctx, settings.Conversation)
}

func (e examination) found(check string, state State, detail string) {
	e.report(Finding{check, state, strings.Join(strings.Fields(detail), " ")})
}

// need reports on something that Sotto cannot start without.
func (e examination) need(check, detail string, err error) {
	if err != nil {
		e.found(check, Broken, err.Error())
	} else {
		e.found(check, OK, detail)
	}
}

// want reports on something that Sotto can do without, at the given loss.
func (e examination) want(check, detail, loss string, err error) {
	if err != nil {
		e.found(check, Off, loss+": "+err.Error())
	} else {
		e.found(check, OK, detail)
	}
}
