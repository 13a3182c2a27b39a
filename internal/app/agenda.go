package app

import (
	"context"

	"github.com/sotto/sotto/internal/meaning"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/internal/tools/agenda"
)

// agendaPart brings timers, alarms, reminders, lists, memory and announcements.
type agendaPart struct {
	agenda   *agenda.Agenda
	meanings *meaning.Shared
}

func newAgenda(library *model.Library) *agendaPart {
	meanings := meaning.Share(library)
	return &agendaPart{agenda.New(meanings.Embed), meanings}
}

func (p *agendaPart) Join(ctx context.Context, a *Assistant) ([]tools.Tool, error) {
	a.shared.Timers = p.agenda
	parts := agenda.Parts{Loop: a.Loop, Store: a.Store, House: a.World.House.Snapshot, Trouble: a.Trouble}
	return []tools.Tool{p.agenda}, p.agenda.Load(ctx, parts)
}

func (p *agendaPart) Started(a *Assistant) { p.agenda.Serve(a.Rooms) }
func (p *agendaPart) Tick(*Assistant)      { p.agenda.Tick() }
func (p *agendaPart) Close()               { p.meanings.Close() }
