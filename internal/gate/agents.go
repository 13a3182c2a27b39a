package gate

import (
	"cmp"
	"context"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/loop"
)

// AgentClient is the coding agents' name as a caller of the guard, which gives them a limit apart from the house's.
const AgentClient = "coding agents"

// admitAgent asks in an owner's name. Nobody spoke, so no voice can allow it.
func (g *Gate) admitAgent(ctx context.Context, p Proposal) (approval.Ask, error) {
	owner := cmp.Or(p.Member, g.OwnerWithKey(ctx))
	if g.Roles[owner] != approval.RoleOwner {
		return approval.Ask{}, refusal(NoKey)
	}
	if g.toolFor(p.Action) == nil {
		return approval.Ask{}, refusal(CannotDo)
	}
	ask := approval.Ask{
		Action: p.Action, AtLeast: p.AtLeast, CannotSpeak: true, SignedBefore: p.SignedBefore,
		Asker: approval.Asker{User: owner, Role: approval.RoleOwner, Agent: p.Agent, Client: AgentClient},
	}
	other := p.Action
	for _, other.Type = range p.AlsoTypes {
		tier := g.Guard.Policy().Rate(other, ask.Asker, decimal.Zero).Tier
		if tier == approval.Deny {
			return ask, refusal(approval.CauseDenied)
		}
		ask.AtLeast = max(ask.AtLeast, tier)
	}
	return ask, nil
}

// laneOf keeps a flood of agents' calls from holding up the house.
func (g *Gate) laneOf(e *entry) *loop.Lane {
	if e.Agent != "" {
		return g.agentLane
	}
	return g.lane
}

// Request returns what the guard last said of an open proposal.
func (g *Gate) Request(t Ticket) (request approval.Request) {
	if e := g.open[t]; e != nil && e.request.Load() != nil {
		request = *e.request.Load()
	}
	return request
}
