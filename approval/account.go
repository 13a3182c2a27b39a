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
	Spending    []Spending  `json:"spending,omitempty"`
	Failures    []time.Time `json:"failures,omitempty"`     // of spoken proof
	RecentWords []byte      `json:"recent_words,omitempty"` // places in the list of one-time words
}

// Spending is what was reserved or spent in one hour. Summing by the hour keeps an account small,
// at the price of an amount counting for up to 25 hours.
type Spending struct {
	Hour     time.Time       `json:"hour"`
	Currency string          `json:"currency"`
	Amount   decimal.Decimal `json:"amount"`
}

func (s Spending) counts(now time.Time) bool { return now.Sub(s.Hour) < day+time.Hour }

func (a *Account) total(now time.Time, currency string) (total decimal.Decimal) {
	for _, s := range a.Spending {
		if s.counts(now) && strings.EqualFold(s.Currency, currency) {
			total = total.Add(s.Amount)
		}
	}
	return total
}

// add changes the spending of the hour around at.
func (a *Account) add(at time.Time, currency string, amount decimal.Decimal) {
	changed := Spending{at.Truncate(time.Hour), strings.ToUpper(currency), amount}
	var kept []Spending
	for _, s := range a.Spending {
		if s.Hour.Equal(changed.Hour) && s.Currency == changed.Currency {
			changed.Amount = changed.Amount.Add(s.Amount)
		} else if s.counts(at) {
			kept = append(kept, s)
		}
	}
	if changed.Amount.IsPositive() {
		kept = append(kept, changed)
	}
	a.Spending = kept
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
