package install

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// A style is how a file breaks and indents its lines. Additions follow it, and a removal undoes an addition exactly.
type style struct{ newline, indent string }

func styleOf(text []byte, root *hujson.Object) style {
	s := style{"\n", "  "}
	if bytes.Contains(text, []byte("\r\n")) {
		s.newline = "\r\n"
	}
	if len(root.Members) > 0 {
		before := string(root.Members[0].Name.BeforeExtra)
		if i := strings.LastIndexByte(before, '\n'); i >= 0 && strings.TrimSpace(before[i:]) == "" {
			s.indent = before[i+1:]
		}
	}
	return s
}

func (s style) line(depth int) hujson.Extra {
	return hujson.Extra(s.newline + strings.Repeat(s.indent, depth))
}

func (s style) value(v group, depth int) hujson.Value {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(strings.Repeat(s.indent, depth), s.indent)
	_ = encoder.Encode(v) // a group always encodes, and what is encoded parses
	value, _ := hujson.Parse(bytes.ReplaceAll(bytes.TrimSpace(text.Bytes()), []byte("\n"), []byte(s.newline)))
	return value
}

func (s style) addMember(o *hujson.Object, depth int, name string, value hujson.ValueTrimmed) {
	o.Members = append(o.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: s.makeRoom(&o.AfterExtra, len(o.Members), depth), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: value},
	})
}

func (s style) addElement(a *hujson.Array, depth int, g group) {
	value := s.value(g, depth)
	value.BeforeExtra = s.makeRoom(&a.AfterExtra, len(a.Elements), depth)
	a.Elements = append(a.Elements, value)
}

// makeRoom returns what goes before a new last item. A closing comment stays with the item that it followed.
func (s style) makeRoom(closing *hujson.Extra, items, depth int) hujson.Extra {
	comment := bytes.TrimRight(*closing, " \t\r\n")
	if *closing = (*closing)[len(comment):]; items == 0 && len(*closing) == 0 {
		*closing = s.line(depth - 1)
	}
	return slices.Concat(comment, s.line(depth))
}

// removeMembers and removeElements report whether their removals left nothing, not even a comment.
func removeMembers(o *hujson.Object, unwanted func(*hujson.ObjectMember) bool) (emptied bool) {
	return remove(&o.Members, &o.AfterExtra, unwanted, func(m *hujson.ObjectMember) (_, _ *hujson.Extra) {
		return &m.Name.BeforeExtra, &m.Value.AfterExtra
	})
}

func removeElements(a *hujson.Array, unwanted func(*hujson.Value) bool) (emptied bool) {
	return remove(&a.Elements, &a.AfterExtra, unwanted, func(v *hujson.Value) (_, _ *hujson.Extra) {
		return &v.BeforeExtra, &v.AfterExtra
	})
}

func remove[T any](items *[]T, closing *hujson.Extra, unwanted func(*T) bool, around func(*T) (before, after *hujson.Extra)) bool {
	removed := false
	for i := len(*items) - 1; i >= 0; i-- {
		if !unwanted(&(*items)[i]) {
			continue
		}
		before, _ := around(&(*items)[i])
		space, next := *before, closing
		*items, removed = slices.Delete(*items, i, i+1), true
		if i < len(*items) {
			next, _ = around(&(*items)[i])
		}
		comment := bytes.TrimRight(space, " \t\r\n")
		if _, err := hujson.Parse(slices.Concat(comment, *next, []byte("0"))); err != nil {
			comment = space // it would swallow what follows, without the line break that ends it
		}
		*next = slices.Concat(comment, *next)
		if i == len(*items) && i > 0 { // anything after the last item would bring a trailing comma
			_, after := around(&(*items)[i-1])
			*closing, *after = slices.Concat(*after, *closing), nil
		}
	}
	if emptied := removed && len(*items) == 0 && len(bytes.TrimSpace(*closing)) == 0; !emptied {
		return false
	}
	*closing = nil
	return true
}
