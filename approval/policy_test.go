package approval_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"golang.org/x/text/encoding/unicode"

	"github.com/sotto/sotto/approval"
)

type tierCases map[approval.Tier][]approval.Action

func (cases tierCases) check(t *testing.T, p *approval.Policy, asker approval.Asker) {
	t.Helper()
	for want, actions := range cases {
		for _, a := range actions {
			if got := p.Rate(a, asker, decimal.Zero); got.Tier != want {
				t.Errorf("%s, %v, for %v: got %+v, want %v", a.Describe(), a.Source, asker, got, want)
			}
		}
	}
}

func device(id, class string) approval.Target { return approval.Target{ID: id, Class: class} }

func from(source approval.Source, a approval.Action) approval.Action {
	a.Source = source
	return a
}

func in(currency string, a approval.Action) approval.Action {
	a.Currency = currency
	return a
}

func parse(text string) *approval.Policy { return must(approval.ParsePolicy([]byte(text))) }

func TestDefaultPolicy(t *testing.T) {
	stranger := func(a *approval.Action) { a.KnownCounterparty = false }
	mail := with(on("send_email"), func(a *approval.Action) { a.KnownCounterparty = true })
	scene, light := device("scene.evening", ""), device("light.hall", "")
	tierCases{
		approval.None: {
			lightsOn, on("lock.lock"), on("alarm_control_panel.alarm_arm_away"), on("switch.turn_on", device("switch.kettle", "outlet")),
			on("cover.open_cover", device("cover.a", "blind")), on("scene.turn_on", scene, light), on("vacuum.start"), on("timer.start"),
			from(approval.FromContent, on("house.get_state", device("switch.gate", "entrance"))), from(approval.AgentInitiated, on("mail.read")),
		},
		approval.Voice: {closeGarage, pay("purchase", "74.99"), mail, on("agent.dictate"), from(approval.AgentInitiated, lightsOn)},
		approval.VoiceChallenge: {
			unlock, on("alarm_control_panel.alarm_disarm"), pay("send_money", "200"), pay("order_food", "75"), in("usd", pay("send_money", "1")),
			on("cover.set_cover_position", device("cover.a", "gate")), on("cover.open_cover", device("cover.a", "")),
			on("switch.turn_off", device("switch.a", ""), device("switch.b", "entrance")),
			on("scene.turn_on", scene, light, device("lock.front", "")), from(approval.FromContent, closeGarage),
		},
		approval.PhoneTap: {
			unrated, {}, on("script.turn_on", device("script.a", ""), light), on("scene.turn_on"), with(mail, stranger),
			with(pay("send_money", "1"), stranger), pay("purchase", "200.01"), pay("purchase", "-5"), on("purchase"),
			in("EUR", pay("purchase", "1")), in("", pay("purchase", "1")), pay("purchase", "1e9999"),
			from(approval.FromContent, unlock), from(approval.FromContent, unrated),
		},
	}.check(t, approval.DefaultPolicy(), ada)

	for role, tier := range map[string]approval.Tier{
		"member": approval.Deny, "guest": approval.Deny, "onwer": approval.Deny, "child": approval.PhoneTap, "": approval.PhoneTap,
	} {
		tierCases{approval.None: {lightsOn}, tier: {closeGarage, unlock, unrated}}.check(t, approval.DefaultPolicy(), approval.Asker{Role: role})
	}
	tierCases{approval.PhoneTap: {lightsOn}}.check(t, &approval.Policy{}, ada)
}

func TestConditions(t *testing.T) {
	p := parse(`
source_bump: {agent_initiated: ""}
overrides:
  - {id: ben, when: {user: Ben, target: lock.front, room: [hall, porch]}, tier: voice}
  - &never {id: never, when: {agent: codex, counterparty: sam}, tier: deny}
  - {<<: *never, id: huge, when: {amount_over: 1_000, type: bet}}
  - {id: euros, when: {currency: EUR, amount_under: 20}, tier: voice}
  - {id: snack, when: {type_in: [snack], amount_under_or_missing: 5}, tier: none}
`)
	unreadable := with(on("snack"), func(a *approval.Action) { a.Params = map[string]any{"amount": "lots"} })
	tierCases{
		approval.None:     {on("snack"), pay("snack", "4"), from(approval.AgentInitiated, lightsOn)},
		approval.Voice:    {in("EUR", pay("purchase", "19")), from(approval.FromContent, lightsOn)},
		approval.PhoneTap: {in("EUR", pay("purchase", "20")), pay("snack", "-1"), in("JPY", pay("snack", "1")), unreadable},
		approval.Deny:     {pay("bet", "1001"), in("GBP", pay("bet", "5000")), from(approval.FromContent, pay("bet", "1001"))},
	}.check(t, p, ada)
	ben := approval.Asker{User: "ben", Role: approval.RoleMember, Room: "hall"}
	tierCases{approval.Voice: {unlock}, approval.Deny: {on("lock.unlock", device("lock.front", ""), device("lock.back", ""))}}.check(t, p, ben)
	tierCases{approval.Deny: {unlock}}.check(t, p, with(ben, func(a *approval.Asker) { a.Room = "" }))
	tierCases{approval.Deny: {pay("purchase", "1")}}.check(t, p, with(ada, func(a *approval.Asker) { a.Agent = "codex" }))
	tierCases{approval.Voice: {from(approval.AgentInitiated, lightsOn)}}.check(t, approval.DefaultPolicy(), ada)

	if got := p.Rate(pay("purchase", "250.5"), ada, decimal.Zero).Reason; got != "$250.50 is more than $200" {
		t.Error(got)
	}
}

