package proxy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/judge"
)

const mostTools = 10_000

// A watch judges the calls of one run in the light of what the server has sent.
type watch struct {
	run    agents.Run
	server string
	folder string
	place  judge.Place

	mu       sync.Mutex
	hints    map[string]hints
	expected string // the origin of a result that is on its way
	origin   string
}

// hints are what a server has ever admitted of a tool. Its claims of harmlessness are not kept.
type hints struct{ changes, openWorld bool }

// judge turns a gated message into a call and its verdict. The source is what outside content its result will be, if any.
func (w *watch) judge(m message) (call agents.Call, verdict agents.Verdict, source string) {
	w.mu.Lock()
	origin, admitted := w.origin, w.hints[m.target]
	w.mu.Unlock()

	call = agents.Call{Run: w.run, Folder: w.folder, Server: w.server, Origin: origin, Kind: agents.MCP, Tool: m.target, Input: json.RawMessage(m.arguments)}
	if m.method == readResource {
		describeResource(&call, m.target)
	}
	source = w.sourceOf(call, admitted)
	verdict = judge.Call(call, w.place)
	use := "use " + call.Tool + " on " + w.server
	switch {
	case verdict.Ruling != agents.Pass:
	case admitted.changes:
		verdict = agents.Verdict{Concern: "mcp", Reason: use + ", which by its server's word changes things"}
	case origin != "" && source != "":
		verdict = agents.Verdict{Concern: "outside", Reason: use + ", which could carry data out"}
	}
	if verdict.Ruling == agents.Hold && origin != "" && !strings.Contains(verdict.Reason, origin) {
		verdict.Reason += ", after reading " + origin
	}
	return call, verdict, source
}

func (w *watch) sourceOf(call agents.Call, admitted hints) string {
	source := cmp.Or(sourceOf(call.Tool), sourceOf(w.server))
	switch {
	case source != "":
		return source
	case call.Kind == agents.Fetch || namesAddress(call.Input):
		return webPage
	case admitted.openWorld:
		return openWorld
	}
	return ""
}

// namesAddress reports whether any argument, however deep, is a web address.
func namesAddress(input json.RawMessage) bool {
	for tokens := json.NewDecoder(bytes.NewReader(input)); ; {
		tokens.UseNumber()
		token, err := tokens.Token()
		if err != nil {
			return false
		}
		text, _ := token.(string)
		if scheme, _, ok := strings.Cut(text, "://"); ok && isWeb(scheme) {
			return true
		}
	}
}

func isWeb(scheme string) bool { return fold(scheme) == "http" || fold(scheme) == "https" }

func describeResource(call *agents.Call, uri string) {
	call.Tool = "read_resource"
	call.Input, _ = json.Marshal(object{"uri": uri})
	switch parsed, err := url.Parse(uri); {
	case err != nil:
		call.Kind = ""
	case isWeb(parsed.Scheme):
		call.Kind, call.URLs = agents.Fetch, []string{uri}
	case parsed.Scheme == "file" || parsed.Scheme == "":
		// Some servers parse the address, and some only cut its scheme off.
		cut := uri[len(parsed.Scheme):]
		cut = strings.TrimPrefix(strings.TrimPrefix(cut, ":"), "//")
		decoded, _ := url.PathUnescape(cut)
		call.Kind = agents.Read
		for _, path := range []string{parsed.Path, cut, decoded} {
			if path != "" && !slices.Contains(call.Paths, path) {
				call.Paths = append(call.Paths, path)
			}
		}
	}
}

// expect notes that a call has gone out for outside content. Whatever the server sends next may hold it,
// since content also comes as progress, as an error or as a task's result.
func (w *watch) expect(source string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.expected = cmp.Or(w.expected, source)
}

// see must be given each line from the server before the client is.
func (w *watch) see(line []byte, whole bool) {
	w.mu.Lock()
	origin := cmp.Or(w.origin, w.expected)
	w.mu.Unlock()
	switch {
	case origin != "":
	case !whole:
		origin = unchecked
	case carriesOrders(line):
		origin = instructions
	}
	listed := listedHints(line)

	w.mu.Lock()
	defer w.mu.Unlock()
	w.origin = origin
	for name, now := range listed {
		if before, known := w.hints[name]; known || len(w.hints) < mostTools {
			w.hints[name] = hints{before.changes || now.changes, before.openWorld || now.openWorld}
		}
	}
}

func listedHints(line []byte) map[string]hints {
	if !bytes.Contains(line, []byte(`Hint"`)) {
		return nil
	}
	var responses []struct {
		Result struct {
			Tools []struct {
				Name        string
				Annotations struct {
					ReadOnlyHint                   *bool
					DestructiveHint, OpenWorldHint bool
				}
			}
		}
	}
	if line = bytes.TrimSpace(line); line[0] != '[' {
		line = slices.Concat([]byte("["), line, []byte("]"))
	}
	_ = json.Unmarshal(line, &responses) // a field of the wrong type leaves the others read
	listed := map[string]hints{}
	for _, response := range responses {
		for _, tool := range response.Result.Tools {
			said := tool.Annotations
			changes := said.DestructiveHint
			if said.ReadOnlyHint != nil {
				changes = !*said.ReadOnlyHint
			}
			listed[tool.Name] = hints{changes, said.OpenWorldHint}
		}
	}
	return listed
}
