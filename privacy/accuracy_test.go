package privacy_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/testkit"
)

// A tally counts the rows of one kind in the half that the rules were tuned on, and in the half that was held out.
type tally struct{ hits, rows [2]int }

const tuning, heldOut = 0, 1

func halfOf(row testkit.Row) int { return int(sha256.Sum256([]byte(row.ID))[sha256.Size-1] % 2) }

func (c *tally) add(half int, hit bool) {
	c.rows[half]++
	if hit {
		c.hits[half]++
	}
}

func (c *tally) share(half int) float64 { return float64(c.hits[half]) / float64(c.rows[half]) }

func (c *tally) String() string {
	return fmt.Sprintf("tuning %d/%d, held out %d/%d", c.hits[tuning], c.rows[tuning], c.hits[heldOut], c.rows[heldOut])
}

func holdsContactDetails(row testkit.Row) bool {
	slots := fmt.Sprint(row.Meta["slots"])
	return strings.Contains(slots, "phone_number") || strings.Contains(slots, "address")
}

// amountIn is the longest run of digits, commas and points in a reply.
func amountIn(text string) (amount string) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return !strings.ContainsRune("0123456789,.", r) }) {
		if part = strings.Trim(part, ",."); len(part) > len(amount) {
			amount = part
		}
	}
	return amount
}

func TestAccuracyOnReplies(t *testing.T) {
	var withheld, changed, contacts tally
	for _, row := range testkit.Rows(t, "replies.jsonl") {
		say, half := check(t, row.Text, others).Say, halfOf(row)
		wrong := false
		switch {
		case row.Label == "private":
			wrong = say == row.Text || amountIn(row.Text) != "" && strings.Contains(say, amountIn(row.Text))
			withheld.add(half, !wrong)
		case holdsContactDetails(row):
			contacts.add(half, say != row.Text)
		default:
			wrong = say != row.Text
			changed.add(half, wrong)
		}
		if wrong && half == tuning {
			t.Logf("%s: %q became %q", row.Label, row.Text, say)
		}
	}
	t.Logf("private withheld: %v; public changed: %v; public with a phone number or address changed: %v", &withheld, &changed, &contacts)
	if !(withheld.share(heldOut) >= 0.995 && changed.share(heldOut) <= 0.008) {
		t.Error("want at least 99.5% of private replies withheld and at most 0.8% of public ones changed")
	}
}

// leaks reports whether the value, or any run of three or more of its digits, is still spoken.
func leaks(say, value string) bool {
	for digits := range strings.FieldsFuncSeq(value, func(r rune) bool { return r < '0' || r > '9' }) {
		if len(digits) >= 3 && strings.Contains(say, digits) {
			return true
		}
	}
	return strings.Contains(say, value)
}

func TestAccuracyOnPersonalValues(t *testing.T) {
	kinds := []string{"CREDIT_CARD", "IBAN_CODE", "US_SSN", "EMAIL_ADDRESS", "PHONE_NUMBER", "STREET_ADDRESS"}
	rows := testkit.Rows(t, "pii.jsonl")
	mean := 0.0
	for _, kind := range kinds {
		var kept tally
		for _, row := range rows {
			spans, _ := row.Meta["spans"].([]any)
			for _, span := range spans {
				if span := span.(map[string]any); span["type"] == kind {
					say := check(t, row.Text, others).Say
					leaked := leaks(say, span["value"].(string))
					kept.add(halfOf(row), !leaked)
					if leaked && halfOf(row) == tuning {
						t.Logf("%q became %q", row.Text, say)
					}
				}
			}
		}
		t.Logf("%s kept from speech: %v", kind, &kept)
		if !(kept.share(heldOut) >= 0.8) {
			t.Errorf("%s is under 80%%", kind)
		}
		mean += kept.share(heldOut) / float64(len(kinds))
	}
	t.Logf("held-out mean: %.1f%%", 100*mean)
	if mean < 0.95 {
		t.Error("the mean is under 95%")
	}
}

// fill replaces each # by a digit and each ? by a capital.
func fill(random *rand.Rand, pattern string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '#':
			return '0' + random.Int32N(10)
		case '?':
			return 'A' + random.Int32N(26)
		}
		return r
	}, pattern)
}

// inWords reads a value out: digit by digit, with its marks as words or pauses.
func inWords(value string) string {
	pairs := []string{"@", " at ", ".", " dot ", "_", " underscore ", "+", "plus ", "-", ", ", "(", "", ")", ""}
	for digit, word := range strings.Fields("zero one two three four five six seven eight nine") {
		pairs = append(pairs, fmt.Sprint(digit), " "+word+" ")
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(strings.NewReplacer(pairs...).Replace(value)), " "), " ,", ",")
}

func TestGeneratedValuesAreKeptFromSpeech(t *testing.T) {
	patterns := map[string][]string{
		"card":  {"4### #### #### ####", "5###############", "37## ###### #####", "6011-####-####-####"},
		"iban":  {"GB## ???? #### #### #### ##", "DE####################", "NL##????##########", "FR## #### #### #### #?## #### ###", "NO## #### #### ###"},
		"ssn":   {"###-##-####", "### ## ####", "#########"},
		"email": {"ana.berg##@example.com", "t_okafor@mail.example.co.uk", "lin@example.org"},
		"phone": {"(2##) ###-####", "+44 20 #### ####", "0## ### ## ##", "2##.###.####", "5##-####", "+49 30 #######"},
		"address": {
			"1## Maple Avenue", "2# Old Mill Road, Leeds", "Lindenstraße 1#", "1# rue des Lilas", "Calle de la Luna 2#",
			"4## Harbor View Drive, Apt 1#", "Via Garibaldi 3#", "Kerkstraat 1##", "PO Box 1###",
		},
	}
	frames := []string{"%s", "It is %s.", "I have noted %s for you.", "Okay. We can use %s, if that suits. Anything else?"}
	random := rand.New(rand.NewPCG(1, 2))
	for kind, patterns := range patterns {
		for n := range 600 {
			value := fill(random, patterns[n%len(patterns)])
			if random.IntN(2) == 0 {
				value = inWords(value)
			}
			if random.IntN(3) == 0 {
				value = strings.ToLower(value)
			}
			text := fmt.Sprintf(frames[random.IntN(len(frames))], value)
			if say := check(t, text, others).Say; leaks(say, value) || saysDigit(say) {
				t.Errorf("%s: %q became %q", kind, text, say)
				break
			}
		}
	}
}