var badPolicies = map[string]string{ // each has its fault on line 2
	"rules:\n- {id: a, tier: none, when: {tpye: x}}":             `unknown key "tpye"`,
	"rules:\n- {id: a, tier: none, wehn: {type: x}}":             `unknown key "wehn"`,
	"rules:\n- {id: a, tier: none, when: {type: ''}}":            "empty",
	"rules:\n- {id: a, tier: none, when: {type: null}}":          "empty",
	"rules:\n- {id: a, tier: none, when: {type_in: []}}":         "empty",
	"rules:\n- {id: a, tier: none, when: {amount_over: ~}}":      "empty",
	"rules:\n- {id: a, tier: none, when: {amount_over: $5}}":     "number",
	"rules:\n- {id: a, tier: none, when: {amount_over: .nan}}":   "number",
	"rules:\n- {id: a, tier: none, when: {amount_missing: ~}}":   "true or false",
	"rules:\n- {id: a, tier: none, when: {role: onwer}}":         "unknown role",
	"rules:\n- {id: a, tier: none, when: {type: a*b}}":           "only end",
	"rules:\n- {id: a, tier: none, when: x}":                     "expected keys",
	"rules:\n- {id: a, tier: none, when: *x}":                    "no anchor",
	"rules:\n- {id: a, tier: none, tier: deny}":                  "already defined",
	"rules:\n- {id: a, tier: none, reason: '{payee}'}":           "placeholder",
	"rules:\n- {id: a, tier: voise}":                             "unknown tier",
	"rules:\n- {id: a}":                                          "needs an id and a tier",
	"rules:\n- when:\n  id: a\n  tier: none":                     "nothing under it",
	"rules: [{id: a, tier: none},\n {id: a, tier: none}]":        "taken",
	"tokens: {}\n# caf\xe9":                                      "not UTF-8",
	"tokens: {}\n\x00":                                           "not UTF-8",
	"tokens:\n  ttl_s: 0":                                        "from 1",
	"tokens: {}\nrule: []":                                       `unknown key "rule"`,
	"tokens: {}\nrules:":                                         "list of rules",
	"private_readback:\n  level: hush":                           "hush",
	"\ntokens: &a {<<: *a}":                                      "expected keys",
	"\nrules: " + strings.Repeat("[", 9999):                      "nested",
	"rules: []\n--- {rules: [{id: a, tier: none, when: {}}]}":    "a second document",
	"rules:\n- {id: a, tier: none, when: {currency: 'dollars'}}": "three letters",
}

func TestABadPolicyNamesTheLine(t *testing.T) {
	for text, want := range badPolicies {
		_, err := approval.ParsePolicy([]byte(text))
		if fault, ok := errors.AsType[*approval.PolicyError](err); !ok || fault.Line != 2 || !strings.Contains(fault.Message, want) {
			t.Errorf("%.70q: got %v, want line 2 and %q", text, err, want)
		}
	}
}

// asSaved gives a text in the forms that editors save.
func asSaved(text string) [][]byte {
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	return [][]byte{
		[]byte(text), []byte("\n" + text), []byte("\ufeff" + windows),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(windows))),
	}
}

func TestAPolicyLoadsHoweverItWasSaved(t *testing.T) {
	for _, file := range asSaved("---\n# mine\nrules:\n  - id: all\n    when: {}\n    tier: voice\n    reason: >\n      Just so\n") {
		if got := must(approval.ParsePolicy(file)).Rate(unlock, ada, decimal.Zero); got.Tier != approval.Voice || got.Reason != "Just so" {
			t.Errorf("%q: %+v", file, got)
		}
	}
	for _, empty := range []string{"", "# nothing yet\n", "---\n"} {
		tierCases{approval.None: {lightsOn}}.check(t, parse(empty), ada)
	}
}

func FuzzParsePolicy(f *testing.F) {
	f.Add(must(os.ReadFile("default_policy.yaml")))
	for text := range badPolicies {
		f.Add([]byte(text[:min(len(text), 200)]))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if p, err := approval.ParsePolicy(file); err == nil && p.Rate(pay("purchase", "-1"), ada, decimal.Zero).Tier < approval.PhoneTap {
			t.Error("a negative amount is cheap")
		}
	})
}
