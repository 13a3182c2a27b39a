package house

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
)

// The reasons for which Action refuses a call.
var (
	ErrUnknownDevice  = errors.New("no such device")
	ErrUnknownService = errors.New("no such service")
	ErrBadParameter   = errors.New("bad parameter")
)

// Action resolves a call into what would really run: groups give way to their members, and a scene
// or script is listed with all that it works. The caller sets the action's Source.
func (h *House) Action(typ string, ids []string, params map[string]any) (approval.Action, error) {
	allowed, ok := services[typ]
	if !ok {
		return approval.Action{}, fmt.Errorf("%w: %q", ErrUnknownService, typ)
	}
	checked, err := checkParams(typ, allowed, params)
	if err != nil {
		return approval.Action{}, err
	}
	entities, err := h.targets(typ, ids)
	if err != nil {
		return approval.Action{}, err
	}
	action := approval.Action{Type: typ, Params: checked}
	for _, e := range entities {
		action.Targets = append(action.Targets, approval.Target{ID: e.ID, Name: e.Spoken(), Class: h.class(e)})
	}
	return action, nil
}

// Recheck returns an action's targets as they are now, and the ones among them that are to be called.
// It fails unless the action still resolves to the same devices of the same classes, since only those were rated.
func (h *House) Recheck(a approval.Action) (targets, called []Entity, ok bool) {
	domain, worked := Domain(a.Type), map[string]bool{}
	for _, t := range a.Targets {
		e, _ := h.Entity(t.ID)
		targets = append(targets, e)
		members, _ := h.Expand(e.Members...)
		for _, member := range members {
			worked[member.ID] = RunsMembers(e.Domain())
		}
	}
	var ids []string
	for _, e := range targets {
		if !worked[e.ID] && (!RunsMembers(domain) || e.Domain() == domain) {
			called, ids = append(called, e), append(ids, e.ID)
		}
	}
	now, err := h.Action(a.Type, ids, a.Params)
	classes := func(a approval.Action) map[string]string {
		all := map[string]string{}
		for _, t := range a.Targets {
			all[t.ID] = t.Class
		}
		return all
	}
	return targets, called, err == nil && maps.Equal(classes(now), classes(a))
}

func (h *House) targets(typ string, ids []string) ([]Entity, error) {
	for _, id := range ids {
		if e, _ := h.Entity(id); h.outOfReach(e) {
			return nil, fmt.Errorf("%w: %q", ErrUnknownDevice, id)
		}
	}
	entities, err := h.Expand(ids...)
	switch {
	case err != nil:
		return nil, err
	case len(entities) == 0:
		return nil, fmt.Errorf("%w: %s needs a target", ErrUnknownDevice, typ)
	case typ == "house.get_state":
		return slices.DeleteFunc(entities, h.outOfReach), nil
	}
	called := ids
	if !RunsMembers(Domain(typ)) {
		called = nil
		for _, e := range entities {
			called = append(called, e.ID)
		}
	}
	for _, id := range called {
		if Domain(id) != Domain(typ) {
			return nil, fmt.Errorf("%w: %s does not work on %s", ErrUnknownService, typ, id)
		}
	}
	return entities, nil
}

// outOfReach tells what is hidden and in no group: a scene may work it, but nothing may ask for it.
func (h *House) outOfReach(e Entity) bool { return e.Hidden && !h.grouped[e.ID] }

func checkParams(typ string, allowed []Param, given map[string]any) (map[string]any, error) {
	var checked map[string]any
	for name, value := range given {
		i := slices.IndexFunc(allowed, func(p Param) bool { return p.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("%w: %s takes no %q", ErrBadParameter, typ, name)
		}
		value, ok := allowed[i].check(value)
		if !ok {
			return nil, fmt.Errorf("%w: %s must be %s", ErrBadParameter, name, allowed[i].Accepts())
		}
		if checked == nil {
			checked = map[string]any{}
		}
		checked[name] = value
	}
	for _, p := range allowed {
		if checked[p.Name] != nil && checked[p.InPlace] != nil {
			return nil, fmt.Errorf("%w: give %s or %s, not both", ErrBadParameter, p.InPlace, p.Name)
		}
		replaced := slices.ContainsFunc(allowed, func(q Param) bool { return q.InPlace == p.Name && checked[q.Name] != nil })
		if p.Required && checked[p.Name] == nil && !replaced {
			return nil, fmt.Errorf("%w: %s needs %s", ErrBadParameter, typ, p.Name)
		}
	}
	return checked, nil
}

// Accepts describes the values of a parameter: "a number from 0 to 100".
func (p Param) Accepts() string {
	switch {
	case p.Kind == Numeric:
		return fmt.Sprintf("a number from %g to %g", p.Min, p.Max)
	case p.Kind == Boolean:
		return "true or false"
	case p.Choices != nil:
		return "one of " + strings.Join(p.Choices, ", ")
	}
	return "a short text"
}

// Spoken is the entity's name as it stands in a sentence: "front door", but "TV".
func (e Entity) Spoken() string {
	parts := strings.Fields(e.Name)
	for i, part := range parts {
		if part != strings.ToUpper(part) {
			parts[i] = strings.ToLower(part)
		}
	}
	return strings.Join(parts, " ")
}

// IsComfort tells whether an action touches only what an owner may open to voices or guests:
// lights, fans, media, climate and timers.
func IsComfort(a approval.Action) bool {
	if Domain(a.Type) == "timer" {
		return true
	}
	through := a.Type == "scene.turn_on" || a.Type == "house.get_state"
	comforts := 0
	for _, t := range a.Targets {
		switch domain := Domain(t.ID); {
		case domain == "scene" && through:
		case (domain == "light" || domain == "fan" || domain == "media_player" || domain == "climate") &&
			(through || domain == Domain(a.Type)):
			comforts++
		default:
			return false
		}
	}
	return comforts > 0
}
