package commands

import "regexp"

const (
	theLights = `(?:(?:all )?(?:the|my|this|these|our) )?(?:\pL+ ){0,2}(?:lights?|lighting|lamps?|brightness|room)(?: colou?rs?)?(?: in (?:here|(?:the|my|this) \pL+(?: room)?))?`
	// A grievance says what is wrong, and leaves the order after it as it is.
	grievance = `(?:(?:it|` + theLights + `) (?:is|are|seems?|looks?|feels?) (?:(?:way |much |far |a bit |a little )?(?:too|very|so|really) \pL+|not \pL+ enough|hurting my \pL+|boring)` +
		`(?: in here| here| for me)?|i (?:do not like|hate|am (?:tired|sick|bored) of) (?:this|these|the) (?:\pL+ )?(?:colou?rs?|lights?|lighting)|i have a headache)`
	// A situation is why the order is given, said before it with no pause.
	situation = `(?:(?:it is )?(?:` + occasion + `|(?:night|morning|evening|day)(?: ?time)?|late|time (?:to|for) \pL+)|goodbye|bye|yes|listen|hi there|` +
		`(?:i am|we are) (?:going (?:out|to (?:bed|sleep))|leaving|(?:reading|watching|studying|working)(?: a \pL+| tv)?)|i (?:want to|need to|can not) (?:sleep|read|see|relax)(?: this| anything)?)(?: now)?`
	order    = `((?:please|can you|could you|turn|switch|dim|brighten|make|change|set|lower|raise|increase|decrease|reduce|put|lights? (?:on|off|out))\b)`
	occasion = `(?:(?:a|an|the|my|our|some) )?(?:(?:romantic|relaxing|cozy|quiet) (?:\pL+)|(?:movie|film|dinner|party|nap|sleep|bed|reading|study|story)(?: ?time| night)?)`
)

// roundabouts are indirect ways of asking for something, each with a direct one.
var roundabouts = []struct {
	pattern *regexp.Regexp
	direct  string
}{
	{regexp.MustCompile(`^` + grievance + ` (?:so |and )?(.+) (?:it|them)\b`), "$1 the lights"},
	{regexp.MustCompile(`^` + grievance + ` (?:so |and )?(.)`), "$1"},
	{regexp.MustCompile(`^` + situation + ` (?:so )?` + order), "$1"},
	{regexp.MustCompile(`^(?:you (?:should|must|may|need to|have to)|may you|please do) ` + order), "please $1"},
	{regexp.MustCompile(`^(?:please )?(?:have|get) (` + theLights + ` \pL+ed\b)`), "i want $1"},
	{regexp.MustCompile(`^(` + theLights + `) to be `), "i want $1 "},
	{regexp.MustCompile(`^(?:the|this|my) ((?:\pL+ )?\pL+) needs ((?:more |less |some )?light)$`), "i want $2 in the $1"},
	{regexp.MustCompile(`\bfill (` + theLights + `) with `), "make $1 "},
	{regexp.MustCompile(`\b(lights?) of( please)?$`), "$1 off"},
	{regexp.MustCompile(`\bshade of (` + theLights + `)`), "colour of $1"},
	{regexp.MustCompile(`^i would (?:like|love|appreciate) it if you (\pL+ed) `), "would you mind $1 "},
	{regexp.MustCompile(`^(?:why do not (?:you|we)|would you care to|are you able to|i (?:would (?:like|love|appreciate) it|was wondering|wonder) if you(?: could| would| can)?|i wish you would) `), "please "},
	{regexp.MustCompile(`^(?:how|what) about (\pL+ing) `), "would you mind $1 "},
	{regexp.MustCompile(`^(?:i (?:prefer|feel like|fancy|am in the mood for)|let us (?:get|see|try|go with)|(?:it is )?time for|see that) `), "i want "},
	{regexp.MustCompile(`^i wish (` + theLights + `) (?:was|were|would be|could be) `), "i want $1 "},
	{regexp.MustCompile(`^(` + theLights + `) (?:should|must|has to|have to|ought to|needs? to) be (?:in |more )?(\pL{4,}|dim|red|low)`), "i want $1 $2"},
	{regexp.MustCompile(`^(?:please )?(?:no more lights?|no lights? please|enough with the lights?)\b`), "lights off"},
	{regexp.MustCompile(`\b(?:shed|shine|throw) (some|more|a little) light( in| please|$)`), "turn on $1 light$2"},
	{regexp.MustCompile(`^(please |can you |could you )?display (\pL+ lights?)$`), "${1}make $2"},
	{regexp.MustCompile(`\b(?:ease up on|go easy on|ease off|mute|quiet|mellow|subdue) (the lights?|the lighting)\b`), "dim $1"},
	{regexp.MustCompile(`^not (so|as) bright\b`), "make it less bright"},
	{regexp.MustCompile(` (?:that|which) (?:are|is) (?:currently |still )?on\b`), ""},
	{regexp.MustCompile(` (?:so|so that|because) (?:i|we) (?:can|could|want to|need to) (?:not )?\pL+(?: (?:a|the|my|some|to) \pL+| better| well| tv| clearly| properly)?$`), ""},
	{regexp.MustCompile(` (?:for|it is(?: time for)?) ` + occasion + `$`), ""},
	{regexp.MustCompile(` (?:i am|we are) (?:leaving|going out|done|finished|(?:reading|watching|studying|working|trying to \pL+)(?: a \pL+| tv)?)$`), ""},
	{regexp.MustCompile(` or 2$`), ""},
}

// direct rewrites what is asked in a roundabout way: "why don't you dim the lights so I can sleep".
func direct(words []word) ([]word, bool) {
	said := sentence(words)
	text := said
	for _, r := range roundabouts {
		text = r.pattern.ReplaceAllString(text, r.direct)
	}
	if len(words) > 0 && words[len(words)-1].asked {
		if words[0].text == "have" {
			return nil, false // "have the lights dimmed?" asks whether they have
		}
		return split(text + "?"), text != said
	}
	return split(text), text != said
}
