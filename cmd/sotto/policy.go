package main

import (
	"strings"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/house"
)

func init() {
	register("policy", "Guard", "Check a policy file, or see how it rates an action.", &policyCommand{})
}

type policyCommand struct {
	Check   policyCheckCommand   `cmd:"" help:"Check a policy file and list its rules."`
	Explain policyExplainCommand `cmd:"" help:"Show the proof that an action needs, and the rule that says so."`
}

type policyCheckCommand struct {
	File string `arg:"" optional:"" help:"The file. By default the household's, or else the built-in policy."`
}

func (cmd *policyCheckCommand) Run(c *console) error {
	policy, name, err := readPolicy(cmd.File)
	if err != nil {
		return err
	}
	rules := append([]string{}, policy.Rules()...)
	c.print(fields{"file": name, "rules": rules}, "%s is valid. Rules, in order: %s", name, strings.Join(rules, ", "))
	return nil
}

type policyExplainCommand struct {
	Type    string   `arg:"" help:"The action's type, such as lock.unlock or send_money."`
	Targets []string `arg:"" optional:"" help:"Ids of its targets."`

	Policy string `placeholder:"FILE" help:"By default the household's policy, or else the built-in one."`
	House  string `placeholder:"FILE" help:"Where to find the targets' names and classes. By default the practice house."`
	Class  string `help:"The device class of every target, such as garage or entrance."`

	Params       string           `placeholder:"JSON" help:"The parameters, as a JSON object."`
	Amount       *decimal.Decimal `placeholder:"NUMBER"`
	Currency     string           `default:"USD"`
	Counterparty string           `placeholder:"NAME" help:"Who is paid or written to."`
	Known        bool             `help:"The counterparty is not new."`
	Spent        decimal.Decimal  `placeholder:"NUMBER" help:"What the asker has already spent in a day."`
	Source       approval.Source  `default:"user_voice" help:"user_voice, agent_initiated or from_content."`

	User  string `placeholder:"NAME" help:"Who asks."`
	Role  string `default:"owner" enum:"owner,member,child,guest" help:"owner, member, child or guest."`
	Room  string `placeholder:"NAME"`
	Agent string `placeholder:"NAME"`
}

func (cmd *policyExplainCommand) Run(c *console) error {
	policy, name, err := readPolicy(cmd.Policy)
	if err != nil {
		return err
	}
	action, err := cmd.action()
	if err != nil {
		return err
	}
	h, err := home.Find()
	if err != nil {
		return err
	}
	settings, err := config.Load(h.ConfigFile)
	if err != nil {
		return err
	}
	rating := settings.Tools.Over(policy).Rate(action, approval.Asker{User: cmd.User, Role: cmd.Role, Room: cmd.Room, Agent: cmd.Agent}, cmd.Spent)
	c.print(fields{"action": action, "tier": rating.Tier, "rule": rating.Rule, "reason": rating.Reason, "file": name},
		"action: %s\ntier:   %s\nrule:   %s\nreason: %s", action.Describe(), rating.Tier, rating.Rule, rating.Reason)
	return nil
}

func (cmd *policyExplainCommand) action() (_ approval.Action, err error) {
	var h *house.House
	if cmd.House != "" {
		if h, err = house.Load(cmd.House); err != nil {
			return approval.Action{}, err
		}
	}
	return config.Trial{
		Type: cmd.Type, Targets: cmd.Targets, Class: cmd.Class, Params: cmd.Params, Amount: cmd.Amount, Currency: cmd.Currency,
		Counterparty: cmd.Counterparty, Known: cmd.Known, Source: cmd.Source,
	}.Action(h)
}

// readPolicy reads the named file or, for "", the policy that the assistant would use.
func readPolicy(path string) (policy *approval.Policy, name string, err error) {
	if path != "" {
		policy, err = config.ReadPolicy(path)
		return policy, path, err
	}
	h, err := home.Find()
	if err != nil {
		return nil, "", err
	}
	if policy, err = config.LoadPolicy(h.PolicyFile); policy == approval.DefaultPolicy() {
		return policy, "the built-in policy", err
	}
	return policy, h.PolicyFile, err
}
