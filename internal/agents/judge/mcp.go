package judge

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents"
)

const (
	readingVerbs  = "get list read search find show describe view lookup fetch query count stat status diff log info inspect resolve tree snapshot screenshot"
	changingVerbs = "and or then create update delete remove write edit set put post send add insert drop run exec execute eval evaluate move rename push merge publish deploy " +
		"apply upload mark clear reset replace kill stop start cancel close approve save modify patch purge destroy install sync pay transfer submit reply revoke archive " +
		"wipe erase truncate flush prune empty trash share forward restore make toggle enable disable grant rotate import export"
)

// mcp passes a tool whose name plainly only reads, if its arguments name nothing that is kept from the agent.
func (h *hearing) mcp(call agents.Call) {
	tool := call.Tool
	if at := strings.LastIndex(tool, "__"); at >= 0 && strings.HasPrefix(tool, "mcp__") {
		tool = tool[at+2:]
	}
	words, use := wordsOf(tool), strings.TrimSuffix("use "+tool+" on "+call.Server, " on ")
	reads := (among(readingVerbs, at(words, 0)) || len(words) == 2 && among(readingVerbs, words[1]) || among("get list read search", at(words, 1))) &&
		!anyAmong(changingVerbs, words) && at(words, 0) != "log"
	var input any
	if len(call.Input) > 0 && json.Unmarshal(call.Input, &input) != nil {
		h.hold(Unreadable, use+" with arguments that cannot be read")
	}
	if secretName(tool) || anyAmong("env environment", words) {
		h.hold(Credentials, use)
	}
	h.arguments("", input, func(key, text string) {
		switch path := h.untilde(strings.TrimPrefix(text, "file://")); {
		case among("http https", addressOf(text).scheme):
			h.change(use)
			h.fetch(text)
		case (key == "sql" || key == "statement" || at(words, len(words)-1) == "query" && key == "query") && !readsOnly(text):
			h.hold(Database, use)
		case among("command cmd script", key):
			h.script(text)
		case len(path) > maxPath || strings.Contains(path, "\n"):
		case reads:
			if h.named(path); among("path paths directory", key) && anyAmong("search grep", words) {
				h.readTree(path)
			}
		case anyAmong("delete remove move rename", words) && path != "":
			h.guardTree(path)
		default:
			h.guard(path)
		}
	})
	if concern := riskOf(tool); !reads && concern != "" {
		h.hold(concern, use)
	} else if !reads {
		h.hold(Unknown, use)
	}
}

func (h *hearing) arguments(key string, value any, visit func(key, text string)) {
	switch v := value.(type) {
	case string:
		visit(strings.ToLower(key), v)
	case []any:
		for _, item := range v {
			h.arguments(key, item, visit)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			h.arguments(name, v[name], visit)
		}
	}
}
