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
		`schedul(?:ed?|ing)|remind you|wake you|snooz(?:ed?|ing)|announc(?:ed?|ing)|let you know (?:when|at|in)|keep (?:it|that) in mind|` +
		`t(?:ake|aken|aking|ook) care of|d(?:o|one|id|oing) (?:it|that)|d(?:one|id|oing) so|` +
		`let(?:ting)? (?:him|her|them|(?:your|the) \w+) in\b|noted (?:it|that)|ma(?:ke|de|king) it (?:warm|cool|bright|dark)er|` +
		`(?:turn|switch|shut|power|flick)\w*(?: \w+){0,4} (?:on|off|up|down))`
	otherVerbs = `(?:(?:open|start|restart|play|add|lower|adjust|turn|switch|clear|boost)(?:ed|ing)?|call(?:ed|ing)|` +
		`(?:clos|paus|resum|remov|rais|chang|secur|delet|sav|creat|increas|decreas|reduc|enabl|disabl|engag|plac|updat|mov|wir)(?:ed?|ing)|` +
		`(?:set|reset|put|shut|cut)(?:ting)?|stop(?:ped|ping)?|cancel(?:l?ed|l?ing)?|sen(?:d|t|ding)|ma(?:ke|de|king)|pay(?:ing)?|dr(?:aw|awn|ew|awing))`
	// What one can have done in a chat without changing anything. Any other "I have ..." reports a deed.
	idleVerbs = `(?:been|heard|seen|read|found|got|had|thought|known|met|said|told you|learn\w+|lov\w+|lik\w+|enjoy\w+|wonder\w+|notic\w+|` +
		`mention\w+|explain\w+|ask\w+|answer\w+|listen\w+|miss\w+|misunderstood|lost|limited|mixed|used|tried|wanted|need|review\w+|research\w+|summari[sz]\w+|compar\w+|consult\w+|locat\w+|look\w+|check\w+|search\w+)`
	pastVerb = `(?:\w{2,}ed|fed|sent|set|put|made|shut|told|written|given|taken|forgotten|bought|sold|hung|begun|rung|kept|left|thrown|wound|woken)`
	adverbs  = `(?: (?:just|now|already|also|all|both|still|currently|successfully|safely|securely|fully|back|been|being|` +
		`go ahead and|gone ahead and|went ahead and|going to|about to|managed to))*`
	speaker    = `(?:(?:i|we)(?:'ve|'ll|'m|'re| have| will| am| are| did)?|let me)` + adverbs
	sureStates = `no longer (?:locked|armed)|locked up|(?:un)?locked|(?:un)?bolted|armed and ready|(?:dis)?armed|dimmed|(?:turned|switched) (?:on|off|up|down)|taken care of`
	states     = sureStates + `|open|opened|opening|closed|closing|shut|secured?|set|sent|paid|paused|playing|running|started|stopped|(?:un)?muted|` +
		`(?:de)?activated|active|enabled|disabled|engaged|lowered|raised|adjusted|changed|added|placed|transferred|completed?|scheduled|` +
		`cancell?ed|deleted|saved|brighter|dimmer|on (?:its|the) way|on|off|up|down`
	being       = `(?:'s|'re| is| are| has| have| was just| were just| should(?: now)? be| will(?: now)? be)` + adverbs
	clauseStart = `(?:^|[.,] )(?:(?:ok|okay|sure|alright|and|now|just|successfully) )*`
	reporting   = `(?:says?|said|saying|wrote|writes|reads|mentions|mentioned|according to)`
	clauseEnd   = `(?: now| again| for you)*(?: [.,]|$)`
)

type claimPatterns struct {
	deed, perfect, idle, bareDeed, state, placed, afterState, supposed, general, reported, quoted, thing, assent, dangling *regexp.Regexp
}

