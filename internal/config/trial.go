package config

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/house"
)

// A Trial is a made-up action, on which to try a policy.
type Trial struct {
	Type         string
	Targets      []string
	Class        string // of every target, in place of the house's
	Params       string // a JSON object
	Amount       *decimal.Decimal
	Currency     string
	Counterparty string
	Known        bool
	Source       approval.Source
}

// Action resolves the targets as the assistant would. With no house it looks in the practice one,
// and takes the targets that are not there as given.
func (t Trial) Action(h *house.House) (a approval.Action, err error) {
	if t.Params != "" {
		if !json.Valid([]byte(t.Params)) {
			return a, errors.New("params is not valid JSON")
		}
		if err := a.UnmarshalJSON([]byte(`{"type":"any","params":` + t.Params + `}`)); err != nil {
			return a, fmt.Errorf("params: %w", err)
		}
	}
	a.Type, a.Source, a.Counterparty, a.KnownCounterparty = t.Type, t.Source, t.Counterparty, t.Known
	if a.Amount = t.Amount; a.Amount != nil {
		a.Currency = t.Currency
	}
	if a.Targets, err = t.targets(h, a.Params); err != nil {
		return a, err
	}
	_, err = a.Hash()
	return a, err
}

func (t Trial) targets(h *house.House, params map[string]any) (targets []approval.Target, err error) {
	strict := h != nil
	if !strict {
		h = house.Practice()
	}
	resolved, err := h.Action(t.Type, t.Targets, params)
	if err != nil && strict && len(t.Targets) > 0 {
		return nil, err
	}
	if targets = resolved.Targets; err != nil {
		for _, id := range t.Targets {
			targets = append(targets, approval.Target{ID: id})
		}
	}
	if t.Class != "" {
		for i := range targets {
			targets[i].Class = t.Class
		}
	}
	return targets, nil
}
