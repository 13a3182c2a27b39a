package homeassistant

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/house"
)

var registryEvents = []string{"entity_registry_updated", "device_registry_updated", "area_registry_updated", "floor_registry_updated"}

// The attributes that decide an entity's name or rating.
var layoutAttributes = []string{"friendly_name", "device_class", "entity_id", "group_entities"}

type state struct {
	State      string `json:"s"`
	Attributes fields `json:"a"` // replaced, never changed
}

// A mirror is Home Assistant as one connection sees it.
type mirror struct {
	*socket
	outdated chan struct{} // holds a token once the layout may have changed
	loading  sync.Mutex

	mu        sync.Mutex
	states    map[string]state
	registry  registry
	layout    Layout
	house     *house.House
	changed   map[string]bool // states that house does not have yet
	stale     bool
	regrouped map[string]time.Time // when a group last changed, by the members that it had before
}

func newMirror(s *socket) *mirror {
	return &mirror{
		socket: s, outdated: make(chan struct{}, 1), stale: true,
		states: map[string]state{}, changed: map[string]bool{}, regrouped: map[string]time.Time{},
	}
}

func openMirror(ctx context.Context, a Account) (*mirror, error) {
	s, err := dial(ctx, a)
	if err != nil {
		return nil, err
	}
	m := newMirror(s)
	if err := m.start(ctx); err != nil {
		s.close()
		return nil, err
	}
	return m, nil
}

func (m *mirror) start(ctx context.Context) error {
	// It answers long before its integrations have brought their entities.
	var config struct{ State string }
	if err := m.ask(ctx, "get_config", nil, &config); err != nil {
		return err
	} else if config.State != "RUNNING" {
		return ErrStarting
	}
	for _, event := range registryEvents {
		if err := m.subscribe(ctx, "subscribe_events", fields{"event_type": event}, m.registryChanged); err != nil {
			return err
		}
	}
	if err := m.subscribe(ctx, "subscribe_entities", nil, m.statesChanged); err != nil {
		return err
	}
	return m.refresh(ctx)
}

func (m *mirror) registryChanged(json.RawMessage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.outdate()
}

func (m *mirror) outdate() {
	m.stale = true
	m.wake()
}

func (m *mirror) wake() {
	select {
	case m.outdated <- struct{}{}:
	default:
	}
}

// statesChanged costs the same in a house of any size: snapshot does the rest, when somebody asks.
func (m *mirror) statesChanged(event json.RawMessage) {
	var diff struct {
		Added   map[string]state `json:"a"`
		Removed []string         `json:"r"`
		Changed map[string]struct {
			Plus struct {
				State      *string `json:"s"`
				Attributes fields  `json:"a"`
			} `json:"+"`
			Minus struct {
				Attributes []string `json:"a"`
			} `json:"-,"` //nolint:staticcheck // the name is a hyphen
		} `json:"c"`
	}
	if decode(event, &diff) != nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for id, s := range diff.Added {
		m.states[id] = s
		m.note(id, true)
	}
	for _, id := range diff.Removed {
		delete(m.states, id)
		m.note(id, true)
	}
	for id, change := range diff.Changed {
		before := m.states[id]
		now := state{before.State, fields{}}
		if change.Plus.State != nil {
			now.State = *change.Plus.State
		}
		maps.Copy(now.Attributes, before.Attributes)
		maps.Copy(now.Attributes, change.Plus.Attributes)
		for _, name := range change.Minus.Attributes {
			delete(now.Attributes, name)
		}
		m.states[id] = now
		m.note(id, slices.ContainsFunc(layoutAttributes, func(name string) bool {
			return !reflect.DeepEqual(before.Attributes[name], now.Attributes[name])
		}))
	}
}

func (m *mirror) note(id string, reshaped bool) {
	var known bool
	if m.house != nil {
		_, known = m.house.Entity(id)
	}
	if known {
		m.changed[id] = true
	}
	if reshaped && (known || m.registry.exposed[id]) {
		m.outdate()
	}
}

// refresh proves that Home Assistant answers, and leaves the mirror as new as that answer.
// It always asks what is exposed: for an entity outside the registry, no event tells.
func (m *mirror) refresh(ctx context.Context) error {
	m.loading.Lock()
	defer m.loading.Unlock()
	exposed, err := m.exposure(ctx)
	if err != nil {
		return err
	}
	m.mu.Lock()
	stale := m.stale || !maps.Equal(exposed, m.registry.exposed)
	m.stale = false
	var ids []string
	if stale {
		ids = slices.DeleteFunc(slices.Collect(maps.Keys(m.states)), func(id string) bool { return !house.IsID(id) })
	}
	m.mu.Unlock()
	if !stale {
		return nil
	}
	r, err := m.readRegistry(ctx, exposed, ids)
	m.mu.Lock()
	defer m.mu.Unlock()
	if err == nil {
		err = m.adopt(r)
	}
	m.stale = m.stale || err != nil
	m.wake()
	return err
}

func (m *mirror) adopt(r registry) error {
	layout := r.layOut(m.states)
	built, err := layout.house(m.states)
	if err == nil {
		m.noteRegrouping(built)
		m.registry, m.layout, m.house = r, layout, built
		clear(m.changed)
	}
	return err
}

func (m *mirror) noteRegrouping(next *house.House) {
	for _, before := range m.layout.Entities {
		if now, _ := next.Entity(before.ID); !house.RunsMembers(before.Domain()) && !slices.Equal(before.Members, now.Members) {
			members, _ := m.house.Expand(before.Members...)
			for _, e := range members {
				m.regrouped[e.ID] = time.Now()
			}
		}
	}
}

// regroupedSince stands in for a comparison: an action names a group's members, but not the group.
func (m *mirror) regroupedSince(proposed time.Time, targets []house.Entity) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.ContainsFunc(targets, func(e house.Entity) bool { return m.regrouped[e.ID].After(proposed) })
}

func (m *mirror) snapshot() *house.House {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.changed) > 0 {
		var changed []house.Entity
		for id := range m.changed {
			changed = append(changed, withState(house.Entity{ID: id}, m.states))
		}
		m.house = m.house.WithStates(changed...)
		clear(m.changed)
	}
	return m.house
}

// now returns an entity with its latest state.
func (m *mirror) now(e house.Entity) house.Entity {
	m.mu.Lock()
	defer m.mu.Unlock()
	return withState(e, m.states)
}

func (m *mirror) currentLayout() Layout {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.layout
}

func (m *mirror) areaID(name string) (id string, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.registry.areaID(name)
}
