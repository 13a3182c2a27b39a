package commands

import (
	"github.com/sotto/sotto/internal/lazy"
)

const (
	colours   = `red|green|blue|white|yellow|orange|purple|pink|violet`
	theLights = `(?:(?:all )?(?:the|my|this|these|our) )?(?:\pL+ ){0,2}(?:lights?|lighting|lamps?|brightness|room)(?: colou?rs?)?(?: in (?:here|(?:the|my|this) \pL+(?: room)?))?`
	// A grievance says what is wrong, and leaves the order after it as it is.
	grievance = `(?:(?:it|` + theLights + `) (?:is|are|seems?|looks?|feels?) (?:(?:way |much |far |a bit |a little )?(?:too|very|so|really) \pL+|not \pL+ enough|hurting my \pL+|boring)` +
		`(?: in here| here| for me)?|i (?:do not like|hate|am (?:tired|sick|bored) of) (?:this|these|the) (?:\pL+ )?(?:colou?rs?|lights?|lighting)|i have a headache)`
	// A situation is why the order is given, said before it with no pause.
	situation = `(?:(?:it is )?(?:` + occasion + `|(?:night|morning|evening|day)(?: ?time)?|late|time (?:to|for) \pL+)|goodbye|bye|yes|yeah|listen|hi there|period|pda|robot|bot|machine|house|home|echo|` +
		`(?:i am|we are) (?:going (?:out|to (?:bed|sleep))|leaving|(?:reading|watching|studying|working)(?: a \pL+| tv)?)|i (?:want to|need to|can not) (?:sleep|read|see|relax)(?: this| anything)?)(?: now)?`
	order    = `((?:please|can you|could you|turn|switch|dim|brighten|make|change|set|lower|raise|increase|decrease|reduce|put|lights? (?:on|off|out))\b)`
	occasion = `(?:(?:a|an|the|my|our|some) )?(?:(?:romantic|relaxing|cozy|quiet) (?:\pL+)|(?:movie|film|dinner|party|nap|sleep|bed|reading|study|story)(?: ?time| night)?)`
)

var mentionsLight = lazy.Regexp(`light|lamp|bulb|black|hue|bright|dim|dark|colo|room|` + colours)

