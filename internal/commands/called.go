package commands

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sotto/sotto/internal/prose"
)

var (
	greetings = prose.Set("hey hi hello ok okay oh yo um uh er so well now and please sorry excuse me good morning afternoon evening alright right")
	// After the name, these begin what is said about it: "Jarvis was late", "Jarvis and I".
	aboutAfter = prose.Set(`was were has had does did would will can could should might must may is isn't seems sounds means likes knows says said told
		thinks thought went got came gave took made heard keeps never always also often usually sometimes really still and or that from of`)
	// After a verb that can begin a question, these are its subject: "Jarvis is the door locked".
	subjects = prose.Set("i you we it there they he she this that my our your the any all anyone anybody anything everyone everything someone")
	// Before the name, these make it an object: "ask Jarvis", "I like Jarvis".
	aboutBefore = prose.Set(`ask asked asking tell told telling call called calling named name is was are am be say said saying like love hate use using
		used try tried meet met know mean the a an my our your his her their about with to for from of by at than as and or not want need thanked`)
)

// Called tells whether a text addresses the assistant by name, at its start or end, and returns the
// rest of it as written. Talking about the assistant is not calling it.
func Called(text, name string) (rest string, called bool) {
	words, spelling := split(text), strings.ReplaceAll(sentence(split(name)), " ", "")
	if spelling == "" {
		return text, false
	}
	for start := range min(len(words), 4) {
		if end := nameEnd(words, start, spelling); end > 0 && opensCall(words[end:], start > 0 && isGreeting(words[start-1])) {
			return trimPunctuation(text[words[end-1].end:], strings.TrimLeftFunc), true
		}
		if !greetings[words[start].text] {
			break
		}
	}
	last := len(words)
	if last > 0 && words[last-1].text == "please" {
		last--
	}
	for start := last - 1; start > 0 && start >= last-len(spelling); start-- {
		if nameEnd(words, start, spelling) == last && closesCall(words[:start], words[start].pause) {
			rest = trimPunctuation(text[:words[start].start], strings.TrimRightFunc)
			if words[len(words)-1].asked {
				rest += "?"
			}
			return rest, true
		}
	}
	return text, false
}

func isGreeting(w word) bool { return w.text == "hey" || w.text == "hi" || w.text == "hello" }

// nameEnd returns where the name ends if it begins at start, however it is cut into words, or else 0.
func nameEnd(words []word, start int, spelling string) int {
	for i := start; i < len(words); i++ {
		var fits bool
		if spelling, fits = strings.CutPrefix(spelling, words[i].text); !fits {
			return 0
		} else if spelling == "" {
			return i + 1
		}
	}
	return 0
}

// opensCall judges the words after a leading name.
func opensCall(after []word, greeted bool) bool {
	if len(after) == 0 || greeted || Control(sentence(after)) != NoControl {
		return true
	}
	first := after[0].text
	switch {
	case slices.Contains(strings.Fields("is was were has had does did would will can could should may"), first):
		return asksAfterVerb(after)
	case after[0].pause:
		return true
	case first == "just" && len(after) > 1:
		return opensCall(after[1:], false)
	case aboutAfter[first]:
		return false
	}
	// "Jarvis turned it off" and "Jarvis opens doors" report; "Jarvis lights off" and "Jarvis red lights" do not.
	t := tag(after[:1], english())[0]
	reports := t.is(participle, state) || t.role == blocker && t.plural || t.role == kind && t.plural && segment(tag(after[1:], english())).at(0).role == article
	return !reports && (t.role != unknown || !t.plural && (!strings.HasSuffix(first, "ed") || strings.HasSuffix(first, "eed")))
}

// asksAfterVerb tells "is the door locked" from "is a nice name" and "is the best".
func asksAfterVerb(words []word) bool {
	if len(words) < 2 {
		return false
	}
	second := words[1].text
	switch {
	case words[0].pause && second != "a" && second != "an", words[len(words)-1].asked && subjects[second]:
		return true
	case !subjects[second]:
		terms := segment(tag(words[1:], english()))
		return words[0].text == "is" && len(terms) > 1 && terms.has(kind) && terms[len(terms)-1].is(state, particle) && !terms.has(participle, blocker)
	case !slices.Contains(strings.Fields("the my our your all"), second):
		return true
	}
	terms := segment(tag(words[2:], english()))
	return len(terms) > 1 && terms[1:].has(state, particle, verb, direction, scope) && !terms.has(asking, participle) && words[0].text != "has"
}

// closesCall judges the words before a final name. Without a comma, they must be an order or a question.
func closesCall(before []word, pause bool) bool {
	last := before[len(before)-1].text
	said := sentence(before)
	if pause {
		return !slices.Contains(strings.Fields("called named name say said ask tell told"), last) && !strings.HasSuffix(said, "name is")
	}
	if aboutBefore[last] {
		return false
	}
	s := segment(tag(before, english()))
	body := s.body()
	return len(body) == 0 || Control(said) != NoControl ||
		len(body) > 1 && !body[len(body)-1].is(verb, participle) && body.has(kind, property, place, pronoun, blocker, unknown) &&
			(s.isQuestion() && !body.has(subject) && (len(before) > 3 || body.has(kind)) || body.has(kind, property) && body[0].is(verb, kind, property))
}

func trimPunctuation(text string, trim func(string, func(rune) bool) string) string {
	return strings.TrimSpace(trim(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",.;:!?…—–-", r) }))
}
