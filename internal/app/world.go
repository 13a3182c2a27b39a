package app

import (
	"context"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/clock"
	"github.com/sotto/sotto/internal/tools/practice"
)

// A World is what the assistant acts on. It outlasts a rebuild of the rooms.
type World struct {
	House   House
	Bank    *practice.Bank    // only in scenes
	Mailbox *practice.Mailbox // likewise
	Parts   []Part
}

// A House works devices, and tells how they stand. It may be a Part too.
type House interface {
	tools.Tool
	Snapshot() *house.House
}

// A Part brings tools of its own, and keeps its connections and caches from one assistant to the next.
type Part interface {
	// Join is called for each new assistant, before that has a gate or rooms. It must not wait for another program.
	Join(context.Context, *Assistant) ([]tools.Tool, error)
	Close()
}

// What a Part may do besides.
type (
	starter  interface{ Started(*Assistant) } // once the rooms exist, off the loop
	ticker   interface{ Tick(*Assistant) }    // a few times a second, on the loop
	reporter interface{ Off() []string }      // what does not work, and why
)

// NewParts returns what every household has besides its devices.
func NewParts(library *model.Library) []Part {
	return []Part{newAgenda(library), newMatter(library), newOwnerTools(), newDictation()}
}

// PracticeWorld is the practice house alone.
func PracticeWorld() World { return World{House: practice.NewHouse(house.Practice())} }

// Close ends the parts' connections.
func (w World) Close() { each(w, Part.Close) }

// each calls f on the house and on the parts, for those that are a T.
func each[T any](w World, f func(T)) {
	if h, ok := w.House.(T); ok {
		f(h)
	}
	for _, part := range w.Parts {
		if p, ok := part.(T); ok {
			f(p)
		}
	}
}

func (w World) join(ctx context.Context, a *Assistant) (all []tools.Tool, err error) {
	all = []tools.Tool{w.House, clock.New()}
	if w.Bank != nil {
		all = append(all, w.Bank)
	}
	if w.Mailbox != nil {
		all = append(all, w.Mailbox)
	}
	each(w, func(p Part) {
		var brought []tools.Tool
		if err == nil {
			brought, err = p.Join(ctx, a)
		}
		all = append(all, brought...)
	})
	return all, err
}
