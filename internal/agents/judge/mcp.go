package judge

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents"
)

const (
	readingVerbs = "get list read search find show describe view lookup fetch query count stat status diff log info inspect resolve tree snapshot screenshot"
	// A reading verb may follow the name of the server or one of these. Any other word there may be the real verb.
	namespaces    = "git github gitlab browser slack jira confluence linear notion sentry drive gdrive gmail calendar web file fs directory issue db api"
	changingVerbs = "and or then create update delete remove write edit set put post send add insert drop run exec execute eval evaluate move rename push merge publish deploy " +
		"apply upload mark clear reset replace kill stop start cancel close approve save modify patch purge destroy install sync pay transfer submit reply revoke archive " +
		"wipe erase truncate flush prune empty trash share forward restore make toggle enable disable grant rotate import export"
)

// mcp passes a tool whose name plainly only reads, if its arguments name nothing that is kept from the agent.
func (h *hearing) mcp(call agents.Call) {
	tool, server := call.Tool, call.Server
	if at := strings.LastIndex(tool, "__"); at >= 0 && strings.HasPrefix(tool, "mcp__") {
		tool, server = tool[at+2:], server+" "+tool[:at]
	}
	words, use := agents.WordsOf(tool), strings.TrimSuffix("use "+tool+" on "+call.Server, " on ")
	prefixed := among(namespaces, at(words, 0)) || slices.Contains(agents.WordsOf(server), at(words, 0))
	reads := (among(readingVerbs, at(words, 0)) || prefixed && among(readingVerbs, at(words, 1))) &&
		!anyAmong(changingVerbs, words) && at(words, 0) != "log"
	var input any
	if len(call.Input) > 0 && json.Unmarshal(call.Input, &input) != nil {
		h.hold(Unreadable, use+" with arguments that cannot be read")
	}
	if secretName(tool) || anyAmong("env environment", words) {
		h.hold(Credentials, use)
	}
	h.arguments("", input, func(key, text string) {
		text = strings.TrimSpace(text)
		path, scheme, keys := h.untilde(text), addressOf(text).scheme, agents.WordsOf(key)
		if scheme == "file" {
			_, path, _ = strings.Cut(text, "://")
		}
		queries := anyAmong("query sql db database", words) && !anyAmong("docs search", words) && anyAmong("query queries", keys)
		switch {
		case among("command commands cmd script", at(keys, len(keys)-1)) || begins(keys, "command line|cmdline"):
			h.script(text)
		case (queries || anyAmong("sql statement statements", keys)) && !readsOnly(text):
			h.hold(Database, use)
		case among("http https ftp ftps sftp ws wss", scheme):
			h.change(use)
			h.fetch(text)
		case scheme == "" && text != "" && anyAmong("url urls", keys):
			h.change(use)
			h.fetch("https://" + text)
		case len(path) > maxPath || strings.Contains(path, "\n"):
		case reads:
			if h.named(path); anyAmong("path paths directory", keys) && anyAmong("search grep", words) {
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
		visit(key, v)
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
