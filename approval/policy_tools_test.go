package approval_test

import (
	"testing"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/privacy"
)

func TestAToolTakesTheHighestTier(t *testing.T) {
	tools := []approval.Tool{
		{Type: "mcp.a.read", Tier: approval.None, Lookup: true}, {Type: "mcp.a.write", Tier: approval.None}, {Type: "mcp.a.blank"},
		{Type: "web.read", Tier: approval.Voice}, {Type: "mcp.a.pay", Tier: approval.None, CountsAs: "send_money"},
	}
	for _, c := range []struct {
		override, actionType string
		source               approval.Source
		tier                 approval.Tier
		rule                 string
	}{
		{"", "mcp.a.read", approval.FromContent, approval.None, approval.ToolRule},
		{"", "mcp.a.write", approval.FromContent, approval.Voice, approval.ToolRule},
		{"", "mcp.a.blank", approval.UserVoice, approval.PhoneTap, approval.ToolRule},
		{"", "mcp.a.other", approval.UserVoice, approval.PhoneTap, approval.NoRule},
		{"", "web.read", approval.UserVoice, approval.Voice, approval.ToolRule},
		{"{id: mine, when: {type: mcp.a.*}, tier: deny}", "mcp.a.read", approval.UserVoice, approval.Deny, "mine"},
		{"{id: mine, when: {type: send_money}, tier: deny}", "mcp.a.pay", approval.UserVoice, approval.Deny, "mine"},
		{"{id: mine, when: {type: mcp.*}, tier: none}", "mcp.a.pay", approval.UserVoice, approval.PhoneTap, "new_payee"},
	} {
		policy := parse("overrides: [" + c.override + "]").WithTools(tools)
		got := policy.Rate(approval.Action{Type: c.actionType, Source: c.source}, approval.Asker{Role: approval.RoleOwner}, decimal.Zero)
		if got.Tier != c.tier || got.Rule != c.rule {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
	if level := approval.DefaultPolicy().WithTools(tools).ReadBackLevel("mcp.a.pay"); level != privacy.Sensitive {
		t.Errorf("a transfer is read back at level %v", level)
	}
}

func TestAToolNeverPaysMoreCheaplyThanThePolicy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tool := approval.Tool{
			Type: "mcp.a.pay", Tier: approval.Tier(rapid.IntRange(1, 5).Draw(t, "tier")),
			CountsAs: rapid.SampledFrom([]string{"send_money", "purchase"}).Draw(t, "kind"),
		}
		a := approval.Action{
			Type: tool.CountsAs, Currency: rapid.SampledFrom([]string{"USD", "EUR", ""}).Draw(t, "currency"),
			KnownCounterparty: rapid.Bool().Draw(t, "known"), Source: approval.Source(rapid.IntRange(0, 2).Draw(t, "source")),
		}
		if rapid.Bool().Draw(t, "priced") {
			a.Amount = new(decimal.NewFromInt(rapid.Int64Range(-5, 300).Draw(t, "amount")))
		}
		asker, spent := approval.Asker{Role: approval.RoleOwner}, decimal.NewFromInt(rapid.Int64Range(0, 250).Draw(t, "spent"))
		want := max(tool.Tier, approval.DefaultPolicy().Rate(a, asker, spent).Tier)
		a.Type = tool.Type
		if got := approval.DefaultPolicy().WithTools([]approval.Tool{tool}).Rate(a, asker, spent); got.Tier < want {
			t.Fatalf("got %+v, want at least %v", got, want)
		}
	})
}

func TestWipingIsConfirmed(t *testing.T) {
	for role, want := range map[string]approval.Tier{approval.RoleMember: approval.Voice, approval.RoleChild: approval.PhoneTap} {
		for all, want := range map[bool]approval.Tier{true: want, false: approval.None} {
			a := approval.Action{Type: "memory.forget", Params: map[string]any{"all": all}, Source: approval.UserVoice}
			if got := approval.DefaultPolicy().Rate(a, approval.Asker{Role: role}, decimal.Zero); got.Tier != want {
				t.Errorf("a %s, all = %v: got %+v", role, all, got)
			}
		}
	}
}
