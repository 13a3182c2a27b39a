package homeassistant

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
)

// A registry is what Home Assistant knows of its entities besides their states.
type registry struct {
	exposed map[string]bool
	entries map[string]entry
	devices map[string]device
	areas   []area
	floors  map[string]string // names, by id
}

type entry struct {
	Aliases  []string
	Area     string `json:"area_id"`
	Device   string `json:"device_id"`
	Platform string
	Options  struct {
		Wraps struct {
			ID string `json:"entity_id"`
		} `json:"switch_as_x"`
	}
}

type device struct {
	ID     string
	Area   string `json:"area_id"`
	Parent string `json:"parent_device_id"`
}

type area struct {
	ID      string `json:"area_id"`
	Name    string
	Aliases []string
	Floor   string `json:"floor_id"`
}

func (s *socket) exposure(ctx context.Context) (map[string]bool, error) {
	var list struct {
		Entities map[string]struct{ Conversation bool } `json:"exposed_entities"`
	}
	err := s.ask(ctx, "homeassistant/expose_entity/list", nil, &list)
	if r, ok := errors.AsType[refusal](err); ok && r.Code == "unauthorized" {
		return nil, ErrNotAdmin
	}
	exposed := map[string]bool{}
	for id, to := range list.Entities {
		if to.Conversation {
			exposed[id] = true
		}
	}
	return exposed, err
}

func (s *socket) readRegistry(ctx context.Context, exposed map[string]bool, ids []string) (registry, error) {
	r := registry{exposed: exposed, devices: map[string]device{}, floors: map[string]string{}}
	var devices []device
	var floors []struct {
		ID   string `json:"floor_id"`
		Name string
	}
	for _, part := range []struct {
		command   string
		arguments fields
		into      any
	}{
		{"config/entity_registry/get_entries", fields{"entity_ids": append([]string{}, ids...)}, &r.entries},
		{"config/device_registry/list", nil, &devices},
		{"config/area_registry/list", nil, &r.areas},
		{"config/floor_registry/list", nil, &floors},
	} {
		if err := s.ask(ctx, part.command, part.arguments, part.into); err != nil {
			return registry{}, err
		}
	}
	for _, d := range devices {
		r.devices[d.ID] = d
	}
	for _, f := range floors {
		r.floors[f.ID] = f.Name
	}
	return r, nil
}

// areaOf names the area of an entity, which otherwise is that of its device.
func (r registry) areaOf(id string) string {
	e := r.entries[id]
	d := r.devices[e.Device]
	wanted := cmp.Or(e.Area, d.Area, r.devices[d.Parent].Area)
	if i := slices.IndexFunc(r.areas, func(a area) bool { return a.ID == wanted }); i >= 0 {
		return r.areas[i].Name
	}
	return ""
}

func (r registry) areaID(name string) (string, bool) {
	is := func(label string) bool { return strings.EqualFold(label, name) }
	for _, a := range r.areas {
		if is(a.Name) || is(a.ID) || slices.ContainsFunc(a.Aliases, is) {
			return a.ID, true
		}
	}
	return "", false
}
