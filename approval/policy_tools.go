package approval

import "strings"

// A Tool is a type of action that the host has rated outside the policy file.
type Tool struct {
	Type     string
	Tier     Tier   // the least proof that it needs; by default PhoneTap
	Lookup   bool   // it changes nothing, so its source does not raise it
	CountsAs string // another type whose rules it must meet too, such as "send_money"
}

// ToolRule stands for the rule's id when a Tool's own tier decided.
const ToolRule = "tool_tier"

// WithTools returns the policy with these tools in place of any it had. Each takes the highest of its own
// tier, that of the first rule to match it, and that of the type it counts as.
func (p *Policy) WithTools(tools []Tool) *Policy {
	with := *p
	with.tools = map[string]Tool{}
	for _, tool := range tools {
		if tool.Tier == 0 {
			tool.Tier = PhoneTap
		}
		with.tools[strings.ToLower(tool.Type)] = tool
	}
	return &with
}

func (p *Policy) tool(actionType string) (Tool, bool) {
	if len(p.tools) == 0 {
		return Tool{}, false
	}
	tool, rated := p.tools[strings.ToLower(actionType)]
	return tool, rated
}

func (p *Policy) rateTool(tool Tool, s *subject, matched *rule, fit fit) Rating {
	highest := p.rateBy(&rule{id: ToolRule, tier: tool.Tier, lookup: tool.Lookup, reason: "The owner gave the tool this tier"}, matches, s)
	consider := func(rating Rating) {
		if rating.Tier >= highest.Tier {
			highest = rating
		}
	}
	if matched != &noRule {
		consider(p.rateBy(matched, fit, s))
	}
	if tool.CountsAs != "" {
		action := *s.action
		action.Type = tool.CountsAs
		as := &subject{&action, s.target, s.asker, s.spent}
		matched, fit = p.firstMatch(as)
		consider(p.rateBy(matched, fit, as))
	}
	return highest
}
