package approval

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/shopspring/decimal"
)

// ParsePolicy reads a policy file. Its sections merge one level deep over the default policy's,
// and its `rules` replace the default rules. Errors name the line.
func ParsePolicy(file []byte) (*Policy, error) { return parseOver(*DefaultPolicy(), file) }

func parseOver(p Policy, file []byte) (*Policy, error) {
	y, root := readYAML(file)
	inherited := p.roles
	p.roles = map[string]Tier{}
	maps.Copy(p.roles, inherited)
	roles := keys{}
	for _, role := range append(slices.Clone(knownRoles), roleUnstated) {
		roles[role] = func(n ast.Node) { p.roles[role] = y.tier(n) }
	}
	bumps := keys{
		"agent_initiated": func(n ast.Node) { p.bumps[AgentInitiated] = y.optionalText(n) },
		"from_content":    func(n ast.Node) { p.bumps[FromContent] = y.optionalText(n) },
	}
	ids := map[string]bool{NoRule: true, ToolRule: true}
	y.section(keys{
		"currency":  func(n ast.Node) { p.currency = y.currency(n) },
		"overrides": func(n ast.Node) { p.overrides = y.rules(n, ids) },
		"rules":     func(n ast.Node) { p.rules = y.rules(n, ids) },
		"roles":     y.section(roles),
		"source_bump": func(n ast.Node) {
			if isNull(n) {
				clear(p.bumps[:])
			}
			y.section(bumps)(n)
		},
		"challenge": y.section(keys{
			"ttl_s":        func(n ast.Node) { p.challengeTTL = y.seconds(n, 1) },
			"avoid_recent": func(n ast.Node) { p.avoidRecent = y.count(n, 0) },
		}),
		"voice": y.section(keys{
			"reply_weight":       func(n ast.Node) { p.replyWeight = y.between(n, 0, 1) },
			"command_weight":     func(n ast.Node) { p.commandWeight = y.between(n, 0, 1) },
			"reply_timeout_s":    func(n ast.Node) { p.replyTimeout = y.seconds(n, 1) },
			"min_reply_speech_s": func(n ast.Node) { p.minReplySpeech = y.seconds(n, 0) },
		}),
		"attempts": y.section(keys{
			"limit":    func(n ast.Node) { p.attemptLimit = y.count(n, 1) },
			"window_s": func(n ast.Node) { p.attemptWindow = y.seconds(n, 1) },
		}),
		"tokens": y.section(keys{"ttl_s": func(n ast.Node) { p.permitTTL = y.seconds(n, 1) }}),
		"phone":  y.section(keys{"pending_ttl_s": func(n ast.Node) { p.phoneTTL = y.seconds(n, 1) }}),
		"private_readback": y.section(keys{
			"types": func(n ast.Node) { p.privateTypes = y.optionalPatterns(n) },
			"level": func(n ast.Node) { y.check(n, p.privateLevel.UnmarshalText([]byte(y.text(n)))) },
		}),
	})(root)
	if y.err != nil {
		return nil, y.err
	}
	return &p, nil
}

var (
	knownRoles   = []string{RoleOwner, RoleMember, RoleChild, RoleGuest}
	currencyCode = regexp.MustCompile(`^[A-Za-z]{3}$`)
	placeholder  = regexp.MustCompile(`\{\w+\}`)
)

func (y *yamlReader) rules(node ast.Node, ids map[string]bool) []rule {
	list, ok := node.(*ast.SequenceNode)
	if !ok {
		y.fail(node, "expected a list of rules")
		return nil
	}
	rules := make([]rule, len(list.Values))
	for i, item := range list.Values {
		r := &rules[i]
		r.line = lineOf(item)
		y.section(keys{
			"id":     func(n ast.Node) { r.id = y.text(n) },
			"when":   func(n ast.Node) { y.conditions(n, r) },
			"tier":   func(n ast.Node) { r.tier = y.tier(n) },
			"reason": func(n ast.Node) { r.reason = y.reason(n) },
			"lookup": func(n ast.Node) { r.lookup = y.flag(n) },
		})(y.resolve(item))
		switch {
		case r.id == "" || r.tier == 0:
			y.fail(item, "a rule needs an id and a tier")
		case ids[r.id]:
			y.fail(item, "the id %q is already taken", r.id)
		}
		ids[r.id] = true
	}
	return rules
}

func (y *yamlReader) conditions(node ast.Node, r *rule) {
	if isNull(node) {
		y.fail(node, "`when` has nothing under it: indent its conditions, or write `when: {}` to match everything")
	}
	names := func(into *patterns) func(ast.Node) { return func(n ast.Node) { *into = y.patterns(n) } }
	flag := func(into **bool) func(ast.Node) { return func(n ast.Node) { *into = new(y.flag(n)) } }
	limit := func(into **decimal.Decimal) func(ast.Node) { return func(n ast.Node) { *into = new(y.number(n)) } }
	y.section(keys{
		"type":         names(&r.types),
		"type_in":      names(&r.typesIn),
		"target":       names(&r.targets),
		"class":        names(&r.classes),
		"user":         names(&r.users),
		"room":         names(&r.rooms),
		"agent":        names(&r.agents),
		"counterparty": names(&r.counterparties),
		"flag":         func(n ast.Node) { r.flag = strings.ToLower(y.text(n)) },
		"currency":     func(n ast.Node) { r.currencies = patterns{y.currency(n)} },
		"role": func(n ast.Node) {
			r.roles = y.patterns(n)
			for _, role := range r.roles {
				if !slices.Contains(knownRoles, role) {
					y.fail(n, "unknown role %q: use %s", role, strings.Join(knownRoles, ", "))
				}
			}
		},
		"is_new_counterparty":     flag(&r.newCounterparty),
		"amount_missing":          flag(&r.amountMissing),
		"amount_over":             limit(&r.over),
		"amount_at_least":         limit(&r.atLeast),
		"amount_under":            limit(&r.under),
		"amount_under_or_missing": limit(&r.underOrMissing),
		"total_over":              limit(&r.totalOver),
	})(node)
}

func (y *yamlReader) tier(node ast.Node) (tier Tier) {
	y.check(node, tier.UnmarshalText([]byte(y.text(node))))
	return tier
}

func (y *yamlReader) currency(node ast.Node) string {
	code := y.text(node)
	if !currencyCode.MatchString(code) {
		y.fail(node, "a currency is a code of three letters, such as USD")
	}
	return code
}

func (y *yamlReader) reason(node ast.Node) string {
	reason := y.optionalText(node)
	for _, name := range placeholder.FindAllString(reason, -1) {
		if name != "{counterparty}" && name != "{amount}" {
			y.fail(node, "unknown placeholder %s: use {counterparty} or {amount}", name)
		}
	}
	return reason
}

// patterns reads one name or a list of them.
func (y *yamlReader) patterns(node ast.Node) patterns {
	items := []ast.Node{node}
	if list, ok := node.(*ast.SequenceNode); ok {
		items = list.Values
	}
	if len(items) == 0 {
		y.fail(node, "the list is empty")
	}
	var names patterns
	for _, item := range items {
		name := y.text(y.resolve(item))
		if strings.Contains(strings.TrimSuffix(name, "*"), "*") {
			y.fail(item, "a * may only end a name")
		}
		names = append(names, name)
	}
	return names
}

func (y *yamlReader) optionalPatterns(node ast.Node) patterns {
	if list, ok := node.(*ast.SequenceNode); isNull(node) || ok && len(list.Values) == 0 {
		return nil
	}
	return y.patterns(node)
}
