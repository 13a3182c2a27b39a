package commands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/prose"
)

var (
	// Verbs of doing, beyond those that known commands use.
	doingVerbs = prose.Set(`buy order purchase reorder pay transfer wire donate book reserve schedule reschedule cancel delete remove erase clear
		call phone dial ring text email message mail reply forward post tweet share publish submit invite notify remind wake snooze
		secure unsecure install uninstall download upload print save store record reset restart reboot brew boil cook bake preheat water feed wash
		charge subscribe unsubscribe renew sell deposit withdraw approve authorize grant block unblock connect let announce broadcast release shuffle`)
	// These act only on some objects: "make coffee", but not "make up a story".
	talkingObjects = prose.Set(`joke poem story haiku limerick riddle song rhyme sentence example guess suggestion idea summary essay quiz trivia
		fact compliment laugh smile sense point argument case word conversation chat talking going deeper detail know think`)
	// Any other unknown verb before "the" or "my" is taken to act.
	talkingVerbs = prose.Set(`explain describe define name list summarize summarise recommend suggest compare contrast read recite show count calculate
		compute solve guess find search google research review repeat rephrase rewrite paraphrase pronounce teach discuss outline rate rank
		answer finish complete correct proofread simplify clarify love hate got`)
	// These ask for an answer, whatever they begin with.
	askingFor = lazy.Regexp(`^(?:(?:remind|tell|show|ask|quiz|test) (?:me|us) (?:again )?(?:what|who|whom|whose|where|when|why|how|which|whether|if|of the|about the)|` +
		`(?:tell|show|ask|quiz|test|teach|walk|talk|fill|catch|bring|update|brief) (?:me|us)|look (?:\S+ ){0,4}up|look (?:for|into|through|at|in|on)|` +
		`(?:search|google|browse|find|locate|fetch|summari[sz]e|sum up|read|recap|figure out|work out|check|run through|go over|go through|pull up|dig up)|` +
		`(?:do|run|make|try) (?:a|an|another|some) (?:\pL+ )?(?:search|research|lookup)|(?:open|visit|go to|get) (?:the|that|this|my) (?:\pL+ )?(?:page|link|site|website|article|document|file|url|news|headlines)|` +
		`get (?:me|us) (?:the|some) (?:\pL+ )?(?:news|headlines|information|details|facts|answer)|` +
		`(?:play|start) (?:(?:a|an|another|some|the) )?(?:\pL+ )?(?:game|quiz|trivia|riddle|20 questions|i spy|chess|hangman|charades|pretend))s?\b`)
	messages = prose.Set("email mail message text note letter file reminder event appointment timer alarm list calendar")
)

// AsksToAct tells whether a text orders or asks for something to be done in the world, be it a
// known command or not. The model's own account of such a turn is never spoken.
func AsksToAct(text string) bool {
	terms := segment(tag(split(text), english()))
	asking := false // in a question, which runs to the next full stop
	for i, t := range terms {
		before := terms.at(i - 1)
		if t.pause || before.role == joiner && (terms.at(i+1).text == "the" || terms.at(i+1).text == "my") {
			asking = false
		}
		if i == 0 || t.pause || before.is(joiner, request, wish, courtesy) {
			asking = asking || terms[i:min(i+1, len(terms))].isQuestion()
			if (!asking || before.role == request) && beginsOrder(terms[i:min(i+20, len(terms))], before) {
				return true
			}
		}
	}
	return false
}

func beginsOrder(s segment, before term) bool {
	first, second := s[0], s.at(1)
	mentions := func(set map[string]bool) bool {
		return slices.ContainsFunc(s[1:min(len(s), 5)], func(t term) bool { return set[stem(t.text)] })
	}
	head, _, _ := strings.Cut(first.text, " ")
	switch {
	case askingFor().MatchString(s.text()) && (head != "check" || !s.has(particle)):
		return false
	case before.role == wish && s.has(kind) && (s.has(particle, state, participle, direction) || s[len(s)-1].role == verb):
		return true // "I want the door unlocked"
	case second.role == copula || first.text == "let us" || head == "let" && second.text == "me" || first.text == "let me know":
		return false
	case head == "write" || head == "create" || head == "draft" || head == "take" && second.value == "a":
		return mentions(messages) || second.text == "down"
	case head == "tell" || head == "ask":
		return first.role == blocker && s.has(preposition, pronoun) && second.is(unknown, article) && !mentions(talkingObjects) // "tell Sam that ..."
	case head == "by" || head == "bye": // "buy", as it sounds
		return slices.Contains(strings.Fields("more some me us another"), second.text)
	case head == "do":
		return second.role == pronoun || second.text == "what" || second.text == "as" || second.text == "the"
	case first.role == unknown && !doingVerbs[head]:
		return second.is(article, pronoun) && !talkingVerbs[head] && !hasSuffix(head, "ed", "ing") && !first.plural &&
			!s.has(copula) && !mentions(talkingObjects)
	case first.role == verb || nounVerbs[first.text] != "" || doingVerbs[head] || before.value == "mind" && first.role == participle || first.text == "get me":
		idiom := slices.Contains(strings.Fields("go have keep continue next last forward"), head) && !s.has(kind) &&
			!mentions(messages) && second.text != "the" && second.text != "my"
		sum := head == "add" && second.role == number && len(filter(s, func(t term) bool { return t.role == number })) > 1
		return !idiom && !sum && (!mentions(talkingObjects) || first.value == "play" || head == "send" || doingVerbs[head])
	}
	// "Lights off", "volume up".
	return first.is(kind, property) && len(s) <= 6 && s.has(particle) && !s.has(copula, blocker, participle)
}
