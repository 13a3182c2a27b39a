package agenda

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/house"
)

// A small model does best with few tools, so each stands for several actions and picks one by a word.
var (
	lookups = map[string]string{
		"timers": "timer.get", "alarms": "timer.get_alarms", "reminders": "reminder.get", "list": "list.get", "memory": "memory.get",
	}
	timerVerbs = map[string]string{
		"start": "timer.start", "cancel": "timer.cancel", "pause": "timer.pause", "resume": "timer.resume",
		"add_time": "timer.change", "snooze": "timer.snooze",
	}
	scheduleVerbs = map[string]string{
		"remind": "reminder.add", "cancel_reminder": "reminder.cancel", "set_alarm": "timer.set_alarm", "cancel_alarm": "timer.cancel_alarm",
	}
	listVerbs   = map[string]string{"add": "list.add", "remove": "list.remove", "clear": "list.clear"}
	memoryVerbs = map[string]string{"remember": "memory.add", "forget": "memory.forget"}

	houseListServices = map[string]string{"list.add": "todo.add_item", "list.remove": "todo.remove_item", "list.get": "todo.get_items"}
)

// arguments are those of every offered tool.
type arguments struct {
	Do      string   `json:"do"`
	Text    string   `json:"text"`
	Name    string   `json:"name"`
	Room    string   `json:"room"`
	Seconds int64    `json:"seconds"`
	Time    string   `json:"time"`
	Day     string   `json:"day"`
	Repeat  []string `json:"repeat"`
	All     bool     `json:"all"`
}

// Offer describes the agenda to a language model.
func (a *Agenda) Offer() []conversation.Tool {
	a.mu.Lock()
	snapshot := a.parts.House
	a.mu.Unlock()
	type schema = conversation.Schema
	text, seconds, all := conversation.TextSchema, schema{"type": "integer"}, schema{"type": "boolean"}
	tool := func(name, description string, verbs map[string]string, properties schema) conversation.Tool {
		properties["do"] = schema{"type": "string", "enum": slices.Sorted(maps.Keys(verbs))}
		return conversation.Tool{
			Definition: conversation.Define(name, description, properties, "do"), Local: true,
			Action: conversation.Decoding(func(given arguments) (approval.Action, error) {
				if verbs[given.Do] == "" {
					return approval.Action{}, fmt.Errorf("do must be one of %s", strings.Join(slices.Sorted(maps.Keys(verbs)), ", "))
				}
				return given.action(verbs[given.Do], snapshot())
			}),
		}
	}
	read := tool("look_up", "Read timers, alarms, reminders, a list (by name), or what the person asked you to remember (about text).",
		lookups, schema{"name": text, "text": text})
	read.Lookup = true
	list := tool("list", "Change a list. text: one item. name: the list, shopping by default.", listVerbs, schema{"name": text, "text": text})
	// A list that the house keeps may be copied to a service outside.
	list.Local = !slices.ContainsFunc(snapshot().Entities(), func(e house.Entity) bool { return e.Domain() == "todo" })
	return []conversation.Tool{
		read, list,
		tool("timer", "Work a countdown timer.", timerVerbs, schema{"seconds": seconds, "name": text, "all": all}),
		tool("schedule", "Reminders and alarms. Give seconds from now, or time (HH:MM, 24 h) with an optional day (tomorrow, monday, MM-DD) or repeat (weekday names).",
			scheduleVerbs, schema{"text": text, "seconds": seconds, "time": text, "day": text, "repeat": schema{"type": "array", "items": text}}),
		tool("memory", "Keep or erase a fact for the person, when asked to.", memoryVerbs, schema{"text": text}),
		{
			Definition: conversation.Define("announce", "Say text aloud in one other room, or in all.", schema{"text": text, "room": text}, "text"), Local: true,
			Action: conversation.Decoding(func(given arguments) (approval.Action, error) { return given.action("room.announce", nil) }),
		},
	}
}

func (g arguments) action(typ string, h *house.House) (approval.Action, error) {
	p := params{when: when{Duration: g.Seconds, Time: g.Time, Day: g.Day, Repeat: g.Repeat}, Area: g.Room, All: g.All}
	switch house.Domain(typ) {
	case "timer":
		p.Name = cmp.Or(g.Name, g.Text)
	case "list":
		if list, ok := h.List(g.Name); ok {
			return g.onHouseList(typ, h, list)
		}
		if p.List = g.Name; g.Text != "" {
			p.Items = []string{g.Text}
		}
	default:
		if p.Text = g.Text; typ == "memory.get" || typ == "memory.forget" {
			p.Text, p.About = "", g.Text
		}
	}
	action := approval.Action{Type: typ}
	raw, err := json.Marshal(p)
	if err == nil {
		err = json.Unmarshal(raw, &action.Params)
	}
	return action, err
}

func (g arguments) onHouseList(typ string, h *house.House, list house.Entity) (approval.Action, error) {
	service := houseListServices[typ]
	switch {
	case service == "":
		return approval.Action{}, errors.New("this list is cleared one item at a time")
	case typ == "list.get":
		return h.Action(service, []string{list.ID}, nil)
	}
	return h.Action(service, []string{list.ID}, map[string]any{"item": g.Text})
}
