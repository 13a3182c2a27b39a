package approval

import (
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"
)

func TestATotalIsTheSumOfWhatStillCounts(t *testing.T) {
	type payment struct {
		at       time.Time
		currency string
		cents    int64
	}
	rapid.Check(t, func(t *rapid.T) {
		var (
			account  Account
			payments []payment
		)
		now := time.Unix(1e9, 0)
		for range 40 {
			now = now.Add(time.Duration(rapid.IntRange(0, 600).Draw(t, "minutes")) * time.Minute)
			if i := rapid.IntRange(0, 2*len(payments)).Draw(t, "release"); i < len(payments) && payments[i].cents > 0 {
				account.add(payments[i].at, payments[i].currency, decimal.New(-payments[i].cents, -2))
				payments[i].cents = 0
			} else {
				p := payment{now, rapid.SampledFrom([]string{"USD", "usd", "EUR"}).Draw(t, "currency"), rapid.Int64Range(1, 999).Draw(t, "cents")}
				account.add(p.at, p.currency, decimal.New(p.cents, -2))
				payments = append(payments, p)
			}
			var want int64
			for _, p := range payments {
				if p.currency != "EUR" && now.Sub(p.at.Truncate(time.Hour)) < 25*time.Hour {
					want += p.cents
				}
			}
			if got := account.total("USD").at(now); !got.Equal(decimal.New(want, -2)) {
				t.Fatalf("got %v, want %d cents", got, want)
			}
		}
	})
}
