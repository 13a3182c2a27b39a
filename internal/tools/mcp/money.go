package mcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
)

const maxAmountBytes = 40

// price fills in what an action pays, and to whom. What cannot be read stays unknown, which the policy sends to the phone.
func (e entry) price(a *approval.Action) error {
	m := e.Money
	for name := range a.Params {
		if !slices.Contains(e.parameters, name) { // the server might read a payee or an amount from it
			return errors.New("an argument is not one of the tool's")
		}
	}
	amount, err1 := argument(a.Params, m.AmountFrom)
	currency, err2 := argument(a.Params, cmp.Or(m.CurrencyFrom, "currency"))
	counterparty, err3 := argument(a.Params, m.CounterpartyFrom)
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	if text := scalar(amount); len(text) <= maxAmountBytes && strings.Trim(text, "-.0123456789") == "" && e.unmapped() == "" {
		if number, err := decimal.NewFromString(text); err == nil {
			if m.Cents {
				number = number.Shift(-2)
			}
			a.Amount = &number
		}
	}
	if code := scalar(currency); currency == nil {
		a.Currency = m.Currency
	} else if len(code) == 3 {
		a.Currency = strings.ToUpper(code)
	}
	a.Counterparty = scalar(counterparty)
	a.KnownCounterparty = a.Counterparty != "" && slices.Contains(m.Known, a.Counterparty)
	return nil
}

// argument follows a dotted path. It refuses a key in another letter case, which some servers would read instead.
func argument(params map[string]any, path string) (value any, err error) {
	if path == "" {
		return nil, nil
	}
	value = params
	for step := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		for key := range object {
			if key != step && strings.EqualFold(key, step) {
				return nil, fmt.Errorf("the argument must be spelled %s", step)
			}
		}
		value = object[step]
	}
	return value, nil
}

// scalar is a string or a number as text, and empty for anything else.
func scalar(value any) string {
	switch v := value.(type) {
	case float64:
		return decimal.NewFromFloat(v).String()
	case string, int, json.Number:
		return fmt.Sprint(v)
	}
	return ""
}

// unmapped names an argument that the mapping reads and the tool lacks.
func (e entry) unmapped() string {
	if m := e.Money; m != nil {
		for _, path := range []string{m.AmountFrom, m.CurrencyFrom, m.CounterpartyFrom} {
			if name, _, _ := strings.Cut(path, "."); name != "" && !slices.Contains(e.parameters, name) {
				return name
			}
		}
	}
	return ""
}
