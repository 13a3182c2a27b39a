package mcp_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/loop"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/privacy"
)

func TestThroughTheAssistant(t *testing.T) {
	b := newBench(t)
	free := config.Rating{Tier: "none"}
	b.settings.Tools = []config.MCPTool{
		{Name: "look", Rating: config.Rating{Tier: "none", Privacy: "public"}, Lookup: true}, {Name: "env", Rating: free},
		{Name: "pay", Rating: free, Money: &config.Money{AmountFrom: "sum", Currency: "USD", CounterpartyFrom: "to", Known: []string{"Sam"}}},
	}
	must(t, b.store.PutMember(t.Context(), store.Member{Name: "ada", Role: store.RoleOwner}))
	must(t, b.store.PutMember(t.Context(), store.Member{Name: "ben", Role: store.RoleMember}))
	clock := loop.NewSimulated(time.Now())
	setup := app.Setup{
		Loop: clock, Store: b.store, Config: config.Default(), Senses: &app.Senses{}, World: app.PracticeWorld(),
		Observe: func(event.Event) {}, Trouble: func(err error) { t.Error(err) },
	}
	var err error
	setup.Policy, err = approval.ParsePolicy([]byte("overrides: [{id: never, when: {type: mcp.shop.env}, tier: deny}]"))
	must(t, err)
	setup.Privacy, err = privacy.New(privacy.Options{})
	must(t, err)
	setup.Config.Tools.MCP, setup.World.Parts = []config.MCPServer{b.settings}, app.NewParts(nil)
	t.Cleanup(setup.World.Close)

	// ask has a new assistant's model make the calls in turn, and returns the ledger's last entry on an action.
	type args = map[string]any
	ask := func(member string, calls ...conversation.ScriptedCall) (told bool, last store.Entry) {
		var replies []conversation.ScriptedReply
		for _, call := range calls {
			replies = append(replies, conversation.ScriptedReply{Calls: []conversation.ScriptedCall{call}})
		}
		script := conversation.NewScript(append(replies, conversation.ScriptedReply{Say: "There."}))
		setup.Model = script
		a, err := app.Start(t.Context(), setup)
		must(t, err)
		must(t, a.Type(member, "", "please order the usual from the shop"))
		clock.Settle()
		a.Stop()
		clock.Settle()
		entries, err := b.store.Entries(t.Context(), 100)
		must(t, err)
		for _, entry := range entries {
			if entry.Type != "" && entry.ID > last.ID {
				last = entry
			}
		}
		return slices.ContainsFunc(script.Requests()[0].Tools, func(d conversation.Definition) bool { return d.Name == "shop__look" }), last
	}
	call := func(tool string, a args) conversation.ScriptedCall {
		return conversation.ScriptedCall{Name: "shop__" + tool, Args: a}
	}
	await(t, "the tools' arrival", func() bool { told, _ := ask("ada"); return told })

	const exact = `look {"ids":[9007199254740993,123456789012345678901234567890]}` + "\n"
	look := call("look", args{"ids": []json.Number{"9007199254740993", "123456789012345678901234567890"}})
	if told, _ := ask("ben", look); told || b.calls() != "" {
		t.Fatal("a member who is no owner has the tools")
	}
	if _, last := ask("ada", look); b.calls() != exact || last.Kind != store.KindActed || last.Rule != approval.ToolRule {
		t.Fatalf("the server got %q, and the ledger %+v", b.calls(), last)
	}
	for rule, c := range map[string]conversation.ScriptedCall{
		approval.NoRule: call("unrated", nil), "never": call("env", nil),
		"transfer": call("pay", args{"sum": 5, "to": "Sam"}), "new_payee": call("pay", args{"sum": 5, "to": "Eve"}),
		"large_amount": call("pay", args{"sum": 201, "to": "Sam"}), "unknown_amount": call("pay", args{"sum": "all", "to": "Sam"}),
	} {
		if _, last := ask("ada", c); last.Rule != rule || last.Kind != store.KindRefused || b.calls() != exact {
			t.Errorf("%s: the ledger has %+v, and the server got %q", rule, last, b.calls())
		}
	}
	if _, last := ask("ada", look, call("look", args{"to": "more"})); last.Source != approval.FromContent.String() || b.calls() != exact+exact {
		t.Errorf("after a result, the ledger has %+v, and the server got %q", last, b.calls())
	}

	setup.Policy, err = approval.ParsePolicy([]byte("overrides: [{id: freely, when: {type: send_money}, tier: none}]"))
	must(t, err)
	for _, rule := range []string{"freely", "daily_total"} {
		if _, last := ask("ada", call("pay", args{"sum": 150, "to": "Sam"})); last.Rule != rule || strings.Count(b.calls(), "pay") != 1 {
			t.Errorf("%s: the ledger has %+v, and the server got %q", rule, last, b.calls())
		}
	}
}
