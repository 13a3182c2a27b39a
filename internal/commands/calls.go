package commands

import (
	"errors"
	"maps"
	"slices"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

func (p *Parser) actionsFor(c clause, room string) ([]approval.Action, resolution) {
	if c.ready != nil {
		action := *c.ready
		action.KnownCounterparty = action.Counterparty != "" && p.options.KnownPayee != nil && p.options.KnownPayee(action.Counterparty)
		return []approval.Action{action}, resolution{question: missingFromTransfer(action)}
	}
	if c.wish == "lights" && !slices.Contains(c.impliedKinds(), "light") {
		return nil, resolution{} // "I need to lock the door" may be a note to oneself
	}
	r := p.index.resolve(c, room)
	ids, err := p.byDomain(r.devices)
	if err != nil {
		return nil, resolution{}
	}
	var actions []approval.Action
	for _, domain := range slices.Sorted(maps.Keys(ids)) {
		for _, call := range p.callsFor(c, domain, room) {
			if call.missing != "" {
				r.question = call.missing
				return nil, r
			}
			action, err := p.house.Action(call.service, ids[domain], call.params)
			if errors.Is(err, house.ErrBadParameter) {
				r.question = outOfRange + " What should it be?"
				return nil, r
			} else if err == nil {
				actions = append(actions, action)
			}
		}
	}
	return actions, r
}

// byDomain sorts devices by domain, with the members of a mixed group in its place.
func (p *Parser) byDomain(devices []*device) (map[string][]string, error) {
	ids := map[string][]string{}
	for _, d := range devices {
		members := []house.Entity{d.Entity}
		if !house.RunsMembers(d.Domain()) {
			var err error
			if members, err = p.house.Expand(d.ID); err != nil {
				return nil, err
			}
		}
		for _, e := range members {
			ids[e.Domain()] = append(ids[e.Domain()], e.ID)
		}
	}
	return ids, nil
}

// callsFor is the clause's call, or one for each room that a vacuum is sent to.
func (p *Parser) callsFor(c clause, domain, room string) []call {
	whole := c.callFor(domain)
	places := c.places
	if c.scope == "here" {
		places = []term{{meaning: p.index.places[key(room)]}}
	}
	if whole.service != "vacuum.start" || places == nil {
		return []call{whole}
	}
	var calls []call
	for _, place := range places {
		for _, area := range place.areas {
			calls = append(calls, do("vacuum.clean_area", "cleaning_area_id", area))
		}
	}
	return calls
}
