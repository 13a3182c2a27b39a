// Package house describes the devices of a home, and turns a call on them into the action that
// is rated, approved and run.
package house

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
)

// An Entity is one device, sensor, group or scene, named as Home Assistant names it.
type Entity struct {
	ID          string
	Name        string
	Aliases     []string
	Area        string
	DeviceClass string
	State       string
	Attributes  map[string]any
	Members     []string          // what a group or scene works
	Sets        map[string]string // the state that a scene gives a member, where known
	Hidden      bool              // it is known only as a member of something: rated, but never listed
}

// Domain is the kind of entity: "light" for light.office.
func (e Entity) Domain() string { return Domain(e.ID) }

// Domain is the part of an entity id or action type before the dot.
func Domain(id string) string {
	domain, _, _ := strings.Cut(id, ".")
	return domain
}

// An Area is a room, or a place outside.
type Area struct {
	Name    string
	Aliases []string
	Floor   string
}

// A House is a snapshot, safe to share. Neither it nor anything it returns may be changed.
type House struct {
	entities []Entity
	areas    []Area
	index    map[string]int
	listed   int             // how many entities come before the hidden ones
	grouped  map[string]bool // the members of listed groups
	entrance map[string]bool // the members of groups that are entrances
}

var entityID = lazy.Regexp(`^[a-z0-9_]+\.[a-z0-9_]+$`)

// New checks the entities and fills in the names, areas, classes and states that they leave out.
// Areas need listing only to give them aliases or a floor.
func New(entities []Entity, areas []Area) (*House, error) {
	listed := slices.DeleteFunc(slices.Clone(entities), func(e Entity) bool { return e.Hidden })
	hidden := slices.DeleteFunc(slices.Clone(entities), func(e Entity) bool { return !e.Hidden })
	h := &House{entities: append(listed, hidden...), listed: len(listed), index: make(map[string]int, len(entities))}
	for i, e := range h.entities {
		if !IsID(e.ID) {
			return nil, fmt.Errorf("entity %d: the id %q is not of the form light.office", i+1, e.ID)
		}
		if _, repeated := h.index[e.ID]; repeated {
			return nil, fmt.Errorf("%s is listed twice", e.ID)
		}
		h.index[e.ID] = i
	}
	if err := h.checkMembers(); err != nil {
		return nil, err
	}
	h.complete(areas)
	h.grouped = h.membersOf(func(e Entity) bool { return !e.Hidden })
	h.entrance = h.membersOf(Entity.isEntrance)
	return h, nil
}

// IsID tells whether a text has the form of an entity id.
func IsID(text string) bool { return entityID().MatchString(text) }

// membersOf collects the members, to any depth, of the groups that pass a test.
func (h *House) membersOf(test func(Entity) bool) map[string]bool {
	found := map[string]bool{}
	var add func(group Entity)
	add = func(group Entity) {
		for _, id := range group.Members {
			if !found[id] && !RunsMembers(group.Domain()) {
				found[id] = true
				add(h.entities[h.index[id]])
			}
		}
	}
	for _, e := range h.entities {
		if len(e.Members) > 0 && test(e) {
			add(e)
		}
	}
	return found
}

// checkMembers refuses members that are unknown or circular, since neither could be rated.
func (h *House) checkMembers() error {
	checked := map[string]bool{} // false while its members are being checked
	var check func(e Entity) error
	check = func(e Entity) error {
		if done, begun := checked[e.ID]; done {
			return nil
		} else if begun {
			return fmt.Errorf("%s is a member of itself", e.ID)
		}
		checked[e.ID] = false
		for _, id := range e.Members {
			member, ok := h.Entity(id)
			if !ok {
				return fmt.Errorf("%s has the member %q, which is not in the house", e.ID, id)
			}
			if err := check(member); err != nil {
				return err
			}
		}
		checked[e.ID] = true
		return nil
	}
	for _, e := range h.entities {
		if err := check(e); err != nil {
			return err
		}
	}
	return nil
}

// Entities lists everything in the house but what is hidden, in the order given.
func (h *House) Entities() []Entity { return h.entities[:h.listed:h.listed] }

// Areas lists the areas, in the order first mentioned.
func (h *House) Areas() []Area { return h.areas }

// Entity looks one up by id.
func (h *House) Entity(id string) (Entity, bool) {
	i, ok := h.index[id]
	if !ok {
		return Entity{}, false
	}
	return h.entities[i], true
}

// WithStates returns a snapshot in which these entities have their new states and attributes.
func (h *House) WithStates(changed ...Entity) *House {
	next := *h
	next.entities = slices.Clone(h.entities)
	for _, e := range changed {
		if i, ok := h.index[e.ID]; ok {
			next.entities[i].State, next.entities[i].Attributes = e.State, e.Attributes
		}
	}
	return &next
}

// Expand replaces each group by its members, and follows each scene or script with its own, to
// any depth. The result is sorted by id and has no repeats.
func (h *House) Expand(ids ...string) ([]Entity, error) {
	var found []Entity
	seen := map[string]bool{}
	for queue := slices.Clone(ids); len(queue) > 0; queue = queue[1:] {
		e, ok := h.Entity(queue[0])
		if !ok {
			return nil, fmt.Errorf("%w: %q", ErrUnknownDevice, queue[0])
		}
		if seen[e.ID] {
			continue
		}
		seen[e.ID] = true
		queue = append(queue, e.Members...)
		if len(e.Members) == 0 || RunsMembers(e.Domain()) {
			found = append(found, e)
		}
	}
	slices.SortFunc(found, func(a, b Entity) int { return strings.Compare(a.ID, b.ID) })
	return found, nil
}

// RunsMembers tells the domains that are called themselves, and then work their members.
func RunsMembers(domain string) bool { return domain == "scene" || domain == "script" }
