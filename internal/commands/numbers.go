package commands

import (
	"strings"

	spoken "github.com/sotto/sotto/internal/commands/number"
	"github.com/sotto/sotto/internal/lazy"
)

var (
	digits     = lazy.Regexp(`^[\d,]*\.?\d+$`)
	currencies = map[string]string{"dollar": "USD", "buck": "USD", "euro": "EUR", "pound": "GBP", "quid": "GBP"}
)

// joinNumbers turns each number into one word of digits, and "$5" into "5 dollars".
func joinNumbers(words []word) []word {
	joined := make([]word, 0, len(words))
	for i := 0; i < len(words); i++ {
		w := words[i]
		if digits().MatchString(w.text) {
			w.text, w.number = strings.ReplaceAll(w.text, ",", ""), true
		} else if text, used := spokenNumber(words[i:]); used > 0 {
			i += used - 1
			w.text, w.number, w.end, w.asked = text, true, words[i].end, words[i].asked
		}
		joined = append(joined, w)
		if last := len(joined) - 1; w.number && last > 0 && isCurrencySign(joined[last-1]) && (last < 2 || !joined[last-2].number) {
			joined[last-1], joined[last] = w, joined[last-1]
		}
	}
	return joined
}

func isCurrencySign(w word) bool {
	return currencies[stem(w.text)] != "" && w.end-w.start <= len("€")
}

func spokenNumber(words []word) (text string, used int) {
	return spoken.Spoken(func(i int) string {
		if i >= len(words) {
			return ""
		}
		return words[i].text
	})
}
