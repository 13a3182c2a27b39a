package practice

import (
	"context"
	"strings"
	"sync"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/privacy"
)

// A Bank is one account in dollars. It is safe for concurrent use.
type Bank struct {
	mu      sync.Mutex
	balance decimal.Decimal
}

// NewBank opens an account that holds $2,450.
func NewBank() *Bank { return &Bank{balance: decimal.NewFromInt(2450)} }

// Known tells whether a payee is on the account's list. Paying someone does not add them to it.
func (*Bank) Known(payee string) bool { return house.IsPracticeContact(payee) }

// Handles accepts bank.balance and send_money.
func (*Bank) Handles(actionType string) bool {
	return actionType == "bank.balance" || actionType == "send_money"
}

// Run tells the balance or makes a transfer.
func (b *Bank) Run(_ context.Context, call tools.Call) (tools.Result, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	a, sources := call.Action, []privacy.Source{privacy.Bank}
	switch {
	case a.Type == "bank.balance":
		say := "Your practice account's balance is " + dollars(b.balance) + "."
		return tools.Result{Say: say, Content: say, Sources: sources, Lookup: true}, nil
	case a.Type != "send_money" || a.Counterparty == "" || a.Amount == nil || !a.Amount.IsPositive() || !a.Amount.Equal(a.Amount.Round(2)):
		return tools.Result{}, tools.Failf("Nothing was sent: a transfer needs a payee and an amount in whole cents.")
	case !strings.EqualFold(a.Currency, "USD"):
		return tools.Result{}, tools.Failf("Nothing was sent: the practice bank has only one currency.")
	case a.Amount.GreaterThan(b.balance):
		// A failure carries no privacy tag, so it must not give away that the money is short.
		return tools.Result{}, tools.Failf("Nothing was sent: the practice bank declined it.")
	}
	b.balance = b.balance.Sub(*a.Amount)
	return tools.Result{Say: "Sent " + dollars(*a.Amount) + " to " + a.Counterparty + " from your practice account.", Sources: sources}, nil
}

func dollars(amount decimal.Decimal) string {
	if amount.Equal(decimal.NewFromInt(1)) {
		return "1 dollar"
	}
	return strings.TrimSuffix(amount.StringFixed(2), ".00") + " dollars"
}
