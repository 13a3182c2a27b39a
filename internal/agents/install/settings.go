package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"github.com/sotto/sotto/internal/lazy"
)

const byteOrderMark = "\uFEFF"

var stringsAndComments = lazy.Regexp(`"(\\.|[^"\\])*"|//.*|(?s:/\*.*?\*/)`)

// settings is a host's file, with its layout and comments.
type settings struct {
	root      hujson.Value
	marked    bool // it has a byte order mark
	style     style
	unchanged []byte
}

func parse(text []byte, mayHaveComments bool) (s *settings, err error) {
	s = new(settings)
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("it is not UTF-8 (it may be UTF-16)")
	}
	text, s.marked = bytes.CutPrefix(text, []byte(byteOrderMark))
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}\n")
	}
	if tooDeep(text) {
		return nil, errors.New("it is nested deeper than 64 levels")
	}
	if s.root, err = hujson.Parse(text); err != nil {
		where, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ":") // what follows may quote a secret
		return nil, fmt.Errorf("it is not valid JSON at %s", where)
	}
	object, isObject := s.root.Value.(*hujson.Object)
	switch {
	case !isObject:
		return nil, errors.New("it is not a JSON object")
	case !mayHaveComments && !s.root.IsStandard():
		return nil, errors.New("it has a comment or a trailing comma, which this host does not read")
	case !jsontext.Value(standard(s.root)).IsValid():
		return nil, errors.New("it has the same key twice, or text that is not UTF-8")
	}
	if hooks := s.root.Find("/hooks"); hooks != nil {
		events, isObject := hooks.Value.(*hujson.Object)
		if !isObject || slices.ContainsFunc(events.Members, func(m hujson.ObjectMember) bool { return isEvent(m) && m.Value.Value.Kind() != '[' }) {
			return nil, errors.New(`its "hooks" is not an object with a list for each event`)
		}
	}
	s.style, s.unchanged = styleOf(text, object), s.text()
	return s, nil
}

// tooDeep comes before the parser, which recurses without a limit.
func tooDeep(text []byte) bool {
	depth := 0
	for _, b := range stringsAndComments().ReplaceAll(text, nil) {
		switch b {
		case '{', '[':
			if depth++; depth > 64 {
				return true
			}
		case '}', ']':
			depth--
		}
	}
	return false
}

// isEvent tells "Stop" from the options that Gemini CLI once kept beside it, such as "enabled".
func isEvent(m hujson.ObjectMember) bool {
	name := nameOf(m)
	return name != "" && 'A' <= name[0] && name[0] <= 'Z'
}

func nameOf(m hujson.ObjectMember) string {
	name, _ := m.Name.Value.(hujson.Literal)
	return name.String()
}

func standard(v hujson.Value) []byte {
	v = v.Clone()
	v.Minimize()
	return v.Pack()
}

func (s *settings) text() []byte {
	if s.marked {
		return append([]byte(byteOrderMark), s.root.Pack()...)
	}
	return s.root.Pack()
}

func (s *settings) holds(pointer, value string) bool {
	v := s.root.Find(pointer)
	return v != nil && string(standard(*v)) == value
}

// setHooks makes wanted the only hooks of ours. One that is right already keeps its place, by which Codex knows it.
func (s *settings) setHooks(wanted []entry) {
	root, _ := s.root.Value.(*hujson.Object)
	missing := slices.Clone(wanted)
	isWanted := func(event string, v hujson.Value) bool {
		var found group
		_ = json.Unmarshal(standard(v), &found)
		i := slices.IndexFunc(missing, func(e entry) bool { return e.event == event && reflect.DeepEqual(e.group, found) })
		if i < 0 || !sameKeys(v, missing[i].group) {
			return false
		}
		missing = slices.Delete(missing, i, i+1)
		return true
	}
	if events, ok := at[*hujson.Object](&s.root, "/hooks"); ok {
		emptied := removeMembers(events, func(m *hujson.ObjectMember) bool {
			groups, ok := m.Value.Value.(*hujson.Array)
			return ok && removeElements(groups, func(g *hujson.Value) bool {
				handlers, ok := at[*hujson.Array](g, "/hooks")
				return ok && !isWanted(nameOf(*m), *g) && removeElements(handlers, isOurs)
			})
		})
		if emptied && wanted == nil {
			removeMembers(root, func(m *hujson.ObjectMember) bool { return nameOf(*m) == "hooks" })
		}
	}
	for _, e := range missing {
		if s.root.Find("/hooks") == nil {
			s.style.addMember(root, 1, "hooks", new(hujson.Object))
		}
		if events, _ := at[*hujson.Object](&s.root, "/hooks"); s.root.Find("/hooks/"+e.event) == nil {
			s.style.addMember(events, 2, e.event, new(hujson.Array))
		}
		groups, _ := at[*hujson.Array](&s.root, "/hooks/"+e.event)
		s.style.addElement(groups, 3, e.group)
	}
}

// sameKeys notices what decoding overlooks, such as an added matcher that narrows the hook.
func sameKeys(v hujson.Value, g group) bool {
	return len(slices.Collect(v.All())) == len(slices.Collect(new(style{}.value(g, 0)).All()))
}

func isOurs(handler *hujson.Value) bool {
	command, ok := at[hujson.Literal](handler, "/command")
	return ok && strings.HasSuffix(command.String(), mark)
}

func at[T hujson.ValueTrimmed](v *hujson.Value, pointer string) (found T, ok bool) {
	if v = v.Find(pointer); v != nil {
		found, ok = v.Value.(T)
	}
	return found, ok
}
