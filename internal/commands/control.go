package commands

import (
	"regexp"
	"slices"
	"strings"
)

// A ControlKind is something said about the assistant itself, rather than the house.
type ControlKind uint8

// The kinds of control.
const (
	NoControl ControlKind = iota
	Stop
	MicOff
	SecureOff
	Alone
	WhoAmI
)

const (
	microphone = `(?:the |your |my )?(?:mic|mike|microphone)s?`
	secure     = `(?:the )?secure(?: mode)?`
	hush       = `(?:no|wait|sh+|shush|hush|quiet|silence|be quiet|quiet down|shut up|enough|that is enough|that will do|never ?mind|abort|` +
		`(?:stop|cancel|forget|forget about|scratch)(?: it| that| this)?|stop (?:talking|speaking|reading))`
)

func turnedOff(thing string) string {
	return `(?:(?:turn|switch|shut) )?` + thing + ` off|(?:(?:turn|switch|shut) off|disable|deactivate|mute|end|exit|leave|stop|cancel) ` + thing
}

var controls = []struct {
	kind    ControlKind
	pattern *regexp.Regexp
}{
	{MicOff, regexp.MustCompile(`^(?:` + turnedOff(microphone) + `|stop listening(?: to (?:me|us))?|do not listen(?: to (?:me|us))?|mute yourself)$`)},
	{SecureOff, regexp.MustCompile(`^(?:` + turnedOff(secure) + `)$`)},
	{Stop, regexp.MustCompile(`^` + hush + `(?: ` + hush + `)*$`)},
	{Alone, regexp.MustCompile(`^(?:i am (?:all |home |here )?(?:alone|by myself|on my own)|it is (?:only )?me here|(?:there is )?(?:nobody|no 1) else (?:is )?(?:here|around))(?: here| in here| in the room)?$`)},
	{WhoAmI, regexp.MustCompile(`^(?:who am i|(?:do you know|tell me) who (?:i am|this is)|who is (?:this|speaking|talking)|what is my name|do you (?:know my name|recogni[sz]e (?:me|my voice)))$`)},
}

// Control recognises a text that is nothing but a control: "stop", but not "stop the music".
func Control(text string) ControlKind {
	if len(text) > longestText {
		return NoControl
	}
	words := split(text)
	terms := segment(tag(words, english()))
	said := segment(filter(terms, func(t term) bool { return !t.is(courtesy, request) })).text()
	for _, c := range controls {
		if !c.pattern.MatchString(said) {
			continue
		}
		// A bare "no" answers a question. Being alone loosens privacy, so it must be stated outright.
		doubtful := slices.ContainsFunc(terms, func(t term) bool { return t.asked || t.role == request || t.text == "maybe" || t.text == "possibly" })
		if c.kind == Stop && strings.Trim(said, "no ") == "" || c.kind == Alone && doubtful {
			return NoControl
		}
		return c.kind
	}
	return NoControl
}

var (
	// Verbs of doing, beyond those that known commands use.
	doingVerbs = setOf(`buy order purchase reorder pay transfer wire donate book reserve schedule reschedule cancel delete remove erase clear
		call phone dial ring text email message mail reply forward post tweet share publish submit invite notify remind wake snooze
		secure unsecure install uninstall download upload print save store record reset restart reboot brew boil cook bake preheat water feed wash
		charge subscribe unsubscribe renew sell deposit withdraw approve authorize grant block unblock connect let announce broadcast release shuffle`)
	// These act only on some objects: "make coffee", but not "make up a story".
	talkingObjects = setOf(`joke poem story haiku limerick riddle song rhyme sentence example guess suggestion idea summary essay quiz trivia
		fact compliment laugh smile sense point argument case word conversation chat talking going deeper detail know think`)
	messages = setOf("email mail message text note letter file reminder event appointment timer alarm list calendar")
)

// AsksToAct tells whether a text orders or asks for something to be done in the world, be it a
// known command or not. The model's own account of such a turn is never spoken.
func AsksToAct(text string) bool {
	terms := segment(tag(split(text), english()))
	asking := false // in a question, which runs to the next full stop
	for i, t := range terms {
		before := terms.at(i - 1)
		if t.pause {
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
	case before.role == wish && s.has(kind) && (s.has(particle, state, participle, direction) || s[len(s)-1].role == verb):
		return true // "I want the door unlocked"
	case second.role == copula || first.text == "let us" || first.text == "let me know":
		return false
	case head == "write" || head == "create" || head == "draft" || head == "take" && second.value == "a":
		return mentions(messages) || second.text == "down"
	case head == "tell" || head == "ask":
		return first.role == blocker && s.has(preposition, pronoun) && second.is(unknown, article) && !mentions(talkingObjects) // "tell Sam that ..."
	case first.role == verb || nounVerbs[first.text] != "" || doingVerbs[head] || before.value == "mind" && first.role == participle || first.text == "get me":
		idiom := slices.Contains(strings.Fields("go have keep continue next last forward"), head) && !s.has(kind) && !mentions(messages)
		sum := head == "add" && second.role == number && len(filter(s, func(t term) bool { return t.role == number })) > 1
		return !idiom && !sum && (!mentions(talkingObjects) || first.value == "play")
	}
	// "Lights off", "volume up".
	return first.is(kind, property) && len(s) <= 6 && s.has(particle) && !s.has(copula, blocker, participle)
}
