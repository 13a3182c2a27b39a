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
// nothing but a remark, so "yes, to Pat" and "yes, tomorrow" are not consent. Not knowing the question, it takes
// "yes, play it in the kitchen" and "yes, Pat is fine" to restate it; Guard.Answer checks those against the read-back.
func ClassifyAnswer(text string) Answer {
	answer, _ := readSpeech(text).classify()
	return answer
}

// ExpectedAnswers lists short yeses and noes for a recogniser to score.
func ExpectedAnswers() []string {
	return []string{
		"yes", "yeah", "yep", "yes please", "okay", "sure", "go ahead", "do it", "confirm",
		"no", "nope", "no thanks", "don't", "stop", "cancel", "never mind",
	}
}

// Speech is a reply as lower-case words, with contractions written out.
type speech struct {
	words                []string
	question, contracted bool
}

var withoutApostrophes = strings.NewReplacer("'", "", "’", "", "‘", "", "ʼ", "", "`", "", "´", "")

func readSpeech(text string) speech {
	s := speech{question: strings.ContainsAny(text, "?？¿؟")}
	endsClause := func(r rune) bool { return r == '.' || r == ',' || r == '!' }
	between := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	for clause := range strings.FieldsFuncSeq(withoutApostrophes.Replace(strings.ToLower(text)), endsClause) {
		start := len(s.words)
		for word := range strings.FieldsFuncSeq(clause, between) {
			meant := mend(word)
			s.words, s.contracted = append(s.words, meant...), s.contracted || len(meant) > 1
		}
		for i := range s.words[start:] {
			s.question = s.question || asksAt(s.words[start:], i)
		}
	}
	return s
}

// classify also returns the words that a Yes takes to be restated from the question.
func (s speech) classify() (_ Answer, restated []string) {
	var all, first, last sense
	restating, strayed := false, false
	for i := 0; i < len(s.words); {
		meaning, length := senseAt(s.words, i)
		if word := s.words[i]; meaning == unknown && isPlainWord(word) &&
			(restating || first&assents != 0 && namesObject(s.words, i) || isHarmlessSlip(word)) {
			meaning, restated = neutral, append(restated, word)
		} else if meaning == unknown {
			meaning = senseInPlace(s.words, i)
		}
		if meaning == unknown && !strayed && first&assents != 0 && isStray(s.words, i) {
			meaning, restated, strayed = remarks, append(restated, s.words[i]), true
		}
		restating = restating || first == affirms && slices.ContainsFunc(s.words[i:i+length], isRestatingVerb)
		if meaning != neutral {
			if last = meaning; first == neutral {
				first = meaning
			}
		}
		all |= meaning
		i += length
	}
	return s.verdict(all, first, last), restated
}

func isRestatingVerb(word string) bool { return restatingVerbs[word] }

// isStray reports whether word i is passed over on the way to another agreement: "yes, the venue there is fine".
// One that follows a preposition or takes an object may be a new detail or order.
func isStray(words []string, i int) bool {
	if !isPlainWord(words[i]) || prepositions[words[i-1]] || i+1 == len(words) || articles[words[i+1]] || words[i+1] == "it" {
		return false
	}
	for at := i + 1; at < min(len(words), i+1+maxRemark); at++ {
		if meaning, _ := senseAt(words, at); meaning&assents != 0 {
			return true
		}
	}
	return false
}

// namesObject reports whether word i is the thing ordered, after more than a please: "great, rent the movie".
func namesObject(words []string, i int) bool {
	return i > 2 && articles[words[i-1]] && orderingVerbs[words[i-2]] && (i > 3 || words[0] != "please")
}

// verdict weighs the senses found: all of them, and the first and last that are not neutral.
func (s speech) verdict(all, first, last sense) Answer {
	switch {
	case first == refuses, last == refuses && all&hedges == 0 && !s.question:
		return No
	case all&hedges != 0, first&assents != 0 && (s.question || all&qualifies != 0):
		return Unclear
	case all&refuses != 0, all&negates != 0 && first != affirms:
		return No
	case s.question, all&(negates|qualifies|unknown) != 0:
		return Unclear
	case all&affirms != 0, all&confirms != 0 && all&needsYes == 0, all&approves != 0 && all&(remarks|needsYes) == 0,
		!s.contracted && wholeYeses[strings.Join(s.words, "_")]:
		return Yes
	}
	return Unclear
}

// senseAt returns the sense of the longest phrase that starts at word i, and its length.
func senseAt(words []string, i int) (sense, int) {
	for _, p := range phrases()[words[i]] {
		if end := i + len(p.words); end <= len(words) && slices.Equal(words[i:end], p.words) && (!p.final || onlyThanks(words[end:])) {
			return p.sense, len(p.words)
		}
	}
	return unknown, 1
}

// maxRemark is how many words a remark may run to after its opener.
const maxRemark = 4

// senseInPlace judges an unknown word by where it stands. It is harmless if it only comments on what
// was read back: "the date is correct", "that is the right place", "yes, that sounds dreamy".
// A preposition or another yes ends a remark, since new details come after those.
func senseInPlace(words []string, i int) sense {
	approvesAt := func(at int) bool {
		meaning, _ := senseAt(words, at)
		return meaning&assents != 0
	}
	afterArticle := func(at int) bool { return at > 0 && articles[words[at-1]] }
	isApproved := func(at int) bool { // "... is correct", "... works"
		return at+1 < len(words) && (words[at+1] == "works" || words[at+1] == "work" || words[at+1] == "suits") ||
			at+2 < len(words) && linkingVerbs[words[at+1]] && approvesAt(at+2)
	}
	switch {
	case !isPlainWord(words[i]):
		return unknown
	case afterArticle(i) && (isApproved(i) || i+1 < len(words) && words[i+1] == "and" && isApproved(i+2)),
		afterArticle(i-2) && words[i-1] == "and" && isApproved(i),
		afterArticle(i-1) && approvesAt(i-1) && i > 2 && linkingVerbs[words[i-3]]:
		return neutral
	}
	for at := i - 1; at > 0 && i-at <= maxRemark; at-- {
		if remarkOpeners[words[at-1]+"_"+words[at]] {
			return remarks
		}
		if prepositions[words[at]] || approvesAt(at) && !afterArticle(at) {
			break
		}
	}
	return unknown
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

// agreesTo reports whether the speech is a yes to the described action. It may repeat the action whole,
// or its verb with "it": "yes, close the garage door" or "close it". A part of it would be a correction.
func (s speech) agreesTo(description string) bool {
	action := readSpeech(description).words
	agrees := func(s speech) bool {
		answer, restated := s.classify()
		return answer == Yes && !slices.ContainsFunc(restated, func(word string) bool { return !slices.Contains(action, word) })
	}
	if yes := agrees(s); yes || len(action) == 0 {
		return yes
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
				// The whole command is no answer without a yes beside it: it may be the same recording again.
				if s.words = slices.Delete(slices.Clone(s.words), i, i+len(echo)); len(echo) < len(action) {
					s.words = slices.Insert(s.words, i, "do", "it")
				}
				return agrees(s)
			}
		}
	}
	return false
}
