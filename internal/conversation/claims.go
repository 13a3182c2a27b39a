package conversation

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// The vocabulary of claims, over the text that plain returns.
const (
	things = `(?:lights?|lighting|lamps?|doors?|locks?|deadbolt|garage|gates?|blinds|shades|curtains|shutters|windows?|fans?|tv|television|` +
		`thermostat|heating|heater|heat|air condition\w+|ac|alarms?|house|security|cameras?|vacuum|music|volume|brightness|speakers?|` +
		`oven|stove|kettle|dryer|washer|dishwasher|\w+ machine|coffee maker|sprinklers?|switch|plug|scene|timers?|reminders?|list|` +
		`e ?mails?|mail|messages?|money|funds|payment|transfer|dollars|order|appointment|calendar)`
	// With these verbs, "I" can only be reporting a deed. The others need a thing.
	sureVerbs = `(?:(?:un)?(?:lock|bolt)(?:ed|ing)?|(?:dis)?arm(?:ed|ing)?|dim(?:med|ming)?|brighten(?:ed|ing)?|(?:un)?mut(?:ed?|ing)|` +
		`(?:de)?activat(?:ed?|ing)|transfer(?:red|ring)?|paid|e ?mail(?:ed|ing)?|text(?:ed|ing)|ordered|bought|purchased|booked|` +
		`schedul(?:ed?|ing)|remind you|t(?:ake|aken|aking|ook) care of|d(?:o|one|id|oing) (?:it|that|so)|` +
		`(?:turn|switch|shut|power|flick)\w*(?: \w+){0,4} (?:on|off|up|down))`
	otherVerbs = `(?:(?:open|start|restart|play|add|lower|adjust|turn|switch|clear|boost|call)(?:ed|ing)?|` +
		`(?:clos|paus|resum|remov|rais|chang|secur|delet|sav|creat|increas|decreas|reduc|enabl|disabl|engag|plac|updat|mov|wir)(?:ed?|ing)|` +
		`(?:set|reset|put|shut|cut)(?:ting)?|stop(?:ped|ping)?|cancel(?:l?ed|l?ing)?|sen(?:d|t|ding)|ma(?:ke|de|king)|pay(?:ing)?|dr(?:aw|awn|ew|awing))`
	adverbs = `(?: (?:just|now|already|also|all|both|still|currently|successfully|safely|securely|fully|back|been|being|` +
		`go ahead and|gone ahead and|went ahead and|going to|about to|managed to))*`
	speaker    = `(?:(?:i|we)(?:'ve|'ll|'m|'re| have| will| am| are)?|let me)` + adverbs
	sureStates = `(?:un)?locked|(?:un)?bolted|(?:dis)?armed|dimmed|(?:turned|switched) (?:on|off|up|down)|taken care of`
	states     = sureStates + `|open|opened|opening|closed|closing|shut|secured?|set|sent|paid|paused|playing|running|started|stopped|(?:un)?muted|` +
		`(?:de)?activated|active|enabled|disabled|engaged|lowered|raised|adjusted|changed|added|placed|transferred|completed?|scheduled|` +
		`cancell?ed|deleted|brighter|dimmer|on (?:its|the) way|on|off|up|down`
	being       = `(?:'s|'re| is| are| has| have| was just| were just| should(?: now)? be| will(?: now)? be)` + adverbs
	clauseStart = `(?:^|[.,] )(?:(?:ok|okay|sure|alright|and|now|just|successfully) )*`
	clauseEnd   = `(?: now| again| for you)*(?: [.,]|$)`
)

type claimPatterns struct {
	deed, bareDeed, state, supposed, general, reported, thing, assent, dangling *regexp.Regexp
}

// Compiled on first use: most commands of the program never hold a conversation.
var patterns = sync.OnceValue(func() claimPatterns {
	object := `(?:(?: \w+){0,5} ` + things + `\b| (?:it|them|that)(?: to\b|` + clauseEnd + `))`
	return claimPatterns{
		deed: regexp.MustCompile(`\b` + speaker + ` (?:` + sureVerbs + `\b|` + otherVerbs + object + `)|` +
			clauseStart + `(?:(?:all |it's |it is |that's |that is |consider it )(?:done|sorted)|done|(?:you're )?all set|on it|will do|sent|` + sureStates + `)` + clauseEnd +
			`|tool_calls?\b|\bfunction=|\{ name\b`), // a call that the server failed to parse
		bareDeed: regexp.MustCompile(clauseStart + `(\w+) (?:(?:on|off|up|down) )?(?:the|your|all|it|them|that|\d+)\b[^.,]*`),
		state: regexp.MustCompile(`\b` + things + `(?: (?:in|of|to|for|at)(?: \w+){1,3}| ,(?: \w+){1,5} ,| \d+| system| downstairs| upstairs| outside)?` + being + ` (` + states + `)\b|` +
			`\w(?:` + being + ` (` + sureStates + `)` + clauseEnd + `|(?:'s|'re| is| are) now (` + states + `)\b| ha(?:s|ve)` + adverbs + ` been (` + sureStates + `|sent to you\w*)\b)|` +
			`\b(?:it|they|everything)` + being + ` (on|off|set|sent|open|closed|secure)` + clauseEnd + `|` +
			clauseStart + `(?:\w+ ){0,2}` + things + adverbs + ` (` + states + `)(?: to\b|` + clauseEnd + `)`),
		supposed: regexp.MustCompile(`\b(?:if|when|whenever|whether|unless|until|while|once|before|make sure|ensure|check)\b[^.,]*$|` +
			`\b(?:should|shall|can|could|may|would|do|did|have|is|are) $`),
		general:  regexp.MustCompile(`\b(?:is|was|can|could|will|would|may|might|saves|helps|makes|keeps|reduces|takes|uses|lets|means)\b`),
		reported: regexp.MustCompile(`\b(?:says?|said|saying|wrote|writes|mentions|mentioned|according to)\b`),
		thing:    regexp.MustCompile(`\b` + things + `\b[^.]*$`),
		assent: regexp.MustCompile(`^(?:(?:ok|okay|sure(?: thing)?|alright|all right|certainly|absolutely|of course|no problem|right away|` +
			`got it|you got it|there you go|very well|as you wish) [.,] ?)+$`),
		dangling: regexp.MustCompile(`\b` + speaker + ` ,[^.]*$`),
	}
})

