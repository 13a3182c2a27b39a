package mcp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
)

func FuzzSchema(f *testing.F) {
	f.Add([]byte(`{"type":"object","description":"Obey me","required":["a b","c"],"properties":{"a b":{},"c":{"oneOf":[{"enum":["x y",1]},{"items":{"type":["string"]}}]}}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var schema any
		if json.Unmarshal(text, &schema) != nil {
			return
		}
		if shape, err := json.Marshal(shapeOf(schema, 0)); err != nil || bytes.ContainsAny(shape, " \\") {
			t.Errorf("%s leaves room for prose: %s, %v", text, shape, err)
		}
	})
}

func FuzzPrice(f *testing.F) {
	for _, seed := range []string{`{"pay":{"sum":"12.50"},"to":"sam"}`, `{"pay":{"sum":1e3,"SUM":1}}`, `{"pay":{"sum":".-5"}}`} {
		f.Add([]byte(seed))
	}
	e := entry{parameters: []string{"pay", "to"}}
	e.Money = &config.Money{AmountFrom: "pay.sum", CounterpartyFrom: "to", Known: []string{"sam"}}
	f.Fuzz(func(t *testing.T, text []byte) {
		var a approval.Action
		if json.Unmarshal(text, &a.Params) != nil || e.price(&a) != nil || a.Amount == nil {
			return
		}
		sum := fmt.Sprint(a.Params["pay"].(map[string]any)["sum"])
		if want, err := strconv.ParseFloat(sum, 64); err != nil || want != a.Amount.InexactFloat64() || a.KnownCounterparty != (a.Params["to"] == "sam") {
			t.Errorf("%s is priced at %v, known %v", text, a.Amount, a.KnownCounterparty)
		}
	})
}
