package agenda

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/meaning"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/presence"
	"github.com/sotto/sotto/privacy"
)

type kind string

const (
	timer    kind = "timer"
	alarm    kind = "alarm"
	reminder kind = "reminder"
	item     kind = "list item"
	memory   kind = "note"
)

const (
	maxTextBytes = meaning.MaxBytes
	maxNameBytes = 80
	maxItems     = 200 // on one list
)

// most is the limit for each member, for all guests together, and for the household's lists.
var most = map[kind]int{timer: 20, alarm: 20, reminder: 200, item: 1000, memory: 500}

// An entry is one thing that is kept.
type entry struct {
	ID     int64  `json:"id"`
	Kind   kind   `json:"kind"`
	Member string `json:"member,omitempty"` // "" for a guest's timer and for list items
	Room   string `json:"room,omitempty"`
	Text   string `json:"text,omitempty"` // a timer's or an alarm's name
	List   string `json:"list,omitempty"`

	Due    time.Time      `json:"due,omitzero"`     // zero while a timer is paused
	Length time.Duration  `json:"length,omitempty"` // that a timer was started with
	Left   time.Duration  `json:"left,omitempty"`   // of a paused timer
	Clock  string         `json:"clock,omitempty"`  // at which it repeats
	Repeat []time.Weekday `json:"repeat,omitempty"`
	Missed bool           `json:"missed,omitempty"` // a reminder that fell due and was not heard

	Meaning presence.Embedding `json:"meaning,omitempty"`
	Sources []privacy.Source   `json:"sources,omitempty"`
	Origins []string           `json:"origins,omitempty"`
}

// Load starts to serve a new assistant. It reads the store afresh, where a member may have been forgotten.
func (a *Agenda) Load(ctx context.Context, parts Parts) error {
	a.writing.Lock()
	defer a.writing.Unlock()
	a.mu.Lock()
	a.parts, a.rooms = parts, nil
	a.mu.Unlock()
	a.saveUnsaved(ctx)
	entries, damaged, err := store.Agenda[entry](ctx, parts.Store)
	if err != nil {
		return err
	}
	if len(damaged) > 0 {
		parts.Trouble(fmt.Errorf("%d of the timers, reminders, list items and memories are %w", len(damaged), store.ErrDamaged))
		a.lastID = max(a.lastID, slices.Max(damaged))
	}
	if len(entries) > 0 {
		a.lastID = max(a.lastID, entries[len(entries)-1].ID)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.entries = entries
	return nil
}

func (a *Agenda) find(k kind, fits func(entry) bool) []entry {
	a.mu.Lock()
	entries := a.entries
	a.mu.Unlock()
	return filter(entries, func(e entry) bool { return e.Kind == k && fits(e) })
}

func filter(entries []entry, keep func(entry) bool) (kept []entry) {
	for _, e := range entries {
		if keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// add keeps new entries of one kind and owner, with what was in the conversation that proposed them.
func (e *errand) add(entries ...entry) error {
	k, owner := entries[0].Kind, entries[0].Member
	if len(e.find(k, func(old entry) bool { return old.Member == owner }))+len(entries) > most[k] {
		return tools.Failf("I can keep %d %ss at most. Remove one first.", most[k], k)
	}
	for i := range entries {
		e.lastID++
		entries[i].ID, entries[i].Room, entries[i].Sources, entries[i].Origins = e.lastID, e.Room, e.Sources, e.Origins
		if e.Member == "" && entries[i].Text != "" {
			entries[i].Origins = append(slices.Clip(e.Origins), "a guest's words")
		}
	}
	return e.commit(entries, nil)
}

// commit changes the disk and only then what is in force.
func (e *errand) commit(put, erase []entry) error {
	if err := e.write(e.ctx, put, ids(erase)); err != nil {
		e.parts.Trouble(fmt.Errorf("the agenda could not be written: %w", err))
		return tools.Failf("I couldn't save that, so nothing has changed.")
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.apply(put, ids(erase))
	return nil
}

func (a *Agenda) write(ctx context.Context, put []entry, erase []int64) error {
	if a.isTrial {
		return nil
	}
	var rows []store.AgendaRow
	for _, e := range put {
		rows = append(rows, store.AgendaRow{ID: e.ID, Member: e.Member, Value: e})
	}
	return a.parts.Store.ChangeAgenda(ctx, rows, erase)
}

// apply puts changes in force, and whatever is changed stops ringing. The caller holds mu.
func (a *Agenda) apply(put []entry, erase []int64) {
	gone := map[int64]bool{}
	for _, id := range append(ids(put), erase...) {
		gone[id] = true
		delete(a.bells, id)
	}
	a.entries = append(filter(a.entries, func(e entry) bool { return !gone[e.ID] }), put...)
	slices.SortFunc(a.entries, func(x, y entry) int { return cmp.Compare(x.ID, y.ID) })
}

// lapse is a change that takes effect at once and reaches the disk later: "stop" must work on a full one. The caller holds mu.
func (a *Agenda) lapse(id int64, next ...entry) {
	a.apply(next, []int64{id})
	a.unsaved[id] = true
	a.parts.Loop.Go(func() {
		a.writing.Lock()
		defer a.writing.Unlock()
		a.saveUnsaved(context.Background())
	})
}

// saveUnsaved needs the caller to hold writing.
func (a *Agenda) saveUnsaved(ctx context.Context) {
	a.mu.Lock()
	unsaved := a.unsaved
	a.unsaved = map[int64]bool{}
	put := filter(a.entries, func(e entry) bool { return unsaved[e.ID] })
	a.mu.Unlock()
	if len(unsaved) == 0 {
		return
	}
	erase := slices.DeleteFunc(slices.Collect(maps.Keys(unsaved)), func(id int64) bool { return slices.Contains(ids(put), id) })
	if err := a.write(ctx, put, erase); err != nil {
		a.parts.Trouble(fmt.Errorf("what has rung could not be noted, and may be announced again after a restart: %w", err))
		a.mu.Lock()
		defer a.mu.Unlock()
		maps.Copy(a.unsaved, unsaved)
	}
}

func ids(entries []entry) (ids []int64) {
	for _, e := range entries {
		ids = append(ids, e.ID)
	}
	return ids
}

// report says something of entries, and carries the floors and origins of their words.
func report(say string, about ...entry) tools.Result {
	result := tools.Result{Say: say}
	var origins []string
	for _, e := range about {
		if e.Text != "" {
			result.Private, result.Sources, origins = true, append(result.Sources, e.Sources...), append(origins, e.Origins...)
		}
	}
	slices.Sort(result.Sources)
	slices.Sort(origins)
	result.Sources, result.Origin = slices.Compact(result.Sources), conversation.JoinOrigins(slices.Compact(origins))
	return result
}

func lookup(say string, about ...entry) (tools.Result, error) {
	result := report(say, about...)
	result.Lookup, result.Content = true, say
	return result, nil
}

// done reports a change unless it failed.
func done(err error, say string, about ...entry) (tools.Result, error) {
	if err != nil {
		return tools.Result{}, err
	}
	return report(say, about...), nil
}

func fail(format string, args ...any) (tools.Result, error) {
	return tools.Result{}, tools.Failf(format, args...)
}

// whichOne refuses to guess. It quotes nothing, since a failure's words are not tracked as a result's are.
func whichOne(found []entry, how string) (tools.Result, error) {
	return fail("%d %ss fit that, so nothing has changed. Please ask again %s.", len(found), found[0].Kind, how)
}
