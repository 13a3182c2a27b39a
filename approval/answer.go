package approval

import (
	"slices"
	"strings"
	"unicode"
)

// An Answer is what a reply to a read-back amounts to.
type Answer uint8

// The answers.
const (
	Unclear Answer = iota // also a yes with a question, a condition or a correction
	Yes
	No
)

var answerNames = names{Unclear: "unclear", Yes: "yes", No: "no"}

func (a Answer) String() string { return answerNames.of(uint8(a)) }

// MarshalText writes the answer's name.
func (a Answer) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads an answer's name.
func (a *Answer) UnmarshalText(text []byte) error {
	return answerNames.parse("answer", text, (*uint8)(a))
}

// ClassifyAnswer reads a reply to a yes-or-no question. It is Yes only when it agrees and adds
// nothing but a remark, so a new recipient, number or time is not consent.
func ClassifyAnswer(text string) Answer { return readSpeech(text).classify() }

// ExpectedAnswers lists short yeses and noes for a recogniser to score.
func ExpectedAnswers() []string {
	return []string{
		"yes", "yeah", "yep", "yes please", "okay", "sure", "go ahead", "do it", "confirm",
		"no", "nope", "no thanks", "don't", "stop", "cancel", "never mind",
	}
}

// Speech is a reply as lower-case words, with contractions written out.
type speech struct {
	words    []string
	question bool
}

var withoutApostrophes = strings.NewReplacer("'", "", "’", "", "‘", "", "ʼ", "", "`", "")

func readSpeech(text string) speech {
	s := speech{question: strings.ContainsAny(text, "?？¿؟")}
	between := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	for word := range strings.FieldsFuncSeq(withoutApostrophes.Replace(strings.ToLower(text)), between) {
		if full, ok := contractions[word]; ok {
			s.words = append(s.words, full...)
		} else {
			s.words = append(s.words, word)
		}
	}
	return s
}

func (s speech) classify() Answer {
	var all, first, last sense
	for i := 0; i < len(s.words); {
		meaning, length := senseAt(s.words, i)
		if meaning == unknown && inRemark(s.words, i) {
			meaning = needsYes
		}
		if asksAt(s.words, i) {
			s.question = true
		}
		if meaning != neutral {
			if last = meaning; first == neutral {
				first = meaning
			}
		}
		all |= meaning
		i += length
	}
	switch {
	case first == refuses, last == refuses && all&hedges == 0 && !s.question:
		return No
	case all&hedges != 0, first&(affirms|approves) != 0 && (s.question || all&qualifies != 0):
		return Unclear
	case all&refuses != 0, all&negates != 0 && first != affirms:
		return No
	case s.question, all&(negates|qualifies|unknown) != 0:
		return Unclear
	case all&affirms != 0, all&approves != 0 && all&needsYes == 0, slices.Contains(wholeYeses, strings.Join(s.words, " ")):
		return Yes
	}
	return Unclear
}

// senseAt returns the sense of the longest phrase that starts at word i, and its length.
func senseAt(words []string, i int) (sense, int) {
	for _, p := range phrases[words[i]] {
		if end := i + len(p.words); end <= len(words) && slices.Equal(words[i:end], p.words) && (!p.final || onlyThanks(words[end:])) {
			return p.sense, len(p.words)
		}
	}
	if slices.ContainsFunc(longApprovals, func(known string) bool { return oneSlipApart(words[i], known) }) {
		return approves, 1
	}
	return unknown, 1
}

// maxRemark is how many words a remark may run to after its opener.
const maxRemark = 4

// inRemark reports whether word i only comments on what was read back, as in "yes, that sounds dreamy"
// or "yes, the date is correct". A preposition or another yes ends a remark: new details come after those.
func inRemark(words []string, i int) bool {
	if !isPlainWord(words[i]) {
		return false
	}
	if next := i + 2; next < len(words) && (words[i+1] == "is" || words[i+1] == "are") {
		if verdict, _ := senseAt(words, next); verdict == approves {
			return true
		}
	}
	for at := i - 1; at > 0 && i-at <= maxRemark; at-- {
		if remarkOpeners[words[at-1]+"_"+words[at]] {
			return true
		}
		meaning, _ := senseAt(words, at)
		describesNext := words[at-1] == "a" || words[at-1] == "an" || words[at-1] == "the"
		if prepositions[words[at]] || meaning&(affirms|approves) != 0 && !describesNext {
			return false
		}
	}
	return false
}

func isPlainWord(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

func onlyThanks(words []string) bool {
	return len(words) == 0 || words[0] == "thanks" || words[0] == "thank"
}

// asksAt finds a question that has no question mark, by the verb coming before its subject:
// "is that right", but not "that is it" or "do it".
func asksAt(words []string, i int) bool {
	if i+1 >= len(words) || !auxiliaries[words[i]] || !subjects[words[i+1]] {
		return false
	}
	if words[i] == "do" || words[i] == "have" {
		return words[i+1] == "you" || words[i+1] == "i" || words[i+1] == "we"
	}
	return i == 0 || !subjects[words[i-1]]
}

// oneSlipApart reports whether one letter, other than the first, was dropped, added or mistyped.
func oneSlipApart(word, known string) bool {
	if word[0] != known[0] || !isPlainWord(word) {
		return false
	}
	for word != "" && known != "" && word[0] == known[0] {
		word, known = word[1:], known[1:]
	}
	wordRest, knownRest := word[min(1, len(word)):], known[min(1, len(known)):]
	return wordRest == known || word == knownRest || wordRest == knownRest
}

// agreesTo reports whether the speech is a yes that repeats the action, whole or as its verb with
// "it": "yes, close the garage door" or "close it". Repeating only a part would be a correction.
func (s speech) agreesTo(description string) bool {
	action := readSpeech(description).words
	if len(action) == 0 {
		return false
	}
	echoes := [][]string{action}
	for _, pronoun := range []string{"it", "them", "that"} {
		if action[0] == "turn" && len(action) > 1 {
			echoes = append(echoes, []string{"turn", pronoun, action[1]})
		} else {
			echoes = append(echoes, []string{action[0], pronoun})
		}
	}
	for _, echo := range echoes {
		for i := 0; i+len(echo) <= len(s.words); i++ {
			if slices.Equal(s.words[i:i+len(echo)], echo) {
				s.words = slices.Concat(s.words[:i], []string{"do", "it"}, s.words[i+len(echo):])
				return s.classify() == Yes
			}
		}
	}
	return false
}
