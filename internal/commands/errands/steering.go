package errands

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Phrases are the beginnings of common errands, for steering recognition.
func Phrases() []string {
	return []string{
		"set a timer for", "cancel the timer", "pause the timer", "resume the timer", "how long is left on the timer",
		"set an alarm for", "wake me up at", "cancel my alarm", "snooze", "remind me to", "remind me in", "what are my reminders",
		"to the shopping list", "what's on the shopping list", "remember that", "forget that", "announce that",
		"what's on my calendar", "what do my documents say about",
	}
}

// Words are the words that errands are made of, sorted, and spelt without apostrophes.
func Words() []string {
	sources := slices.Concat(slices.Collect(maps.Values(phrases)), slices.Collect(maps.Keys(unitSeconds)), dayNames, months,
		[]string{"quarter half past noon midnight today tomorrow tonight morning afternoon evening weekdays weekends shopping"})
	for _, r := range rules() {
		sources = append(sources, r.patterns)
	}
	words := slices.DeleteFunc(patternToken().FindAllString(strings.Join(sources, " "), -1), func(token string) bool {
		return !unicode.IsLetter(rune(token[0]))
	})
	slices.Sort(words)
	return slices.Compact(words)
}
