package errands

// phrases are the parts that patterns share.
var phrases = map[string]string{
	"filler": `please|hey|hi|ok|okay|oh|so|well|um|uh|er|and|also|now|then|just|kindly|quickly|actually`,
	"idlike": `id like|i would like`,
	"whatis": `whats|what is`,
	"want":   `i need|i want|<idlike>|(can|could|may) i (have|get)|give me`,
	"set":    `set up|set|start|create|make|add|put on|put|begin|run|schedule|<want>`,
	"delete": `delete|remove|clear|erase|get rid of|scrap`,
	"cancel": `cancel|<delete>|forget [about]`,
	"tell":   `(tell|show|give|read) [me|us] [out|back]|list|see|hear|review|confirm|check [on]|let me (know|hear|see) [about]|tell me about|go through|remind me of|display|(pull|bring) up`,
	"ask":    `[(tell|show) me|let me know|check|confirm|do you know|know|see]`,
	"query":  `<tell>|what|whats|which|when|whens|how many|(do|did|have) (i|we)|is there|are there|any|anything|know|find out|look at|(i need|i want) to (know|see|hear)`,
	"have":   `(do|did) (i|we) (have|set)|have (i|we) [got|set]|(is|are) there|(i|we) have [got]`,
	"the":    `the|my|our|this|that`,
	"all":    `(all [of]|every|both [of]) +all`,
	"called": `named|called|labelled|labeled|[and] (call|name) it`,

	"timer": `[<all>] [<the>] [current|running|active] [{started_as}] [{area}|{name}] (timer|countdown|timers +plural)
		[<whichtimer> [<whichtimer>]]`,
	"whichtimer": `(in|for) [the] {area}|[[that] i (set|started)] for {started_as}|(<called>|[[that] i (set|started)] for [the|my]) {name}`,
	"thattimer":  `<timer>|(it|that) +it`,
	"newtimer":   `[me|us] [a new|a second|another|a|an|the|my|new]`,
	"timername":  `(<called>|for [the|my]) {name} +named_after`,
	"left":       `left|remaining|to go|remains`,

	"waking":   `(wake up|wakeup|morning) +waking`,
	"newalarm": `[me|us] [(a new|another|a|an|new) +waking|the|my]`,
	"clock":    `alarm clock +waking|alarm|(wake up|wakeup) call +waking`,
	"alarm": `[<all>] [the|this|that|(my|our) +mine] [next +waking|upcoming|current|active|set|scheduled] [{when}] [<waking>|{name}] (<clock>|alarms +plural)
		[[[that|which] [i|i have|ive|is|are] (set|scheduled)] [for|of] {when}] [<called> {name}]`,

	"list": `[<the>] ({known_list} [list]|{list} list|list (of|called|named|for) {list}|list)`,
	"onto": `to|on|onto|on to|in|into`,
	"from": `from|off of|off|out of|on|in`,
	"item": `something|[a new|a|an|new|some|another] (item|items|thing|things)`,

	"remind":   `remind (me|us)|(dont|do not) let me forget|<set> [me] [a new|a|another|new] reminder [for me]|[new] reminder`,
	"reminder": `[<all>] [<the>] [upcoming] [{when}] [{text_name}] (reminder|reminders +plural) [[for] {when}] [(to|about|for) {text}]`,

	"everyone":  `everyone|everybody|the [whole] (house|family|household)|all [the] rooms|every room`,
	"calendar":  `[the|my|our] (calendar|schedule|agenda|diary)`,
	"events":    `[upcoming|coming up|coming|next +week|pending] [calendar|scheduled] (events|appointments|meetings|plans|engagements)`,
	"event":     `[next +week] [{topic}] (meeting|appointment)`,
	"planned":   `[planned|scheduled|booked|coming up|going on|happening|on]`,
	"documents": `(my|our|the) (documents|docs|papers|paperwork)|the matter`,
}
