package shell

import (
	"path/filepath"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// fields expands words as arguments: braces, variables, splitting and globs.
func (r *reader) fields(words ...*syntax.Word) []string {
	var all []string
	for _, word := range words {
		split := *word
		syntax.SplitBraces(&split)
		for _, parts := range r.braces(split.Parts) {
			all = append(all, r.split(parts)...)
		}
	}
	r.spend(len(all))
	return all
}

func (r *reader) braces(parts []syntax.WordPart) [][]syntax.WordPart {
	all := [][]syntax.WordPart{nil}
	for _, part := range parts {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			for i := range all {
				all[i] = append(all[i], part)
			}
			if !r.spend(len(all)) {
				return nil
			}
			continue
		}
		var next [][]syntax.WordPart
		for _, element := range brace.Elems {
			choices := r.braces(element.Parts)
			if _, err := strconv.Atoi(element.Lit()); brace.Sequence && err != nil {
				choices = [][]syntax.WordPart{{&syntax.Lit{Value: "?"}}}
			}
			for _, choice := range choices {
				for _, head := range all {
					if !r.spend(1 + len(head) + len(choice)) {
						return nil
					}
					next = append(next, append(head[:len(head):len(head)], choice...))
				}
			}
		}
		all = next
	}
	return all
}

func (r *reader) split(parts []syntax.WordPart) []string {
	var all []string
	var field strings.Builder
	quoted, glob := false, false
	end := func() {
		if glob {
			all = append(all, r.glob(field.String())...)
		} else if quoted || field.Len() > 0 {
			all = append(all, field.String())
		}
		field.Reset()
		quoted, glob = false, false
	}
	for i, part := range parts {
		text, splits := r.part(part, i == 0), true
		switch p := part.(type) {
		case *syntax.Lit:
			splits, glob = false, glob || strings.ContainsAny(p.Value, "*?[")
		case *syntax.SglQuoted:
			splits, quoted = false, true
		case *syntax.DblQuoted:
			splits, quoted = isList(p), true
		}
		if !splits {
			field.WriteString(text)
			continue
		}
		for _, c := range text {
			if c == ' ' || c == '\t' || c == '\n' {
				end()
			} else {
				glob = glob || c == '*' || c == '?' || c == '['
				field.WriteRune(c)
			}
		}
	}
	end()
	return all
}

// isList recognises "$@" and "${names[@]}".
func isList(quoted *syntax.DblQuoted) bool {
	if len(quoted.Parts) != 1 {
		return false
	}
	p, ok := quoted.Parts[0].(*syntax.ParamExp)
	return ok && (p.Index != nil || p.Param != nil && p.Param.Value == "@")
}

// text expands a word without splitting it.
func (r *reader) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	var text strings.Builder
	for i, part := range word.Parts {
		text.WriteString(r.part(part, i == 0))
	}
	return text.String()
}

func (r *reader) part(part syntax.WordPart, first bool) string {
	r.depth++
	defer func() { r.depth-- }()
	if !r.spend(1) {
		return Unknown
	}
	switch p := part.(type) {
	case *syntax.Lit:
		if first && strings.HasPrefix(p.Value, "~") {
			if p.Value == "~" || p.Value[1] == '/' {
				return r.start.Home + unescape(p.Value[1:], "")
			}
			return filepath.Dir(r.start.Home) + "/" + unescape(p.Value[1:], "")
		}
		return unescape(p.Value, "")
	case *syntax.SglQuoted:
		if p.Dollar {
			return decode(p.Value)
		}
		return p.Value
	case *syntax.DblQuoted:
		var text strings.Builder
		for _, inner := range p.Parts {
			if lit, ok := inner.(*syntax.Lit); ok {
				text.WriteString(unescape(lit.Value, "$`\"\\"))
			} else {
				text.WriteString(r.part(inner, false))
			}
		}
		return text.String()
	case *syntax.ParamExp:
		return r.parameter(p)
	case *syntax.CmdSubst:
		return strings.TrimRight(r.apart(func() string { return r.list(p.Stmts, input{}) }), "\n")
	case *syntax.ProcSubst:
		r.apart(func() string { return r.list(p.Stmts, input{Unknown, p.Op == syntax.CmdOut}) })
		return "/dev/fd/63"
	case *syntax.ArithmExp:
		r.within(p.X)
		return Some
	case *syntax.ExtGlob:
		if strings.ContainsAny(p.Pattern.Value, "$`") {
			r.err = ErrSyntax
		}
	}
	return Unknown
}

// unescape drops the backslash before the given characters, or before any if none is given.
func unescape(text, only string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (only == "" || strings.IndexByte(only, text[i+1]) >= 0) {
			i++
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// decode reads the escapes of $'...'.
func decode(text string) string {
	var out strings.Builder
	for text != "" {
		c, _, rest, err := strconv.UnquoteChar(text, '\'')
		if err != nil {
			return out.String() + Unknown
		}
		out.WriteRune(c)
		text = rest
	}
	return out.String()
}

// within reads the words inside a test or a sum.
func (r *reader) within(node syntax.Node) {
	if node == nil {
		return
	}
	syntax.Walk(node, func(n syntax.Node) bool {
		word, ok := n.(*syntax.Word)
		// The shell runs what it finds in a subscript, even a quoted one.
		if ok && hidesCommand(r.text(word)) {
			r.err = ErrSyntax
		}
		return !ok
	})
}

func hidesCommand(text string) bool {
	return strings.Contains(text, "[$(") || strings.Contains(text, "[`")
}
