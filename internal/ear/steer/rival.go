package steer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A Grammar knows the commands that can be given.
type Grammar interface {
	Understands(text string) bool
	Dictates(text string) bool // it holds words of the speaker's choosing, such as a reminder's
	Words() []string           // what a misheard word may have been
}

const (
	longestRivalled = 14  // words
	longestConfused = 6   // letters; a longer word of the house, such as "bathroom", was heard right
	mostEdits       = 200 // tried alone,
	mostPaired      = 30  // and two at a time
	mostRivals      = 40  // they share the decoder's steps, so many cost little more than one

	// How much less likely than a reading that makes no sense a command may be.
	alikeMargin    = 7.5 // when the two sound all but the same,
	orderMargin    = 5.5 // unless the word is the one that gives the order
	calledMargin   = 6.5 // and in between, when a call or a "please" has announced an order
	nearMargin     = 4   // when they are only near
	spellingMargin = 12  // when a long name is only spelt otherwise
	secondMargin   = 2.5 // more for a second word, if neither is only near
)

// An edit puts a word in place of the fields from one up to another.
type edit struct {
	from, to int
	word     string
	errors   int // of sound
	margin   float64
}

// rival looks for a command that differs from what was heard in a word or two of like sound.
// A stray word is too little to go on: "on" sounds like "arm".
func (s *steering) rival(e Expected) bool {
	fields := strings.Fields(s.heard.Text)
	if len(fields) > longestRivalled || reports(Words(s.heard.Text)) {
		return false
	}
	offered := rivals(fields, edits(fields, e.Grammar.Words(), e.Name, s.utterance.Spelt), e.Grammar)
	return s.prefer(slices.DeleteFunc(offered, func(n nominee) bool { return IsStray(n.text, e.Phrases) }))
}

// IsStray reports whether text is a lone word that the grammar only tolerates, as it does "time".
func IsStray(text string, phrases []string) bool {
	words := Words(text)
	return len(words) == 1 && words[0] != "stop" && !slices.Contains(phrases, words[0])
}

// reports tells the marks of a remark that a change of one word would wipe out.
func reports(words []string) bool {
	past := slices.ContainsFunc(words, func(w string) bool { return strings.HasSuffix(w, "ed") && w != "red" })
	for i, word := range words {
		quotes := i > 0 && words[i-1] == "said" && (Directs(word) || word == "turn" || word == "switch" || word == "to")
		if quotes || past && slices.Contains(storyWords, word) {
			return true
		}
	}
	return false
}

var storyWords = strings.Fields("he she we they just already again")

// rivals returns the commands that one or two edits give.
func rivals(fields []string, edits []edit, g Grammar) (offered []nominee) {
	try := func(lastFirst ...edit) {
		text, margin := strings.Join(fields, " "), float64(spellingMargin)
		for _, e := range lastFirst {
			text, margin = replace(strings.Fields(text), e.from, e.to, e.word), min(margin, e.margin)
		}
		if len(lastFirst) > 1 && margin > nearMargin {
			margin = min(margin, alikeMargin) + secondMargin
		}
		if len(offered) < mostRivals && g.Understands(text) {
			offered = append(offered, nominee{text: text, margin: margin})
		}
	}
	for _, e := range edits[:min(mostEdits, len(edits))] {
		try(e)
	}
	edits = edits[:min(mostPaired, len(edits))]
	for _, a := range edits {
		for _, b := range edits {
			if a.to <= b.from {
				try(b, a)
			}
		}
	}
	return offered
}

