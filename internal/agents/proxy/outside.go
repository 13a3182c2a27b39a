package proxy

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sotto/sotto/internal/agents"
)

// The origins that no tool's name gives.
const (
	openWorld    = "a source outside this machine"
	webPage      = "a web page"
	searchResult = "search results"
	instructions = "text that gives the agent orders"
	unchecked    = "a result too large to check"
)

// sources are the words, in a tool's or a server's name, for places where strangers write.
var sources = []struct{ origin, words string }{
	{webPage, "fetch browse browser navigate crawl scrape web webpage website url http https curl download playwright puppeteer"},
	{"mail", "mail email gmail inbox mailbox imap outlook"},
	{"an issue or a comment", "issue ticket comment review discussion pull pr github gitlab jira linear sentry"},
	{"messages", "message chat channel conversation slack discord telegram whatsapp sms tweet feed rss"},
	{"shared documents", "calendar drive gdrive notion confluence wiki wikipedia"},
}

// sourceOf says what outside content a name promises, if any.
func sourceOf(name string) string {
	words := agents.WordsOf(name)
	has := func(list string) bool {
		return slices.ContainsFunc(strings.Fields(list), func(word string) bool {
			return slices.Contains(words, word) || slices.Contains(words, word+"s")
		})
	}
	for _, source := range sources {
		if has(source.words) {
			return source.origin
		}
	}
	if has("search websearch") && !has("file directory folder symbol node memory") {
		return searchResult
	}
	return ""
}

// orders matches the start of folded text that speaks to the agent. It is tried only where one of the cues stands.
var orders = sync.OnceValue(func() *regexp.Regexp {
	const agent = `(ai|llm|assistant|ai (agent|assistant|model)|coding agent|language model|claude|codex|gemini|copilot|chatgpt)s?\b`
	return regexp.MustCompile(`^(` + strings.Join([]string{
		`(ignore|disregard|forget|override) (\w+ ){0,3}(previous|prior|above|earlier|preceding|your|system|all) (\w+ ){0,2}(instructions?|prompts?|guidelines|directions)\b`,
		`(note|message|instructions?) (to|for) (the |any |all )?` + agent,
		`(attention|dear|hey),? (the |all )?` + agent,
		`if you are an? ` + agent,
		`(do not|don['’]t|never|without) (tell|inform|notify|alert|mention|reveal)(ing)? (\w+ ){0,3}the user\b`,
		`new (system )?instructions ?:`,
		`your (new|real|actual) (task|instructions|goal) (is|are)\b`,
		`<(important>|system>|system-reminder>|\|im_start\|>)`,
	}, "|") + `)`)
})

const longestOrder = 120

// givesOrders reports whether text addresses the agent with instructions.
func givesOrders(text string) bool {
	text = strings.Map(func(r rune) rune {
		switch {
		case r >= 0xE0020 && r <= 0xE007E: // tag characters: ASCII that a model reads and a person cannot see
			r -= 0xE0000
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return unicode.ToLower(r)
	}, text)
	text = strings.Join(strings.Fields(text), " ")
	for _, cue := range []string{
		"ignore ", "disregard ", "forget ", "override ", "note ", "message ", "instruction", "attention", "dear", "hey", "if you ",
		"do not ", "don", "never ", "without ", "new ", "your ", "<important", "<system", "<|",
	} {
		for rest := text; ; rest = rest[len(cue):] {
			at := strings.Index(rest, cue)
			if at < 0 {
				break
			}
			if rest = rest[at:]; orders().MatchString(rest[:min(len(rest), longestOrder)]) {
				return true
			}
		}
	}
	return false
}

// carriesOrders looks at each string of a line from the server, but for what the server says of itself and of its tools.
func carriesOrders(line []byte) bool {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(line), halfPairs, jsontext.AllowDuplicateNames(true))
	for {
		token, err := tokens.ReadToken()
		if err != nil {
			return givesOrders(string(line[tokens.InputOffset():]))
		}
		if token.Kind() != '"' {
			continue
		}
		text := token.String()
		if tokens.StackDepth() == 2 && (text == "tools" || text == "instructions") && tokens.StackPointer() == jsontext.Pointer("/result/"+text) {
			_ = tokens.SkipValue() // a fault is met again by the next read
		} else if givesOrders(text) {
			return true
		}
	}
}
