package errands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/prose"
)

var memoryRules = []rule{
	{"memory.get", `
		<ask> what (do you remember|have you remembered|you remember|did i (ask|tell) you to remember|have i (asked|told) you to remember) [about (me|{about})]
		<ask> what (do you|you) know about me
		what (did i tell|have i told) you about {about}
		(<tell>|what are) (my|your) (memories|notes)`, nil},
	{"memory.add", `
		(remember|memorize|memorise|note down) (this|something)
		(make|take) a note
		(remember|memorize|memorise) (this for me|the following) +outright {text}
		(make a note|take a note|note down|note|keep in mind|bear in mind|remember for me|remember) that +that {text}
		(make a note [of]|take a note|note to self) [please] +outright {text}
		remember [this] {text}`, statesFact},
	{"memory.forget", `
		forget (everything|it all|all) [[that] (you know|you remember|(i|ive|i have) told you)] [about me] +all
		(<delete>|wipe) (all [of] (my|your)|my|your) memories +all
		forget (that|this|the last thing [i told you]|what i just (said|told you)) +it
		forget (everything|all) [you know|i told you] about {about}
		forget (what i (said|told you) about|that) {about}
		forget [about] +mine {about}`, func(e *errand) bool {
		if e.flags["wish"] { // "I want to forget everything" is a sigh
			return false
		}
		if e.flags["it"] { // after any other errand it means "never mind"
			return e.previous == nil || e.follows("memory.add", "memory.get")
		}
		return !e.flags["mine"] || e.free[0] == "my" || e.free[0] == "our" || e.free[0] == "where"
	}},
}

var (
	speakers    = prose.Set("i im ive we were weve")
	subjects    = prose.Set("my our the he she they hes shes theyre his her their it its there theres you your")
	commonVerbs = prose.Set("is are isnt arent was has have cant can cannot will wont doesnt dont must should go come need like hate prefer")
	// One of these before the verb makes the words a thing recalled: "that film we saw", "the time when".
	reminiscing = prose.Set("i we you he she they when where who how what which that time")
)

// statesFact tells "remember that Sam likes tea" from "remember that film?".
func statesFact(e *errand) bool {
	words := e.free
	switch {
	case e.asked && !e.flags["asks"]:
		return false
	case len(words) == 0, e.flags["outright"]:
		return true
	case len(words) < 2, questionWords[words[0]], words[0] == "that", words[0] == "time":
		return false
	case speakers[words[0]], e.flags["that"] && subjects[words[0]]:
		return true
	}
	verb := slices.IndexFunc(words[1:], func(text string) bool {
		return commonVerbs[text] || reminiscing[text] || e.flags["that"] && (strings.HasSuffix(text, "s") || strings.HasSuffix(text, "ed"))
	}) + 1
	return verb > 0 && verb < len(words)-1 && !reminiscing[words[verb]]
}
