package commands

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	digits      = regexp.MustCompile(`^[\d,]*\.?\d+$`)
	scales      = map[string]int{"thousand": 1e3, "million": 1e6}
	currencies  = map[string]string{"dollar": "USD", "buck": "USD", "euro": "EUR", "pound": "GBP", "quid": "GBP"}
	numberWords = func() map[string]int {
		values := map[string]int{}
		for n, name := range strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve
			thirteen fourteen fifteen sixteen seventeen eighteen nineteen`) {
			values[name] = n
		}
		for n, name := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
			values[name] = 20 + 10*n
		}
		return values
	}()
)

// joinNumbers turns each number into one word of digits, and "$5" into "5 dollars".
func joinNumbers(words []word) []word {
	joined := make([]word, 0, len(words))
	for i := 0; i < len(words); i++ {
		w := words[i]
		if digits.MatchString(w.text) {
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

// spokenNumber reads the number that the words begin with. Words that make no one number, such as
// "seven thirty", stay apart.
func spokenNumber(words []word) (text string, used int) {
	at := func(i int) string {
		if i >= len(words) {
			return ""
		}
		return words[i].text
	}
	total, lastScale := 0, int(1e9)
	for {
		next := used
		if used > 0 && at(next) == "and" {
			next++
		}
		n, end := hundreds(at, next)
		if end == next || (used > 0 && n >= lastScale) {
			break
		}
		scale := scales[at(end)]
		if scale == 0 || scale >= lastScale {
			total, used = total+n, end
			break
		}
		total, used, lastScale = total+n*scale, end+1, scale
	}
	text = strconv.Itoa(total)
	switch {
	case used == 0:
	case at(used) == "and" && at(used+1) == "a" && at(used+2) == "half":
		return text + ".5", used + 3
	case at(used) == "point" && isDigit(at(used+1)):
		text += "."
		for used++; isDigit(at(used)); used++ {
			text += strconv.Itoa(numberWords[at(used)])
		}
	}
	return text, used
}

// hundreds reads "five", "a hundred" or "twenty seven hundred and six".
func hundreds(at func(int) string, start int) (n, end int) {
	n, end = tens(at, start)
	if at(start) == "a" && (at(start+1) == "hundred" || scales[at(start+1)] > 0) {
		n, end = 1, start+1
	}
	if at(end) != "hundred" {
		return n, end
	}
	if end == start {
		n = 1
	}
	n, end = n*100, end+1
	next := end
	if at(next) == "and" {
		next++
	}
	if rest, after := tens(at, next); after > next {
		return n + rest, after
	}
	return n, end
}

func tens(at func(int) string, start int) (n, end int) {
	n, ok := numberWords[at(start)]
	if !ok {
		return 0, start
	}
	if unit := numberWords[at(start+1)]; n >= 20 && 0 < unit && unit < 10 {
		return n + unit, start + 2
	}
	return n, start + 1
}

func isDigit(text string) bool {
	n, ok := numberWords[text]
	return ok && n < 10
}