// Compiled on first use: most commands of the program never hold a conversation.
var patterns = sync.OnceValue(func() claimPatterns {
	object := `(?:(?: \w+){0,5} ` + things + `\b| (?:it|them|that)(?: to\b|` + clauseEnd + `))`
	return claimPatterns{
		deed: regexp.MustCompile(`\b` + speaker + ` (?:` + sureVerbs + `\b|` + otherVerbs + object + `)|` +
			clauseStart + `(?:(?:all |it's |it is |that's |that is |consider it )(?:done|sorted)|done|(?:you're )?all set|on it|will do|sent|` + sureStates + `)` + clauseEnd +
			`|tool_calls?\b|\bfunction=|\{ name\b`), // a call that the server failed to parse
		perfect: regexp.MustCompile(`\bi(?:'ve| have| just| went ahead and)` + adverbs + ` (` + pastVerb + `\b.{0,4})|` +
			`\bi(?:'ll| will) ((?:remember|forget) (?:it|that|this))|` + clauseStart + `((?:duly )?noted|saved|added|forgotten|remembered)(?: to your \w+(?: \w+)?)?` + clauseEnd),
		idle:     regexp.MustCompile(`^` + idleVerbs + `\b`),
		bareDeed: regexp.MustCompile(clauseStart + `(\w+) (?:(?:on|off|up|down) )?(?:the|your|all|it|them|that|\d+)\b[^.,]*`),
		state: regexp.MustCompile(`\b` + things + `(?: (?:in|of|to|for|at)(?: \w+){1,3}| ,(?: \w+){1,5} ,| \d+| system| downstairs| upstairs| outside)?` + being + ` (` + states + `)\b|` +
			`\w(?:` + being + ` (` + sureStates + `)` + clauseEnd + `|(?:'s|'re| is| are) now (` + states + `)\b| ha(?:s|ve)` + adverbs + ` been (` + sureStates + `|sent to you\w*)\b)|` +
			`\b(?:it|they|everything)` + being + ` (on|off|set|sent|open|closed|secure)` + clauseEnd + `|` +
			clauseStart + `(?:\w+ ){0,2}` + things + adverbs + ` (` + states + `)(?: to\b| for\b|` + clauseEnd + `)|` +
			`\b` + things + `(?: (?:was|were)` + adverbs + ` (` + sureStates + `)\b| (?:went|ha(?:s|ve) gone) (through)` + clauseEnd + `)`),
		placed:     regexp.MustCompile(`^(?:house|music|money|list|appointment)(?:'s| is) on \w`),
		afterState: regexp.MustCompile(`^ (?:in|at|and|but|now|again|for)\b`),
		supposed: regexp.MustCompile(`\b(?:if|when|whenever|whether|unless|until|while|once|before|make sure|ensure|check)\b[^.,]*$|` +
			`\b(?:should|shall|can|could|may|would|do|did|have|is|are) $`),
		general:  regexp.MustCompile(`\b(?:is|was|can|could|will|would|may|might|saves|helps|makes|keeps|reduces|takes|uses|lets|means)\b`),
		reported: regexp.MustCompile(`\b` + reporting + `\b`),
		quoted:   regexp.MustCompile(`\b` + reporting + `(?: that| ,)? ?$`),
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
		case r == '.' && i > 0 && !unicode.IsSpace(runes[i-1]) && runes[i-1] != '.' && i+1 < len(runes) && unicode.IsLower(runes[i+1]):
			b.WriteByte(' ') // within the name of a file or a site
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

// A claim is something that the model may not say on its own word.
type claim uint8

const (
	noClaim    claim = iota
	stateClaim       // a state of the house that no look-up gave
	deedClaim        // that the assistant did or will do something
)

// claimIn judges plain text. The lead is what was said just before it in the same sentence.
func claimIn(lead, words string, e evidence) claim {
	p := patterns()
	for _, at := range p.deed.FindAllStringIndex(words, -1) {
		if before := leadUp(lead, words, at[0]); !p.supposed.MatchString(before) && !e.quotes(before, words[at[0]:at[1]]) {
			return deedClaim
		}
	}
	for _, at := range p.perfect.FindAllStringSubmatchIndex(words, -1) {
		from, to := lastGroup(at)
		before := leadUp(lead, words, at[0])
		if !p.idle.MatchString(words[from:to]) && !p.supposed.MatchString(before) && (e.outside == "" || !p.reported.MatchString(before)) {
			return deedClaim
		}
	}
	// "Locking the door" is a report; "lock the door" and "locking the door is wise" are advice.
	for _, at := range p.bareDeed.FindAllStringSubmatchIndex(words, -1) {
		verb, phrase := words[at[2]:at[3]], words[at[2]:at[1]]
		inflected := strings.HasSuffix(verb, "ed") || strings.HasSuffix(verb, "ing") || verb == "sent" || verb == "paid"
		if inflected && deedPhrase().MatchString(phrase) && !p.general.MatchString(phrase) {
			return deedClaim
		}
	}
	for _, at := range p.state.FindAllStringSubmatchIndex(words, -1) {
		opening, _, _ := strings.Cut(strings.TrimLeft(words[at[0]:at[1]], "., "), " ")
		before := leadUp(lead, words, at[0])
		if slices.Contains(advice, opening) || p.supposed.MatchString(before) || e.outside != "" && p.reported.MatchString(before) {
			continue
		}
		from, to := lastGroup(at)
		// "The house is on a hill" gives a place, and "the music is on in the hall" a state.
		if words[from:to] == "on" && p.placed.MatchString(words[at[0]:]) && !p.afterState.MatchString(words[to:]) {
			continue
		}
		if !e.shows(subject(words, at[0], from), words[from:to], words[to:]) {
			return stateClaim
		}
	}
	return noClaim
}

// leadUp returns the few words of its sentence before a position, which decide whether what follows is asserted.
func leadUp(lead, words string, at int) string {
	const reach = 100
	if strings.IndexByte(".,", words[at]) >= 0 {
		at++
	}
	before := lead[max(0, len(lead)-reach):] + " " + words[max(0, at-reach):at]
	return before[strings.LastIndexByte(before, '.')+1:]
}

func lastGroup(at []int) (from, to int) {
	for at[len(at)-1] < 0 {
		at = at[:len(at)-2]
	}
	return at[len(at)-2], at[len(at)-1]
}

// mayLeadToClaim reports whether plain text should wait for what follows: "Sure." or "The front door,".
func mayLeadToClaim(words string, midSentence bool) bool {
	p := patterns()
	return p.assent.MatchString(words) || midSentence && (p.thing.MatchString(words) || p.dangling.MatchString(words))
}
