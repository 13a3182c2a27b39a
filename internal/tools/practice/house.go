// Package practice holds a house, a bank and a mailbox that keep real state in memory and touch
// nothing outside it.
package practice

import (
	"context"
	"maps"
	"sync"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/house/report"
	"github.com/sotto/sotto/internal/tools"
)

// A House works the devices of a house description. It is safe for concurrent use.
type House struct {
	mu  sync.Mutex
	now *house.House
}

// NewHouse starts from the states in h.
func NewHouse(h *house.House) *House { return &House{now: h} }

// Snapshot returns the house as it is now.
func (h *House) Snapshot() *house.House {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.now
}

// Handles accepts every service of a house, and calendar.get.
func (*House) Handles(actionType string) bool {
	_, ok := house.Params(actionType)
	return ok || actionType == "calendar.get"
}

// Foresee tries a call on a copy of the house.
func (h *House) Foresee(call tools.Call) string {
	result, err := NewHouse(h.Snapshot()).work(call.Action)
	if err != nil {
		return err.Error()
	}
	return result.Say
}

// Run changes all of the targets or none, and reports the states read back.
func (h *House) Run(_ context.Context, call tools.Call) (tools.Result, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.work(call.Action)
}

func (h *House) work(a approval.Action) (tools.Result, error) {
	if a.Type == "calendar.get" {
		return tools.Result{}, tools.Failf("There is no calendar until Home Assistant is connected.")
	}
	targets, _, ok := h.now.Recheck(a)
	switch {
	case !ok:
		return tools.Result{}, tools.Failf("The practice house can't do that.")
	case a.Type == "house.get_state" || a.Type == "weather.get":
		return report.Answer(a, targets), nil
	case house.Domain(a.Type) == "todo":
		return tools.Result{}, tools.Failf("That list works only once Home Assistant is connected.")
	}
	var changed []house.Entity
	for _, e := range targets {
		if e.State == "unavailable" {
			return tools.Result{}, tools.Failf("The %s is unavailable, so I did nothing.", e.Spoken())
		}
		e.Attributes = maps.Collect(maps.All(e.Attributes))
		if house.RunsMembers(house.Domain(a.Type)) {
			e.State = stateInScene(e, targets)
		} else if err := apply(&e, a); err != nil {
			return tools.Result{}, err
		}
		changed = append(changed, e)
	}
	h.now = h.now.WithStates(changed...)
	return report.Change(a, h.read(a)), nil
}

func (h *House) read(a approval.Action) []house.Entity {
	entities := make([]house.Entity, len(a.Targets))
	for i, t := range a.Targets {
		entities[i], _ = h.now.Entity(t.ID)
	}
	return entities
}

// stateInScene is the state that a scene gives a member. Where it names none, what is off comes on.
func stateInScene(e house.Entity, targets []house.Entity) string {
	for _, scene := range targets {
		if state := scene.Sets[e.ID]; state != "" {
			return state
		}
	}
	if e.State == "off" && !house.RunsMembers(e.Domain()) {
		return "on"
	}
	return e.State
}
