package app

import (
	"context"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/dictation"
)

// dictationPart lets the rooms speak of coding agents, and to them. Its fields belong to the loop.
type dictationPart struct {
	herald *dictation.Herald
	cancel func()
}

func newDictation() *dictationPart { return &dictationPart{} }

func (*dictationPart) Join(_ context.Context, a *Assistant) ([]tools.Tool, error) {
	a.shared.Agents = dictation.Agents{Desk: a.Agents()}
	return []tools.Tool{dictation.NewTool(a.Agents())}, nil
}

func (p *dictationPart) Started(a *Assistant) {
	a.Loop.Call(func() {
		if p.cancel != nil {
			p.cancel()
		}
		p.herald = dictation.NewHerald(a.Agents(), a.Rooms)
		p.cancel = a.Agents().Subscribe(func(n desk.Notice) { p.herald.Note(n, a.Loop.Now()) })
	})
}

func (p *dictationPart) Tick(a *Assistant) { p.herald.Tick(a.Loop.Now()) }
func (*dictationPart) Close()              {}
