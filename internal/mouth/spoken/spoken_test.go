package spoken

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

func TestForm(t *testing.T) {
	for written, want := range map[string]string{
		"Your balance is $4,210.55.":          "Your balance is 4,210 dollars and 55 cents.",
		"Send $1 or $0.05 or $2.50?":          "Send 1 dollar or 5 cents or 2 dollars and 50 cents?",
		"Send $12345.00 to Sam":               "Send 12,345 dollars to Sam.",
		"It is -$20, not £1.01 or 30 EUR.":    "It is minus 20 dollars, not 1 pound and 1 penny or 30 euros.",
		"$2.5 million, or €3k":                "2.5 million dollars, or 3 thousand euros.",
		"$10-$20 each, $0.125 a unit":         "10 dollars to 20 dollars each, 0.125 dollars a unit.",
		"$50 USD, ¥1200 and 7€":               "50 dollars, 1,200 yen and 7 euros.",
		"Pay Jan 20 dollars, or $5 - 2 times": "Pay Jan 20 dollars, or 5 dollars, 2 times.",
		"It costs $1,000,000.":                "It costs 1,000,000 dollars.",

		"It's 7:05 PM.":                 "It's 7 oh 5 P-M.",
		"Wake at 6:00 a.m. or 7am":      "Wake at 6 A-M or 7 A-M.",
		"At 9:00, 14:00 or 23:45":       "At 9 o'clock, 14 hundred or 23 45.",
		"Open 9:30–11:15":               "Open 9 30 to 11 15.",
		"I am 5 amazing minutes late":   "I am 5 amazing minutes late.",
		"Due 2027-01-02.":               "Due January 2nd, 20 27.",
		"On 3 March, or Sept. 21, 1905": "On the 3rd of March, or September 21st, 19 oh 5.",
		"Built in 1984 for 1984 people": "Built in 19 84 for 1984 people.",

		"Set to 40%.":                   "Set to 40 percent.",
		"It is -3°C, 1° or 72 °F":       "It is minus 3 degrees Celsius, 1 degree or 72 degrees Fahrenheit.",
		"Wind 10-15 km/h for 1 hr":      "Wind 10 to 15 kilometers per hour for 1 hour.",
		"Add 1½ cups and 3/4 of a lime": "Add 1 and a half cups and three quarters of a lime.",
		"5 goats, 2 minutes":            "5 goats, 2 minutes.",
		"Your code is 4821.":            "Your code is 4 8 2 1.",
		"Order 90210 of 20000":          "Order 9 0 2 1 0 of 20000.",
		"Call (202) 555-0134":           "Call 2 0 2, 5 5 5, 0 1 3 4.",
		"Pi is 3.14159":                 "Pi is 3.14159.",

		"Dr. Lee lives at 12 Elm St. near St. Paul": "Doctor Lee lives at 12 Elm Street near Saint Paul.",
		"Fruit, e.g. pears, figs, etc.":             "Fruit, for example pears, figs, et cetera.",
		"The U.S. office (the big one) is shut":     "The U-S office, the big one, is shut.",

		"## **Lights** are `off` 😀":              "Lights are off.",
		"- See [the guide](https://example.com)": "See the guide.",
		"> _Really_?!":                           "Really?",
		"| Room | State |":                       "Room, State.",
		"|---|:---:|":                            "",
		"```go":                                  "",
		"...":                                    "",
		"7**0**4_2":                              "7 0 4 2.",
		"Say [[h@l'oU]] <break/>":                "Say h@l'oU break/.",
	} {
		if got := Form(written); got != want {
			t.Errorf("%s\n got %q\nwant %q", written, got, want)
		}
	}
}

// A read-back is consent only if it says the amount that would be sent.
func TestAmountsKeepTheirValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dollars, cents := rapid.IntRange(2, 1e9).Draw(t, "dollars"), rapid.IntRange(2, 99).Draw(t, "cents")
		format := rapid.SampledFrom([]string{"$%d.%02d", "%d.%02d USD", "USD %d.%02d", "**$%d.%02d**"}).Draw(t, "format")
		lead := rapid.SampledFrom([]string{"Send", "Pay in", "On May 3", "Pay May", "For the code"}).Draw(t, "lead")
		got := strings.ReplaceAll(Form(lead+" "+fmt.Sprintf(format, dollars, cents)+" to Sam"), ",", "")
		if want := fmt.Sprintf(" %d dollars and %d cents to Sam.", dollars, cents); !strings.HasSuffix(got, want) {
			t.Fatalf("got %q, want it to end %q", got, want)
		}
	})
}

func TestAnyTextBecomesWordsAndMarks(t *testing.T) {
	tricky := rapid.StringOf(rapid.RuneFrom([]rune("019 .,:-/$€%°*_[]()<>|#\x01\nampMay")))
	rapid.Check(t, func(t *rapid.T) {
		got := Form(rapid.OneOf(tricky, rapid.String()).Draw(t, "text"))
		if strings.ContainsAny(got, "[]<>*_`|") || strings.ContainsFunc(got, unicode.IsControl) {
			t.Fatalf("%q holds markup", got)
		}
		if got != "" && !strings.ContainsAny(got[len(got)-1:], Marks) {
			t.Fatalf("%q is not closed", got)
		}
	})
}
