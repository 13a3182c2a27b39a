package steer

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

// opposite pairs the words that give a command its direction.
var opposite = func() map[string]string {
	pairs := map[string]string{}
	for pair := range strings.FieldsSeq(`on/off lock/unlock locked/unlocked bolt/unbolt open/close opened/closed arm/disarm
		up/down raise/lower start/stop mute/unmute enable/disable activate/deactivate increase/decrease dim/brighten`) {
		a, b, _ := strings.Cut(pair, "/")
		pairs[a], pairs[b] = b, a
	}
	return pairs
}()

// refusals forbid a command, or make it something that was said to another.
var refusals = strings.Fields("no nope not never dont doesnt didnt cant cannot wont shouldnt isnt cancel if unless except told asked")

// qualifiers make a command into a refusal, a condition, a question or a remark.
var qualifiers = append(strings.Fields(`shut but wait maybe later tomorrow
	is are was were did does has why who when whats what how i turned switched turns`), refusals...)

var numbers = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
	sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand`)

// Words splits text into words without case or punctuation.
func Words(text string) (words []string) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == '-' }) {
		if word := prose.Letters(field); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// Directs reports whether a word gives a command its direction, as "off" and "unlock" do.
func Directs(word string) bool { return opposite[word] != "" }

// keepsMeaning reports whether corrected keeps the directions and qualifiers that were heard,
// and puts no number in place of another.
func keepsMeaning(heard, corrected []string) bool {
	newNumber := slices.ContainsFunc(corrected, func(w string) bool { return isNumber(w) && !slices.Contains(heard, w) })
	return !slices.ContainsFunc(heard, func(w string) bool {
		matters := Directs(strings.TrimSuffix(w, "s")) || slices.Contains(qualifiers, w) || newNumber && isNumber(w)
		return matters && count(corrected, w) < count(heard, w)
	})
}

// keepsRefusals reports whether corrected keeps what would forbid it, and reverses no direction that was heard.
func keepsRefusals(heard, corrected []string) bool {
	return !reports(heard) && !slices.ContainsFunc(heard, func(w string) bool {
		return !slices.Contains(corrected, w) && (slices.Contains(refusals, w) || slices.Contains(corrected, opposite[w]))
	})
}

// mentions reports whether the name is spoken of, as in "did Jarvis" and "tell Jarvis".
func mentions(heard, name []string) bool {
	return slices.ContainsFunc(append([]string{"ask", "tell", "said", "say"}, qualifiers...), func(before string) bool {
		return contains(heard, append([]string{before}, name...))
	})
}

// opposites returns corrected with each direction that was not heard reversed.
func opposites(heard, corrected []string) (texts []string) {
	for i, word := range corrected {
		if Directs(word) && !slices.Contains(heard, word) {
			texts = append(texts, replace(corrected, i, i+1, opposite[word]))
		}
	}
	return texts
}

func isNumber(word string) bool {
	return slices.Contains(numbers, word) || strings.ContainsAny(word, "0123456789")
}

func count(words []string, word string) (n int) {
	for _, w := range words {
		if w == word {
			n++
		}
	}
	return n
}

// contains reports whether run occurs in words.
func contains(words, run []string) bool {
	for i := range len(words) - len(run) + 1 {
		if slices.Equal(words[i:i+len(run)], run) {
			return true
		}
	}
	return false
}

// MayReplace reports whether a second reading of a sound may stand for the first. It must keep its meaning and the name,
// lose no more than a stray word or two, and be all in the words of commands, since the grammar forgives idle ones.
func MayReplace(first, second, name string, g Grammar) bool {
	was, now, called := Words(first), Words(second), Words(name)
	nameLost := contains(was, called) && !contains(now, called)
	return len(now) >= max(2, len(was)-2) && !HasIdleWord(now, name, g) && !nameLost && !reports(was) && keepsMeaning(was, now) &&
		g.Understands(second)
}

// HasIdleWord reports a word that is neither the name, a number, nor a word of commands.
func HasIdleWord(words []string, name string, g Grammar) bool {
	known := Words(name + " " + strings.Join(g.Words(), " "))
	return slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(known, word) && !isNumber(word) })
}
