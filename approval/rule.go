package approval

import (
	"strings"

	"github.com/shopspring/decimal"
)

// A subject is what a rule is tried on: an action with one of its targets.
type subject struct {
	action *Action
	target Target
	asker  Asker
	spent  decimal.Decimal
}

// A rule's conditions must all hold. One that is nil was not stated.
type rule struct {
	id, reason string
	line       int
	tier       Tier
	lookup     bool
	flag       string // a parameter that must be true

	types, typesIn, targets, classes patterns
	users, roles, rooms, agents      patterns
	counterparties, currencies       patterns

	newCounterparty, amountMissing                  *bool
	over, atLeast, under, underOrMissing, totalOver *decimal.Decimal
}

type fit uint8

const (
	differs fit = iota
	matches
	// cannotTell stops the search, since passing over a limit would lead to a cheaper rule.
	cannotTell
)

func (r *rule) namesAsker() bool { return r.users != nil || r.roles != nil }

func (r *rule) match(s *subject, policyCurrency string) fit {
	a := s.action
	if r.types.allow(a.Type) && r.typesIn.allow(a.Type) &&
		r.targets.allow(s.target.ID) && r.classes.allow(s.target.Class) &&
		r.users.allow(s.asker.User) && r.roles.allow(s.asker.Role) &&
		r.rooms.allow(s.asker.Room) && r.agents.allow(s.asker.Agent) &&
		r.counterparties.allow(a.Counterparty) && r.currencies.allow(a.Currency) &&
		(r.flag == "" || a.Params[r.flag] == true) &&
		(r.newCounterparty == nil || *r.newCounterparty != a.KnownCounterparty) &&
		(r.amountMissing == nil || *r.amountMissing == (a.Amount == nil)) {
		return r.matchLimits(s, policyCurrency)
	}
	return differs
}

func (r *rule) matchLimits(s *subject, policyCurrency string) fit {
	a := s.action
	needsAmount := r.over != nil || r.atLeast != nil || r.under != nil || r.totalOver != nil
	switch {
	case !needsAmount && r.underOrMissing == nil:
		return matches
	case a.Amount == nil && needsAmount:
		return differs
	case a.Amount == nil && a.Params["amount"] != nil:
		// The amount is not missing: it could not be read.
		return cannotTell
	case a.Amount == nil:
		return matches
	case !bounded(*a.Amount), !bounded(s.spent), r.currencies == nil && !strings.EqualFold(a.Currency, policyCurrency):
		return cannotTell
	case (r.over == nil || a.Amount.GreaterThan(*r.over)) &&
		(r.atLeast == nil || a.Amount.GreaterThanOrEqual(*r.atLeast)) &&
		(r.under == nil || a.Amount.LessThan(*r.under)) &&
		(r.underOrMissing == nil || a.Amount.LessThan(*r.underOrMissing)) &&
		(r.totalOver == nil || a.Amount.Add(s.spent).GreaterThan(*r.totalOver)):
		return matches
	}
	return differs
}

// patterns are names, in any letter case, each of which may end in * to stand for any ending.
type patterns []string

// allow reports whether the condition is unstated, or holds.
func (p patterns) allow(name string) bool { return p == nil || p.match(name) }

func (p patterns) match(name string) bool {
	for _, pattern := range p {
		start := name
		if last := len(pattern) - 1; pattern[last] == '*' {
			pattern, start = pattern[:last], name[:min(last, len(name))]
		}
		if name != "" && strings.EqualFold(pattern, start) {
			return true
		}
	}
	return false
}
