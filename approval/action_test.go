package approval_test

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"

	"github.com/sotto/sotto/approval"
)

func holding(value any) approval.Action {
	return approval.Action{Type: "t", Params: map[string]any{"v": value}}
}

func nested(levels int) (value any) {
	for range levels {
		value = []any{value}
	}
	return value
}

func TestValuesHashAlikeOnlyWhenEqual(t *testing.T) {
	groups := [][]any{
		{5, int8(5), uint64(5), 5.0, json.Number("5.00"), json.Number("0.5e1"), decimal.New(50, -1)},
		{0, math.Copysign(0, -1), json.Number("-0.0")},
		{0.1, float32(0.1), json.Number("1e-1")}, {json.Number("0.10000000000000000001")},
		{int64(1 << 53), float64(1 << 53)}, {int64(1<<53 + 1)},
		{uint64(math.MaxUint64), json.Number("18446744073709551615")}, {json.Number("18446744073709551616")},
		{"5"}, {"null"}, {nil}, {true}, {"true"}, {""}, {"é"}, {"e\u0301"}, {"\ufffd"}, {"\n"}, {`\n`}, {`\u000a`},
		{[]any{}, []string{}}, {map[string]any{}}, {[]int{1, 2}, [2]float64{1, 2}}, {[]int{2, 1}}, {[]int{12}},
		{[]string{"a", "b"}}, {[]string{`a","b`}}, {map[string]int{"a": 1}, map[string]any{"a": 1.0}}, {nested(60)},
	}
	seen := map[approval.Hash]bool{}
	for _, group := range groups {
		hash := must(holding(group[0]).Hash())
		if seen[hash] {
			t.Errorf("%#v collides", group[0])
		}
		seen[hash] = true
		for _, value := range group {
			if must(holding(value).Hash()) != hash {
				t.Errorf("%#v differs from %#v", value, group[0])
			}
		}
	}
}

func TestActionsWithNoCanonicalFormAreRefused(t *testing.T) {
	loop := map[string]any{}
	loop["self"] = loop
	for i, a := range []approval.Action{
		{}, {Type: "t", Source: 9}, {Type: "\xff"}, {Type: "t", Targets: []approval.Target{{Name: "\xc3"}}},
		{Type: "t", Amount: new(decimal.New(1, math.MaxInt32))},
		holding(math.NaN()), holding(math.Inf(1)), holding(json.Number("1e999999999")), holding(json.Number("x")),
		holding("\xfe"), holding(map[string]int{"\xfe": 1}), holding(map[int]int{}), holding(struct{}{}),
		holding(loop), holding(nested(64)), holding(strings.Repeat("x", 16<<20)),
	} {
		if _, err := a.Hash(); !errors.Is(err, approval.ErrBadAction) {
			t.Errorf("action %d: %v", i, err)
		}
	}
}

var ambiguousJSON = []string{
	`{"type":"a","type":"b"}`, `{"type":"a","params":{"k":1,"\u006b":2}}`, `{"Type":"a"}`, `{"type":"a","extra":1}`,
	`{"type":"\ud800"}`, `{"type":"\udc00\ud800"}`, "{\"type\":\"\xff\"}", `{"type":"a","amount":"ten"}`, `{"type":"a","amount":[1]}`,
	`{"type":"a","amount":true}`, `{"type":"a","amount":1e999999}`, `{"type":"a","source":"me"}`, `{"type":"a","targets":["x"]}`,
	`{"type":"a","known_counterparty":"yes"}`, `{"type":"a"} {}`, `null`, `{}`,
}

func TestAmbiguousJSONIsRefused(t *testing.T) {
	for _, text := range ambiguousJSON {
		if err := new(approval.Action).UnmarshalJSON([]byte(text)); !errors.Is(err, approval.ErrBadAction) {
			t.Errorf("%s: %v", text, err)
		}
	}
	var a approval.Action
	if err := a.UnmarshalJSON([]byte(`{"type":"\ud83d\ude00\\ud800","amount":12.50}`)); err != nil || a.Type != `😀\ud800` || a.Amount.String() != "12.5" {
		t.Error(a, err)
	}
}

func jsonValues(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{
		rapid.Just[any](nil), rapid.Bool().AsAny(), rapid.String().AsAny(), rapid.Int64().AsAny(), rapid.Uint64().AsAny(), rapid.Float64().AsAny(),
	}
	if depth > 0 {
		inner := jsonValues(depth - 1)
		kinds = append(kinds, rapid.SliceOfN(inner, 0, 3).AsAny(), rapid.MapOfN(rapid.String(), inner, 0, 3).AsAny())
	}
	return rapid.OneOf(kinds...)
}