// edits lists the words that sound like one or two of the fields, closest first.
func edits(fields, vocabulary []string, name string, pieced func(word string) bool) (all []edit) {
	spelt, sounds := make([]string, len(vocabulary)), newLine(vocabulary)
	for i, word := range vocabulary {
		spelt[i] = strings.Join(Words(word), "")
	}
	for from := range fields {
		before := Words(strings.Join(fields[:from], " "))
		opening := !slices.ContainsFunc(before, func(w string) bool { return !slices.Contains(openers, w) && !slices.Contains(Words(name), w) })
		opened := orderMargin
		if from > 0 {
			opened = calledMargin
		}
		for to := from + 1; to <= min(from+2, len(fields)); to++ {
			heard := Words(strings.Join(fields[from:to], " "))
			if len(heard) == 0 || name != "" && contains(heard, Words(name)) {
				continue
			}
			// A word that no command has is likelier to be the wrong one, so it may be further off.
			got, fifths, cost := sound(heard), 3, len(heard)-1
			if !slices.ContainsFunc(heard, func(w string) bool { return !slices.Contains(spelt, w) }) {
				if len(heard[0]) > longestConfused {
					continue
				}
				fifths, cost = 2, cost+1
			}
			subjectLost := from == 0 && len(heard) == 1 && len(fields) > 1 // "(he) turned on the light"
			// The recogniser can only guess how a name is spelt, and marks its guess with a capital or builds it of small pieces.
			guessed := !opening && fifths == 3 && to == from+1 && (unicode.IsUpper([]rune(fields[from])[0]) || pieced(fields[from]))
			for i, word := range spelt {
				if opening && !subjectLost && misheardOrder(heard, word) {
					all = append(all, edit{from, to, vocabulary[i], 0, opened})
				} else if errors := distance(got, sounds[i]); 5*errors <= fifths*max(len(got), len(sounds[i])) && mayBe(heard, word, errors) {
					e := edit{from, to, vocabulary[i], errors + cost, marginFor(word, errors+cost)}
					if guessed && len(sounds[i]) >= shortestInside && 3*errors <= len(got) && !Directs(word) {
						e.errors, e.margin = 0, spellingMargin
					}
					all = append(all, e)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b edit) int { return cmp.Compare(a.errors, b.errors) })
	return all
}

func marginFor(word string, errors int) float64 {
	switch {
	case errors > 0:
		return nearMargin
	case Directs(word), word == "set":
		return orderMargin
	}
	return alikeMargin
}

// slight words fit almost anywhere in a command, so one that stood in for a long word would only hide it.
var slight = strings.Fields("the my to in of it on off up is are")

// openers may stand before the verb of an order.
var openers = strings.Fields("hey hi ok okay please can could would will you")

// misheardOrder reports whether words that begin a sentence are how a verb is often misheard:
// "open the" runs together as "opened the" does, and a weak first syllable is taken for a word.
func misheardOrder(heard []string, verb string) bool {
	if len(heard) == 1 {
		ending, inflected := strings.CutPrefix(heard[0], verb)
		return inflected && len(verb) > 2 && slices.Contains([]string{"ed", "d", verb[len(verb)-1:] + "ed"}, ending)
	}
	prefix, split := strings.CutSuffix(verb, heard[1])
	return split && len(heard) == 2 && slices.Contains(weakPrefixes[prefix], heard[0])
}

var weakPrefixes = map[string][]string{"un": {"and", "an", "in", "on"}, "dis": {"this", "these"}}

// mayBe reports whether word can take the place of others without undoing a refusal, a remark or a direction.
// "Who" may go, since the verb after it still marks a question.
func mayBe(heard []string, word string, errors int) bool {
	if errors > 0 && (slices.Contains(qualifiers, word) || slices.Contains(slight, word) && len(strings.Join(heard, "")) > 3) {
		return false
	}
	swallows := len(heard) > 1 && (slices.Contains(heard, word) || slices.ContainsFunc(heard, isNumber) || strings.HasSuffix(heard[1], "ed"))
	inflects := strings.HasPrefix(heard[0], word) && (strings.HasSuffix(heard[0], "ed") || Directs(word))
	return heard[0] != word && !swallows && !inflects && (keepsMeaning(heard, []string{word}) || slices.Equal(heard, []string{"who"}))
}

// doubt writes "on or off" where the recogniser could hardly tell the two apart, so that neither is done.
func (s *steering) doubt() {
	fields := strings.Fields(s.heard.Text)
	for i, field := range fields {
		word := strings.Join(Words(field), "")
		if !Directs(word) {
			continue
		}
		if _, found := s.score([]string{replace(fields, i, i+1, opposite[word])}, s.heard.Score-doubtMargin-s.slack/2); found {
			s.heard.Text = replace(fields, i, i+1, word+" or "+opposite[word])
			return
		}
	}
}
