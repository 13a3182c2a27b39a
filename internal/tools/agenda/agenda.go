// Package agenda is the household's timers, alarms, reminders, lists, memory and announcements.
//
// The gate runs its actions, off the loop, and each change is on disk before it is acknowledged.
// What falls due is given to the rooms on the loop, which never waits for the disk.
package agenda

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/presence"
)

// Parts are what an Agenda works with, from one assistant.
type Parts struct {
	Loop    loop.Loop
	Store   *store.Store
	House   func() *house.House
	Trouble func(error)
}

// An Agenda outlasts the assistants that it serves, so that a change of settings interrupts no alarm.
type Agenda struct {
	embed   func(string) (presence.Embedding, error)
	isTrial bool // a copy, which writes nothing

	writing sync.Mutex // held through an action or a write, and taken before mu

	mu      sync.Mutex // guards the rest, and is never held over the disk
	parts   Parts
	rooms   []*room.Room
	opened  time.Time
	entries []entry // by rising id; replaced, never changed in place
	lastID  int64
	unsaved map[int64]bool // changed by the passing of time, and not yet on disk
	bells   map[int64]*bell
	telling map[int64]bool
	lately  map[string]mention // by member
}

// New returns an empty agenda. While embed fails, memory is recalled by its words alone.
func New(embed func(string) (presence.Embedding, error)) *Agenda {
	return &Agenda{
		embed: embed, unsaved: map[int64]bool{}, bells: map[int64]*bell{}, telling: map[int64]bool{}, lately: map[string]mention{},
	}
}

var actions = map[string]func(*errand) (tools.Result, error){
	"timer.start": (*errand).startTimer, "timer.cancel": (*errand).cancelTimers, "timer.get": (*errand).getTimers,
	"timer.pause": (*errand).pauseTimers, "timer.resume": (*errand).resumeTimers, "timer.change": (*errand).changeTimers,
	"timer.set_alarm": (*errand).setAlarm, "timer.cancel_alarm": (*errand).cancelAlarms, "timer.get_alarms": (*errand).getAlarms,
	"timer.snooze": (*errand).snooze,
	"reminder.add": (*errand).addReminder, "reminder.get": (*errand).getReminders, "reminder.cancel": (*errand).cancelReminders,
	"list.add": (*errand).addItems, "list.remove": (*errand).removeItems, "list.complete": (*errand).removeItems,
	"list.get": (*errand).getList, "list.clear": (*errand).clearList,
	"memory.add": (*errand).remember, "memory.get": (*errand).recall, "memory.forget": (*errand).forget,
	"room.announce": (*errand).announce,
}

// An errand is one action being run.
type errand struct {
	*Agenda
	tools.Call
	params
	ctx context.Context
}

// params are those of every action; each reads its own.
type params struct {
	when
	Name      string   `json:"name,omitempty"`
	StartedAs int64    `json:"started_as,omitempty"`
	Area      string   `json:"area,omitempty"`
	All       bool     `json:"all,omitempty"`
	Text      string   `json:"text,omitempty"`
	About     string   `json:"about,omitempty"`
	List      string   `json:"list,omitempty"`
	Items     []string `json:"items,omitempty"`
}

// Handles implements tools.Tool.
func (*Agenda) Handles(actionType string) bool { return actions[actionType] != nil }

// Run implements tools.Tool.
func (a *Agenda) Run(ctx context.Context, call tools.Call) (tools.Result, error) {
	return a.work(ctx, call)
}

func (a *Agenda) work(ctx context.Context, call tools.Call) (tools.Result, error) {
	e := &errand{Agenda: a, Call: call, ctx: ctx}
	raw, err := json.Marshal(call.Action.Params)
	if err != nil || json.Unmarshal(raw, &e.params) != nil || !a.Handles(call.Action.Type) {
		return tools.Result{}, tools.Failf("I didn't follow that, so nothing was done.")
	}
	if err := e.tidy(); err != nil {
		return tools.Result{}, err
	}
	a.writing.Lock()
	defer a.writing.Unlock()
	return actions[call.Action.Type](e)
}

func (p *params) tidy() error {
	if len(p.Items) > maxItems {
		return tools.Failf("That's too many things for one list.")
	}
	texts := []*string{&p.Name, &p.Area, &p.Text, &p.About, &p.List}
	for i := range p.Items {
		texts = append(texts, &p.Items[i])
	}
	for _, text := range texts {
		if *text = oneLine(*text); len(*text) > maxTextBytes {
			return tools.Failf("That's too long. Please keep it to a sentence or two.")
		}
	}
	if len(p.Name) > maxNameBytes || len(p.List) > maxNameBytes {
		return tools.Failf("That name is too long.")
	}
	return nil
}