// roundabouts are indirect ways of asking for something, each with a direct one.
var roundabouts = []struct {
	pattern pattern
	direct  string
}{
	{lazy.Regexp(`^` + grievance + ` (?:so |and )?(.+) (?:it|them)\b`), "$1 the lights"},
	{lazy.Regexp(`^` + grievance + ` (?:so |and )?(.)`), "$1"},
	{lazy.Regexp(`^i think (` + theLights + ` (?:should|needs? to) be )`), "$1"},
	{lazy.Regexp(`^` + situation + ` (?:so )?` + order), "$1"},
	{lazy.Regexp(`^(?:you (?:should|must|may|need to|have to)|may you|please do|do|help) ` + order), "please $1"},
	{lazy.Regexp(`^(?:please )?(?:have|get) (` + theLights + ` \pL+ed\b)`), "i want $1"},
	{lazy.Regexp(`^(` + theLights + `) to be `), "i want $1 "},
	{lazy.Regexp(`^(?:the|this|my) ((?:\pL+ )?\pL+) needs ((?:more |less |some )?light)$`), "i want $2 in the $1"},
	{lazy.Regexp(`\bfill (` + theLights + `) with `), "make $1 "},
	{lazy.Regexp(`\b(lights?) of( please)?$`), "$1 off"},
	{lazy.Regexp(`\bshade of (` + theLights + `)`), "colour of $1"},
	{lazy.Regexp(`^i would (?:like|love|appreciate) it if you (\pL+ed) `), "would you mind $1 "},
	{lazy.Regexp(`^(?:why do not (?:you|we)|would you care to|are you able to|i (?:would (?:like|love|appreciate) it|was wondering|wonder) if you(?: could| would| can)?|i wish you would) `), "please "},
	{lazy.Regexp(`^(?:how|what) about (\pL+ing) `), "would you mind $1 "},
	{lazy.Regexp(`^(?:i (?:prefer|feel like|fancy|am in the mood for)|let us (?:get|see|try|go with)|(?:it is )?time for|see that) `), "i want "},
	{lazy.Regexp(`^i wish (` + theLights + `) (?:was|were|would be|could be) `), "i want $1 "},
	{lazy.Regexp(`^(` + theLights + `) (?:should|must|has to|have to|ought to|needs? to) be (?:in |more )?(\pL{4,}|dim|red|low)`), "i want $1 $2"},
	{lazy.Regexp(`^(?:the )?colou?r (?:should|must|has to|needs to) be `), "make the colour "},
	{lazy.Regexp(`^(?:please )?(` + theLights + `) (?:(?:should|must|needs? to|have to|has to) go|(?:should|must) be (?:turned|switched)) `), "turn $1 "},
	{lazy.Regexp(`^(?:can|could) (` + theLights + `) (?:go|get) ((?:a |any |some )?(?:bit |little )*(?:\pL+er|up|down|off))\b`), "please turn $1 $2"},
	{lazy.Regexp(`^(?:please |can you |could you )?(?:show me|how about|what about|do|can we do) ((?:some|more|less|a little|\pL+er|` + colours + `) (?:\pL+ )?light(?:s|ing)?)$`), "i want $1"},
	{lazy.Regexp(`^(?:please |can you |could you )?(?:see|ensure|see to it) that `), "make sure "},
	{lazy.Regexp(`\b(?:wake up|fire up) (` + theLights + `)`), "turn on $1"},
	{lazy.Regexp(`\b(?:slow down|calm down|ease down) (` + theLights + `)`), "dim $1"},
	{lazy.Regexp(`\b(?:crank|blast) (` + theLights + `)$`), "brighten $1"},
	{lazy.Regexp(`\b(?:replace|swap|change) the (?:` + colours + `) (lights?) (?:with|for|to|into) `), "change the $1 to "},
	{lazy.Regexp(`\b(` + colours + `) 1$`), "$1"},
	{lazy.Regexp(` so (?:that )?(?:they are|it is) ((?:not so |not as |less |more |a bit |a little )?(?:` + colours + `|brighter|dimmer|darker|bright))$`), " $1"},
	{lazy.Regexp(`^(?:please )?make (?:it|the room|this room) \pL+ by (?:switch|turn)ing `), "turn "},
	{lazy.Regexp(`\b(lights? (?:on|off|out)) time$`), "$1"},
	{lazy.Regexp(` and (?:relax|chill|unwind)$`), ""},
	{lazy.Regexp(`\b(is|are|its) to (bright|dark|dim|low|high)\b`), "$1 too $2"},
	{lazy.Regexp(`^(?:please )?(?:no more lights?|no lights? please|enough with the lights?)\b`), "lights off"},
	{lazy.Regexp(`\b(?:shed|shine|throw) (some|more|a little) light( in| please|$)`), "turn on $1 light$2"},
	{lazy.Regexp(`^(please |can you |could you )?display (\pL+ lights?)$`), "${1}make $2"},
	{lazy.Regexp(`\b(?:ease up on|go easy on|ease off|mute|quiet|mellow|subdue) (the lights?|the lighting)\b`), "dim $1"},
	{lazy.Regexp(`^not (so|as) bright\b`), "make it less bright"},
	{lazy.Regexp(` (?:that|which) (?:are|is) (?:currently |still )?on\b`), ""},
	{lazy.Regexp(` (?:so|so that|because) (?:i|we) (?:can|could|want to|need to) (?:not )?\pL+(?: (?:a|the|my|some|to) \pL+| better| well| tv| clearly| properly)?$`), ""},
	{lazy.Regexp(` (?:for|it is(?: time for)?) ` + occasion + `$`), ""},
	{lazy.Regexp(` (?:i am|we are) (?:leaving|going out|done|finished|(?:reading|watching|studying|working|trying to \pL+)(?: a \pL+| tv)?)$`), ""},
	{lazy.Regexp(` or 2$| (?:can|could|will|would) you(?: please)? do (?:that|it|this)(?: for me)?$`), ""},
	{lazy.Regexp(`^((?:some|more|less|a (?:little|bit)|\pL+er|` + colours + `) (?:\pL+ ){0,3}(?:lights?|lighting|brightness)(?: in here)?) would (?:help|be (?:\pL+ )?(?:nice|good|great|better|perfect|lovely))$`), "i want $1"},
	{lazy.Regexp(` (?:that|which) (?:is|are) in `), " in "},
	{lazy.Regexp(` (?:when(?:ever)? you (?:can|get a chance)|if (?:they are|it is) (?:still )?(?:on|off)|(?:that|which) (?:are|is) not (?:needed|in use|being used)|for the day)$`), ""},
	{lazy.Regexp(` (?:than|of what|from what) (?:they|it|this|that|now|before|usual)(?: (?:currently|are|is|now|right))*$`), ""},
	{lazy.Regexp(`\bthe room (?:where|that|which|in which) i am(?: in)?\b`), "this room"},
	{lazy.Regexp(`\b(?:nice|good) and `), ""},
	{lazy.Regexp(`\b(bright|low|dim|soft|dark|brighter|dimmer|darker) and (?:\pL+ )?(?:clear|clearer|soft|softer|low|cozy|cosy|warm|nice|shiny|cheerful|romantic|relaxing|mellow)$`), "$1"},
	{lazy.Regexp(` and make (?:it|them|the room) (?:more )?(?:cozy|cosy|romantic|relaxing|nice|comfortable)$| today$| instead of (?:` + colours + `|bright|dim)$`), ""},
	{lazy.Regexp(` while (?:i|we) (?:am |are )?(?:read|watch|work|study|eat|cook|sleep|relax)(?:ing)?(?: \pL+){0,2}$`), ""},
	{lazy.Regexp(`^(?:it would be (?:nice|good|great|better) if|i would (?:like|love|prefer) it if) (` + theLights + `) (?:was|were|could be) `), "i want $1 "},
	{lazy.Regexp(`^i would appreciate (` + theLights + `) (?:being )?`), "i want $1 "},
	{lazy.Regexp(`^(dimming|brightening|lowering|raising|turning|switching|changing) (.+) please$`), "would you mind $1 $2"},
	{lazy.Regexp(`\bhalve (` + theLights + `)|\b(lights?|brightness) at half$`), "set $1$2 to half"},
	{lazy.Regexp(`\bgo back to (\pL+ light(?:s|ing)?)$`), "change to $1"},
	{lazy.Regexp(` for my eyes$`), ""},
	{lazy.Regexp(`^why not ` + order), "please $1"},
	{lazy.Regexp(`^(?:please )?(?:no lights?( in .+?)? please|lights can go off)\b|^(?:please|i want) no lights?$`), "lights off$1"},
	{lazy.Regexp(`^(?:(?:please|make it|make the room|i want|i want it|i need|give me|let there be) )*(?:(?:pitch|total|totally|complete|completely) (?:black|dark|darkness))\b`), "lights off"},
	{lazy.Regexp(`^lights$`), "lights on"},
	{lazy.Regexp(`^double (` + theLights + `)`), "increase $1"},
	{lazy.Regexp(`\b(?:look|appear) (` + colours + `|brighter|darker|dimmer)\b`), "$1"},
	{lazy.Regexp(`^(?:party|disco|mood|romantic|festive|(?:\pL+ ){0,2}mode) light(?:s|ing)?$|^\pL+ light(?:s|ing)? (?:mode|setting)$`), "change the light colour"},
	{lazy.Regexp(`\b(?:change|set|switch|turn|put|adjust) (` + theLights + `) (?:to|into|on|in) (?:the |a |my )?(?:movie|cinema|night|evening|morning|day|dinner|sunset|sunrise|music|sleep) (?:mode|setting|theme|scene|colou?rs?)$`), "change the colour of $1"},
	{lazy.Regexp(`\b(?:change|switch|set|go) (?:to|into) (?:the |a )?(?:night|evening|day|movie) light(?:s|ing)?(?: mode| setting)?$`), "change the light colour"},
	{lazy.Regexp(` to (?:any|some)thing else$| to (?:a|the|any) colou?r (?:of (?:your choice|the \pL+)|you (?:like|want))$| to (?:match|suit|fit) (?:the|my) \pL+$`), " to a different colour"},
}

// direct rewrites what is asked in a roundabout way: "why don't you dim the lights so I can sleep".
func direct(words []word) ([]word, bool) {
	said := sentence(words)
	if !mentionsLight().MatchString(said) {
		return words, false
	}
	text := said
	for _, r := range roundabouts {
		text = r.pattern().ReplaceAllString(text, r.direct)
	}
	switch asked := words[len(words)-1].asked; {
	case text == said, asked && words[0].text == "have": // "have the lights dimmed?" asks whether they have
		return words, false
	case asked:
		text += "?"
	}
	return split(text), true
}