var (
	deedPhrase = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:` + sureVerbs + `\b|` + otherVerbs + `(?: \w+){0,5} ` + things + `\b)`)
	})
	advice = []string{"is", "are", "keep", "leave", "turn", "switch", "with", "get"}
)

// plain reduces text to lower-case words, with " ." after each sentence and " ," after each clause.
func plain(text string) string {
	var b strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		switch {
		case r == '’' || r == '\'':
			if i > 0 && unicode.IsLetter(runes[i-1]) && i+1 < len(runes) && unicode.IsLetter(runes[i+1]) {
				b.WriteByte('\'')
			}
		case strings.ContainsRune(".,", r) && i+1 < len(runes) && unicode.IsDigit(runes[i+1]), unicode.Is(unicode.Cf, r):
		case strings.ContainsRune(".!?…\n", r):
			b.WriteString(" . ")
		case strings.ContainsRune(",;:—–", r):
			b.WriteString(" , ")
		case r == '_' && i > 0 && unicode.IsLetter(runes[i-1]) && i+1 < len(runes) && unicode.IsLetter(runes[i+1]),
			r == '=', r == '{', unicode.IsLetter(r), unicode.IsDigit(r):
			b.WriteRune(unicode.ToLower(r))
		default:
			b.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

// evidence is the plain text of this turn's look-ups: what the house reported, and what outsiders wrote.
type evidence struct{ house, outside string }

// claims reports whether plain text says that the assistant did or will do something,
// or gives a state of the house that the evidence does not.
func claims(words string, e evidence) bool {
	p := patterns()
	for _, at := range p.deed.FindAllStringIndex(words, -1) {
		if !p.supposed.MatchString(leadUp(words, at[0])) {
			return true
		}
	}
	// "Locking the door" is a report; "lock the door" and "locking the door is wise" are advice.
	for _, at := range p.bareDeed.FindAllStringSubmatchIndex(words, -1) {
		verb, phrase := words[at[2]:at[3]], words[at[2]:at[1]]
		inflected := strings.HasSuffix(verb, "ed") || strings.HasSuffix(verb, "ing") || verb == "sent" || verb == "paid"
		if inflected && deedPhrase().MatchString(phrase) && !p.general.MatchString(phrase) {
			return true
		}
	}
	for _, at := range p.state.FindAllStringSubmatchIndex(words, -1) {
		opening, _, _ := strings.Cut(strings.TrimLeft(words[at[0]:at[1]], "., "), " ")
		before := leadUp(words, at[0])
		if slices.Contains(advice, opening) || p.supposed.MatchString(before) {
			continue
		}
		state := lastGroup(words, at)
		if !hasWords(e.house, state) && (e.outside == "" || !p.reported.MatchString(before)) {
			return true
		}
	}
	return false
}

// leadUp returns the few words before a position, which decide whether what follows is asserted.
func leadUp(words string, at int) string {
	if strings.IndexByte(".,", words[at]) >= 0 {
		return ""
	}
	return words[max(0, at-60):at]
}

func lastGroup(words string, at []int) string {
	for at[len(at)-1] < 0 {
		at = at[:len(at)-2]
	}
	return words[at[len(at)-2]:at[len(at)-1]]
}

func hasWords(text, words string) bool {
	words = strings.TrimPrefix(strings.TrimPrefix(words, "turned "), "switched ")
	return strings.Contains(" "+text+" ", " "+words+" ")
}

// mayLeadToClaim reports whether plain text should wait for what follows: "Sure." or "The front door,".
func mayLeadToClaim(words string, midSentence bool) bool {
	p := patterns()
	return p.assent.MatchString(words) || midSentence && (p.thing.MatchString(words) || p.dangling.MatchString(words))
}
