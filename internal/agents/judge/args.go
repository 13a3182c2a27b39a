package judge

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/shell"
)

// The tables of this package are space-separated strings, which cost nothing when a program starts.
func among(list, word string) bool { return shell.Among(list, word) }

func anyAmong(list string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return among(list, word) })
}

func mentions(text, list string) bool {
	for part := range strings.FieldsSeq(list) {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// options are a command's arguments, sorted by their part.
type options struct {
	operands []string
	flags    []flag
}

type flag struct{ name, value string }

// parse reads args as getopt would. The flags in valued take a value.
func parse(args []string, valued string) (o options) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		next := func() string {
			if i++; i < len(args) {
				return args[i]
			}
			return ""
		}
		name, value, joined := strings.Cut(arg, "=")
		switch {
		case arg == "--":
			o.operands = append(o.operands, args[i+1:]...)
			return o
		case len(arg) < 2 || arg[0] != '-':
			o.operands = append(o.operands, arg)
		case arg[1] == '-' || len(name) > 2 && among(valued, name):
			if !joined && among(valued, name) {
				value = next()
			}
			o.flags = append(o.flags, flag{name, value})
		default:
			for at := 1; at < len(arg); at++ {
				short := flag{name: "-" + arg[at:at+1]}
				if among(valued, short.name) {
					if short.value, at = arg[at+1:], len(arg); short.value == "" {
						short.value = next()
					}
				}
				o.flags = append(o.flags, short)
			}
		}
	}
	return o
}

func (o options) values(names string) (values []string) {
	for _, f := range o.flags {
		if among(names, f.name) {
			values = append(values, f.value)
		}
	}
	return values
}

func (o options) has(names string) bool { return len(o.values(names)) > 0 }

// mayHave is has for a harmful flag, which also counts when cut short, as getopt and git allow.
func (o options) mayHave(names string) bool {
	return o.has(names) || slices.ContainsFunc(o.flags, func(f flag) bool {
		return len(f.name) > 3 && strings.Contains(" "+names, " "+f.name)
	})
}

func at(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i]
}

func from(words []string, i int) []string { return words[min(i, len(words)):] }

// begins says that words start with one of the |-separated phrases, in which * is any word and $ the end.
func begins(words []string, phrases string) bool {
phrases:
	for phrase := range strings.SplitSeq(phrases, "|") {
		i := 0
		for want := range strings.FieldsSeq(phrase) {
			if got := at(words, i); want != "*" && want != got && (want != "$" || i < len(words)) {
				continue phrases
			}
			i++
		}
		if i > 0 {
			return true
		}
	}
	return false
}

func spell(name string, args []string) string {
	return strings.TrimSpace(name + " " + strings.Join(args[:min(len(args), 8)], " "))
}
