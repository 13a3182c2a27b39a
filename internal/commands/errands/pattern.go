package errands

import (
	"slices"
	"strings"
	"sync"

	"github.com/sotto/sotto/internal/lazy"
)

// A pattern tries each way to match the words from i on, until next accepts where one ends.
//
// It is written as words, (one|of these), [optional|words], a <phrase> from the table of phrases, a
// {slot} that captures a value, and a +flag that matches nothing and marks the errand.
type pattern func(r *reader, i int, next func(end int) bool) bool

// A capture is a slot's value. A flag has none.
type capture struct {
	slot  string
	value any
}

var patternToken = lazy.Regexp(`[()\[\]|]|[^\s()\[\]|]+`)

func lazily(source string) func() pattern {
	return sync.OnceValue(func() pattern { return compile(source) })
}

func compileLines(lines string) pattern {
	return compile(strings.ReplaceAll(strings.TrimSpace(lines), "\n", "|"))
}

// compile panics at a mistake in the source, which is a constant.
func compile(source string) pattern {
	c := compiler{patternToken().FindAllString(source, -1)}
	return c.choice("")
}

type compiler struct{ tokens []string }

func (c *compiler) take() string {
	if len(c.tokens) == 0 {
		return ""
	}
	token := c.tokens[0]
	c.tokens = c.tokens[1:]
	return token
}

// choice compiles alternatives up to the closing bracket.
func (c *compiler) choice(closer string) pattern {
	var options, parts []pattern
	for {
		switch token := c.take(); token {
		case "|":
			options, parts = append(options, sequence(parts)), nil
		case closer:
			if options = append(options, sequence(parts)); closer == "]" {
				options = append(options, sequence(nil))
			}
			return func(r *reader, i int, next func(int) bool) bool {
				return slices.ContainsFunc(options, func(p pattern) bool { return p(r, i, next) })
			}
		case "(":
			parts = append(parts, c.choice(")"))
		case "[":
			parts = append(parts, c.choice("]"))
		case "", ")", "]":
			panic("errands: unbalanced brackets in a pattern")
		default:
			parts = append(parts, atom(token))
		}
	}
}

func sequence(parts []pattern) pattern {
	switch len(parts) {
	case 0:
		return func(_ *reader, i int, next func(int) bool) bool { return next(i) }
	case 1:
		return parts[0]
	}
	first, rest := parts[0], sequence(parts[1:])
	return func(r *reader, i int, next func(int) bool) bool {
		return first(r, i, func(end int) bool { return rest(r, end, next) })
	}
}

func atom(token string) pattern {
	name := strings.Trim(token, "<>{}+")
	switch {
	case token == name:
		return func(r *reader, i int, next func(int) bool) bool { return r.at(i) == token && next(i+1) }
	case token[0] == '+':
		return func(r *reader, i int, next func(int) bool) bool { return r.holding(name, nil, i, next) }
	case token[0] == '<' && phrases[name] != "":
		return compile(phrases[name])
	case token[0] == '{' && slots[name] != nil:
		return slots[name]
	}
	panic("errands: a pattern names the unknown " + token)
}

// holding goes on from end with one more capture.
func (r *reader) holding(slot string, value any, end int, next func(int) bool) bool {
	r.captures = append(r.captures, capture{slot, value})
	ok := next(end)
	r.captures = r.captures[:len(r.captures)-1]
	return ok
}
