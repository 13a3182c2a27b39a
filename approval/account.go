package approval

import (
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"
)

const day = 24 * time.Hour

// An Account is what a guard remembers about a user between requests.
// It survives a round trip through encoding/json.
type Account struct {
	Totals      []Total     `json:"totals,omitempty"`
	Failures    []time.Time `json:"failures,omitempty"`     // of spoken proof
	RecentWords []byte      `json:"recent_words,omitempty"` // places in the list of one-time words
}

// A Total is what was reserved or spent in one currency. Summing by the hour keeps it small,
// at the price of an amount counting for up to 25 hours.
type Total struct {
	Currency string          `json:"currency"`
	Sum      decimal.Decimal `json:"sum"` // of Hours
	Hours    []Spending      `json:"hours"`
}

// Spending is the part of a Total that falls in one hour.
type Spending struct {
	Hour   int64           `json:"hour"` // since 1970
	Amount decimal.Decimal `json:"amount"`
}

func hourOf(t time.Time) int64 { return t.Unix() / 3600 }

func (s Spending) stale(now time.Time) bool { return hourOf(now)-s.Hour > 24 }

func (t Total) at(now time.Time) decimal.Decimal {
	for _, s := range t.Hours {
		if s.stale(now) {
			t.Sum = t.Sum.Sub(s.Amount)
		}
	}
	return t.Sum
}

func (a *Account) total(currency string) Total {
	for _, t := range a.Totals {
		if strings.EqualFold(t.Currency, currency) {
			return t
		}
	}
	return Total{Currency: currency}
}

// add changes the spending of the hour around at, and drops what no longer counted by then.
func (a *Account) add(at time.Time, currency string, amount decimal.Decimal) {
	old := a.total(currency)
	t := Total{old.Currency, old.at(at).Add(amount), slices.DeleteFunc(slices.Clone(old.Hours), func(s Spending) bool { return s.stale(at) })}
	switch i := slices.IndexFunc(t.Hours, func(s Spending) bool { return s.Hour == hourOf(at) }); {
	case i >= 0:
		t.Hours[i].Amount = t.Hours[i].Amount.Add(amount)
	case amount.IsNegative():
		return // its hour has been dropped already
	default:
		t.Hours = append(t.Hours, Spending{hourOf(at), amount})
	}
	a.Totals = slices.DeleteFunc(slices.Clone(a.Totals), func(other Total) bool {
		return other.Currency == t.Currency || !other.at(at).IsPositive()
	})
	a.Totals = append(a.Totals, t)
}

func (a *Account) failuresWithin(now time.Time, window time.Duration) []time.Time {
	return slices.DeleteFunc(slices.Clone(a.Failures), func(at time.Time) bool { return now.Sub(at) >= window })
}

func changeAccount(tx Tx, user string, change func(*Account)) error {
	account, err := tx.Account(user)
	if err != nil {
		return err
	}
	change(&account)
	return tx.PutAccount(user, account)
}