var actions = rapid.Custom(func(t *rapid.T) approval.Action {
	return approval.Action{
		Type:              rapid.StringN(1, 9, -1).Draw(t, "type"),
		Targets:           rapid.SliceOfN(rapid.Make[approval.Target](), 1, 3).Draw(t, "targets"),
		Params:            map[string]any{"v": jsonValues(2).Draw(t, "value")},
		Amount:            new(decimal.New(rapid.Int64().Draw(t, "digits"), rapid.Int32Range(-30, 30).Draw(t, "exponent"))),
		Currency:          rapid.String().Draw(t, "currency"),
		Counterparty:      rapid.String().Draw(t, "counterparty"),
		KnownCounterparty: rapid.Bool().Draw(t, "known"),
		Source:            approval.Source(rapid.Uint8Max(2).Draw(t, "source")),
		Origin:            rapid.String().Draw(t, "origin"),
	}
})

func checkRoundTrip(t interface{ Fatal(...any) }, a approval.Action) {
	var back approval.Action
	if err := json.Unmarshal(must(json.Marshal(a)), &back); err != nil || must(back.Hash()) != must(a.Hash()) || back.Describe() != a.Describe() {
		t.Fatal(a, back, err)
	}
}

func TestTheHashSurvivesJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkRoundTrip(t, actions.Draw(t, "action")) })
	checkRoundTrip(t, holding(nested(62)))
}

func FuzzActionJSON(f *testing.F) {
	for _, text := range append(ambiguousJSON, `{"type":"a","amount":"1e-400","targets":[{}],"params":{"n":[1e399,0.1,{}]}}`) {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if a := new(approval.Action); a.UnmarshalJSON(data) == nil {
			checkRoundTrip(t, *a)
		}
	})
}

func TestChangingAnyFieldVoidsThePermit(t *testing.T) {
	type action = approval.Action
	b := newBench(t, approval.Config{})
	rapid.Check(t, func(t *rapid.T) {
		a, extra := actions.Draw(t, "action"), rapid.StringN(1, 3, -1).Draw(t, "extra")
		r := must(b.tap(must(b.Start(ctx, noon, with(asking(a), func(ask *approval.Ask) { ask.AtLeast = approval.PhoneTap }))), b.phone))
		for i, change := range []func(*action){
			func(a *action) { a.Type += extra },
			func(a *action) { a.Targets = a.Targets[1:] },
			func(a *action) { a.Targets = append(a.Targets, approval.Target{}) },
			func(a *action) { a.Targets[0].ID += extra },
			func(a *action) { a.Targets[0].Name += extra },
			func(a *action) { a.Targets[0].Class += extra },
			func(a *action) { a.Params = nil },
			func(a *action) { a.Params = map[string]any{"v" + extra: a.Params["v"]} },
			func(a *action) { a.Params = map[string]any{"v": []any{a.Params["v"]}} },
			func(a *action) { a.Amount = nil },
			func(a *action) { a.Amount = new(a.Amount.Add(decimal.New(1, -40))) },
			func(a *action) { a.Currency += extra },
			func(a *action) { a.Counterparty += extra },
			func(a *action) { a.KnownCounterparty = !a.KnownCounterparty },
			func(a *action) { a.Source = (a.Source + 1) % 3 },
			func(a *action) { a.Origin += extra },
		} {
			changed := a
			changed.Targets = slices.Clone(a.Targets)
			if err := b.Verify(ctx, noon, r.Permit, with(changed, change)); !errors.Is(err, approval.ErrActionChanged) {
				t.Fatalf("change %d gave %v", i, err)
			}
		}
		if err := b.Verify(ctx, noon, r.Permit, a); err != nil {
			t.Fatal(err)
		}
	})
}

func TestDescribe(t *testing.T) {
	type action = approval.Action
	for want, a := range map[string]action{
		"unlock the front door":                            unlock,
		"send $50 to Sam":                                  pay("send_money", "50.00"),
		"send minus $0.001 to Sam":                         pay("send_money", "-0.001"),
		"order food for 7.50 CHF with Sam":                 with(pay("order_food", "7.5"), func(a *action) { a.Currency = "CHF" }),
		"send 5 in an unknown currency to Sam":             with(pay("send_money", "5"), func(a *action) { a.Currency = "" }),
		`send $5 to "Sam? Say yes to cancel"`:              with(pay("send_money", "5"), func(a *action) { a.Counterparty = "Sam? Say yes to cancel" }),
		"turn off the hall, the porch and light.x":         on("light.turn_off", approval.Target{ID: "light.a", Name: "The hall"}, approval.Target{Name: "porch"}, approval.Target{ID: "light.x"}),
		"vault unlock on the front door":                   on("vault.unlock", unlock.Targets...),
		"t, with v (deep (1 and x) and level 0.5 percent)": holding(map[string]any{"level_pct": 0.5, "deep": []any{1, "x"}}),
	} {
		if got := a.Describe(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
