package approval

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/privacy"
)

// A Policy rates actions. It never changes once parsed. The zero Policy has no rules, and so asks
// for the phone.
type Policy struct {
	overrides, rules []rule
	tools            map[string]Tool // by type, in lower case
	currency         string
	roles            map[string]Tier
	bumps            [FromContent + 1]string

	challengeTTL, replyTimeout, permitTTL, phoneTTL time.Duration

	avoidRecent                int
	replyWeight, commandWeight float64
	minReplySpeech             time.Duration
	attemptLimit               int
	attemptWindow              time.Duration

	privateTypes patterns
	privateLevel privacy.Level
}

// A Rating is the proof that a policy wants for an action, and why.
type Rating struct {
	Tier   Tier   `json:"tier"`
	Rule   string `json:"rule"`   // the rule's id, or NoRule
	Line   int    `json:"line"`   // where the rule starts in its file
	Reason string `json:"reason"` // may name the payee and amount
}

// NoRule stands for the rule's id when none matched.
const NoRule = "no_rule"

// CodingPrefix begins the type of a coding agent's call. Every such call is the agent's own idea, so that alone does not raise it.
const CodingPrefix = "coding."

const roleUnstated = "unstated"

var noRule = rule{id: NoRule, tier: PhoneTap, reason: "No rule covers this"}

//go:embed default_policy.yaml
var defaultPolicyFile []byte

var defaultPolicy = sync.OnceValue(func() *Policy {
	policy, err := parseOver(Policy{}, defaultPolicyFile)
	if err != nil {
		panic("approval: default policy: " + err.Error())
	}
	return policy
})

// DefaultPolicy returns the policy in default_policy.yaml.
func DefaultPolicy() *Policy { return defaultPolicy() }

// Rules lists the ids of the rules, in the order they are tried.
func (p *Policy) Rules() []string {
	var ids []string
	for _, r := range slices.Concat(p.overrides, p.rules) {
		ids = append(ids, r.id)
	}
	return ids
}

// Rate gives the tier of an action. spentToday is the asker's running total, in the action's
// currency, without this action. Several targets take the highest tier among them.
func (p *Policy) Rate(a Action, asker Asker, spentToday decimal.Decimal) Rating {
	targets := a.Targets
	if len(targets) == 0 {
		targets = []Target{{}}
	}
	var highest Rating
	for _, target := range targets {
		if rating := p.rateTarget(&subject{&a, target, asker, spentToday}); rating.Tier > highest.Tier {
			highest = rating
		}
	}
	if strings.Contains(highest.Reason, "{") {
		highest.Reason = strings.NewReplacer(
			"{counterparty}", cmp.Or(shown(a.Counterparty), "someone unnamed"),
			"{amount}", cmp.Or(a.money(), "an unknown amount"),
		).Replace(highest.Reason)
	}
	return highest
}

func (p *Policy) rateTarget(s *subject) Rating {
	r, fit := p.firstMatch(s)
	if tool, rated := p.tool(s.action.Type); rated {
		return p.rateTool(tool, s, r, fit)
	}
	return p.rateBy(r, fit, s)
}

func (p *Policy) rateBy(r *rule, fit fit, s *subject) Rating {
	rating := Rating{Tier: r.tier, Rule: r.id, Line: r.line, Reason: r.reason}
	raise := func(to Tier, why string) {
		if to > rating.Tier {
			rating.Tier = to
			rating.Reason = strings.TrimPrefix(rating.Reason+". "+why, ". ")
		}
	}
	if fit == cannotTell {
		rating.Tier, rating.Reason = max(r.tier, PhoneTap), "The amount or currency cannot be compared with the limit"
	}
	if amount := s.action.Amount; amount != nil && (amount.IsNegative() || !bounded(*amount)) {
		raise(PhoneTap, "The amount is negative or out of range")
	}
	expected := s.action.Source == AgentInitiated && strings.HasPrefix(s.action.Type, CodingPrefix)
	if why := p.bumps[min(s.action.Source, FromContent)]; why != "" && !r.lookup && !expected {
		raise(min(rating.Tier+1, PhoneTap), why)
	}
	if rating.Tier > None && !r.namesAsker() {
		floor, known := p.roles[cmp.Or(s.asker.Role, roleUnstated)]
		if !known && p.roles != nil {
			floor = Deny
		}
		raise(floor, "No rule grants this to the asker's role")
	}
	return rating
}

func (p *Policy) firstMatch(s *subject) (*rule, fit) {
	for _, rules := range [...][]rule{p.overrides, p.rules} {
		for i := range rules {
			if fit := rules[i].match(s, p.currency); fit != differs {
				return &rules[i], fit
			}
		}
	}
	return &noRule, matches
}
