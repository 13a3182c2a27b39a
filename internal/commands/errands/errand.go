package errands

import (
	"maps"
	"slices"
	"strings"

	"github.com/sotto/sotto/approval"
)

// An errand is an action in the making.
type errand struct {
	kind     string
	params   map[string]any
	when     when
	flags    map[string]bool // from "+flag" in its pattern
	free     []string        // the words of its free text, in lower case
	asked    bool            // the sentence ends in a question mark
	noPanel  bool            // the house has no burglar alarm
	previous *errand
}

// fill adds what a pattern captured, leaving any earlier copy of the errand as it was.
func (e *errand) fill(r *reader, captures []capture) bool {
	params, flags := map[string]any{}, map[string]bool{}
	maps.Copy(params, e.params)
	maps.Copy(flags, e.flags)
	e.params, e.flags, e.free, e.asked = params, flags, nil, r.asked()
	for _, c := range captures {
		switch value := c.value.(type) {
		case nil:
			flags[c.slot] = true
		case when:
			if !e.when.merge(value) {
				return false
			}
		case span:
			params[c.slot] = strings.TrimSpace(e.text(c.slot) + " " + r.quote(value))
			e.free = append(e.free, r.texts(value)...)
		default:
			if params[c.slot] != nil {
				return false
			}
			params[c.slot] = value
		}
	}
	return !takesItBack(e.free)
}

func takesItBack(words []string) bool {
	end := " " + strings.Join(words[max(0, len(words)-3):], " ")
	return slices.ContainsFunc([]string{" never mind", " nevermind", " no dont", " actually dont", " actually no", " scratch that", " no wait"},
		func(retraction string) bool { return strings.HasSuffix(end, retraction) })
}

func (e *errand) text(param string) string {
	text, _ := e.params[param].(string)
	return text
}

func (e *errand) has(param string) bool { return e.params[param] != nil }

// follows reports whether the errand before was complete, and of one of the kinds.
func (e *errand) follows(kinds ...string) bool {
	return e.previous != nil && e.previous.missing() == nil && slices.Contains(kinds, e.previous.kind)
}

func (e *errand) action() approval.Action {
	params := maps.Clone(e.params)
	e.when.writeTo(params)
	if e.flags["all"] {
		params["all"] = true
	}
	if e.has("items") {
		params["items"] = splitItems(e.text("items"), e.text("list"))
	}
	return approval.Action{Type: e.kind, Params: params, Source: approval.UserVoice}
}
