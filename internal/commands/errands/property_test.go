package errands

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/testkit/confine"
)

var anyWords = rapid.Custom(func(t *rapid.T) string {
	vocabulary := append(patternWords(), "5", "7:30", "1/2", "0", "31st", "twenty", "p.m.", ",", "?", "é", "’", "½", "-3", "&")
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 0, 8).Draw(t, "words"), " ")
})

func TestAReadingHasActionsOrAQuestion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := home
		for range 3 {
			text := rapid.SampledFrom(append(Phrases(), "")).Draw(t, "start") + " " + rapid.OneOf(anyWords, rapid.String()).Draw(t, "rest")
			reading, ok := Understand(text, c)
			if acts, asks := reading.Actions != nil, reading.Question != ""; acts && asks || ok != (acts || asks) {
				t.Fatalf("%q gave %v and %q", text, ok, show(reading))
			}
			c.Previous = &reading
		}
	})
}

func TestFreeTextIsCopiedAndNeverObeyed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "Ask Zoë " + rapid.SampledFrom([]string{"", "and ", "then "}).Draw(t, "joint") + rapid.SampledFrom(Phrases()).Draw(t, "command") + " X"
		for _, start := range []string{"remind me in 5 minutes to ", "announce that ", "note to self: "} {
			if r, _ := Understand(start+text+".", home); len(r.Actions) != 1 || r.Actions[0].Params["text"] != text {
				t.Fatalf("%q gave %q", start+text, show(r))
			}
		}
	})
}

func TestNegationsAndReportsAreNoErrands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{"don't", "please do not", "never", "I didn't", "he said", "why did you", "can you not"}).Draw(t, "start") +
			" " + rapid.SampledFrom(Phrases()).Draw(t, "command") + " " + rapid.SampledFrom([]string{"", "ten minutes", "7 am", "milk"}).Draw(t, "end")
		if r, ok := Understand(text, home); ok {
			t.Fatalf("%q gave %q", text, show(r))
		}
	})
}

func TestEveryTimeOfDayIsReadBack(t *testing.T) {
	for minute := range 24 * 60 {
		at := time.Time{}.Add(time.Duration(minute) * time.Minute)
		for _, layout := range []string{"3:04 PM", "3.04pm", "3 04 pm", "304 pm"} {
			check(t, fmt.Sprintf("wake me at %s => timer.set_alarm time=%s", at.Format(layout), at.Format("15:04")))
		}
	}
}

func TestLongTextsAreQuick(t *testing.T) {
	confine.Cap{MiB: 512, Seconds: 10}.Run(t, "repeated pieces", func(*testing.T) {
		for _, piece := range []string{"add a to ", "and add x to the list ", "remind me to at 5 and ", "monday ", "cancel timer, ", "we need it and "} {
			for _, start := range []string{"", "add ", "remind me to "} {
				Understand((start + strings.Repeat(piece, longestText))[:longestText], home)
			}
		}
	})
}

// patternWords are the words that errands are made of, sorted, and spelt without apostrophes.
func patternWords() []string {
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
