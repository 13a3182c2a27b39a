package commands

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/prose"
)

// An AgentVerb is something that can be said about coding agents.
type AgentVerb uint8

// The verbs.
const (
	NoAgentVerb AgentVerb = iota
	Dictate
	PauseAgents
	ResumeAgents
	ListAgents
)

// An Agent is a run of a coding agent, as people speak of it.
type Agent struct {
	ID, Name string
	Host     string // "claude", "codex" or "gemini"; empty for one that takes no dictation
	Project  string
}

// An AgentOrder is what was said to or about coding agents.
type AgentOrder struct {
	Verb    AgentVerb
	Fitting []Agent
	Message string // of a dictation, as it was written
}

const (
	// Recognisers have their own spellings of these names.
	claude   = `claude?(?: code)?|clawed|clod|cloud code`
	codex    = `codex|codecs|code x`
	anyAgent = `(?:(?:all (?:of )?)?(?:the|my|our) |all |every )?(?:(?P<host>` + claude + `|` + codex + `|gemini(?: cli)?)(?: agents?)?|(?:coding )?agents?)`
	politely = `(?i)^\W*(?:(?:ok|okay|now|and|so|please|(?:can|could|would|will) you)\W+)*`
	inPlace  = `(?P<place> (?:in|on) [\pL\pN ._-]{1,60}?)??`
	thatsAll = `(?:\W+(?:right now|now|please|again|for me))*\W*$`
)

var (
	agentOrders = []struct {
		verb    AgentVerb
		pattern pattern
	}{
		{Dictate, lazy.Regexp(politely + `(?:tell|ask|dictate to),? ` + anyAgent + `(?P<place>$|[\s,.:;!?…](?s:.*))`)},
		{PauseAgents, lazy.Regexp(politely + `(?:pause|stop|halt|freeze) ` + anyAgent + inPlace + thatsAll)},
		{ResumeAgents, lazy.Regexp(politely + `(?:resume|un-?pause) ` + anyAgent + inPlace + thatsAll)},
		{ListAgents, lazy.Regexp(politely + `(?:what|how)(?: is| are|['’]s|['’]re) ` + anyAgent + inPlace + ` (?:doing|up to|working on|getting on)` + thatsAll)},
		{ListAgents, lazy.Regexp(politely + `(?:is|are|has|have) ` + anyAgent + inPlace + ` (?:done|finished|still working)(?: yet)?` + thatsAll)},
	}
	otherPlace   = lazy.Regexp(`(?i)^\s*in (?:\S+ ){1,4}?to\b`)
	messageStart = lazy.Regexp(`(?i)^(?:[\s,:;!?…]|\.+(?:\s|$))*(?:to(?:[\s,:…]|\.+(?:\s|$)|$)+)?`)
)

// AboutAgents reads a text from which the assistant's name has been taken off.
// Of a dictation it reads only the opening, so that no word of the message counts for anything.
func AboutAgents(text string, agents []Agent) AgentOrder {
	for _, o := range agentOrders {
		match := o.pattern().FindStringSubmatch(text)
		if match == nil {
			continue
		}
		host, rest := hostOf(match[o.pattern().SubexpIndex("host")]), match[o.pattern().SubexpIndex("place")]
		order := AgentOrder{Verb: o.verb}
		project, after := projectAt(rest, agents)
		if project == "" && (o.verb == Dictate && otherPlace().MatchString(rest) || o.verb != Dictate && rest != "") {
			return order // the place that it names has no agent
		}
		order.Fitting = filter(agents, func(a Agent) bool {
			return (a.Host != "" || o.verb != Dictate) && (host == "" || a.Host == host) && (project == "" || prose.Letters(a.Project) == project)
		})
		if o.verb == Dictate {
			order.Message = strings.TrimSpace(after[len(messageStart().FindString(after)):])
		}
		return order
	}
	return AgentOrder{}
}

var hostNames = map[string]pattern{
	"claude": lazy.Regexp(`(?i)\b(?:` + claude + `)\b`), "codex": lazy.Regexp(`(?i)\b(?:` + codex + `)\b`), "gemini": lazy.Regexp(`(?i)\bgemini\b`),
}

// hostOf returns the one host that a text names.
func hostOf(text string) (host string) {
	for name, p := range hostNames {
		if p().MatchString(text) {
			if host != "" {
				return ""
			}
			host = name
		}
	}
	return host
}

var (
	placeStart = lazy.Regexp(`(?i)^[\s,]*(?:in|on) (?:the )?`)
	placeEnd   = lazy.Regexp(`(?i)^ (?:project|repo|repository|folder)\b`)
	nameWord   = lazy.Regexp(`[\pL\pN]+`)
)

const longestProject = 6 // words

// projectAt finds the longest project name in a text that begins like "in shop", and returns what follows it.
func projectAt(text string, agents []Agent) (project, after string) {
	start := len(placeStart().FindString(text))
	after = text
	if start == 0 {
		return "", after
	}
	for _, at := range nameWord().FindAllStringIndex(text[start:], longestProject) {
		end := start + at[1]
		name := prose.Letters(text[start:end])
		if slices.ContainsFunc(agents, func(a Agent) bool { return prose.Letters(a.Project) == name }) {
			project, after = name, text[end+len(placeEnd().FindString(text[end:])):]
		}
	}
	return project, after
}

var aroundChoice = lazy.Regexp(`(?i)\b(?:the|one|in|on|to|please|project|repo|agent|cli|` + claude + `|` + codex + `|gemini)\b`)

// ChooseAgents returns those that fit an answer to "which one?", and none if it is no such answer.
func ChooseAgents(answer string, agents []Agent) []Agent {
	host, rest := hostOf(answer), prose.Letters(aroundChoice().ReplaceAllString(answer, ""))
	if i, counted := ordinals[rest]; counted && i < len(agents) {
		return agents[i : i+1]
	}
	return filter(agents, func(a Agent) bool {
		named := rest != "" && rest == prose.Letters(aroundChoice().ReplaceAllString(strings.ReplaceAll(a.Project, "_", " "), ""))
		return (host == "" || a.Host == host) && (named || host != "" && rest == "")
	})
}

var (
	goesOn = prose.Set(`that which who whose where when while and or but nor except unless until if because so then than as to of in on at for
		with without from by into under over before after since only instead`)
	needsMore = prose.Set("the a an my your our and or but because if to of in at for with from that which")
)

// JoinDictation adds what was said after a pause. A recogniser ends a sentence at every pause,
// and "remove the files. That are empty" is another order than "remove the files that are empty".
func JoinDictation(before, more string) string {
	more = strings.TrimSpace(more)
	if before == "" {
		return more
	}
	last := strings.ToLower(strings.TrimRight(before[strings.LastIndex(before, " ")+1:], ".…"))
	first := nameWord().FindString(more)
	if lower := strings.ToLower(first); goesOn[lower] || needsMore[last] {
		before = strings.TrimRight(before, ".…")
		if goesOn[lower] || needsMore[lower] {
			more = strings.Replace(more, first, lower, 1)
		}
	}
	return before + " " + more
}
