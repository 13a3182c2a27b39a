// Package number reads numbers that are written in English words.
package number

import (
	"strconv"
	"strings"
)

var (
	scales      = map[string]int{"thousand": 1e3, "million": 1e6}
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

// Spoken reads the number that some words in lower case begin with, and returns it in digits. The
// function gives the word at an index, and "" past the end. Words that make no one number, such as
// "seven thirty", stay apart.
func Spoken(at func(int) string) (text string, used int) {
	total, lastScale := 0, int(1e9)
	for {
		next := used
		if used > 0 && at(next) == "and" {
			next++
		}
		n, end := hundreds(at, next)
		scale := scales[at(end)]
		if end == next || used > 0 && max(n, scale) >= lastScale {
			break
		}
		if scale == 0 {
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
