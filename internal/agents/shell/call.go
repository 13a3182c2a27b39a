package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (r *reader) call(c *syntax.CallExpr, in input) string {
	args := r.fields(c.Args...)
	before := state{}
	if len(args) > 0 && len(c.Assigns) > 0 {
		before = r.snapshot()
	}
	for _, a := range c.Assigns {
		r.assign(a)
	}
	if len(args) == 0 {
		return ""
	}
	if body := r.functions[args[0]]; body != nil {
		r.function(body, args[1:], in)
		return Unknown
	}
	out := r.run(args, in)
	if before.vars != nil && args[0] != "read" {
		r.vars = before.vars
	}
	return out
}

func (r *reader) function(body *syntax.Stmt, args []string, in input) string {
	r.positional(args)
	return r.list([]*syntax.Stmt{body}, in)
}

func (r *reader) positional(args []string) {
	r.vars["@"] = strings.Join(args, " ")
	r.vars["*"] = r.vars["@"]
	for i := range 9 {
		delete(r.vars, strconv.Itoa(i+1))
		if i < len(args) {
			r.vars[strconv.Itoa(i+1)] = args[i]
		}
	}
}

func (r *reader) emit(args []string, in input) {
	r.script.Commands = append(r.script.Commands, Command{args, r.folders, in.text, in.piped})
}

func (r *reader) run(args []string, in input) string {
	r.depth++
	defer func() { r.depth-- }()
	if len(args) == 0 || !r.spend(len(args)*len(r.folders)+len(in.text)/64) {
		return ""
	}
	name := Program(args[0])
	switch name {
	case "cd", "pushd", "popd":
		r.changeFolder(name, args[1:])
		return ""
	case "eval":
		return r.source(strings.Join(args[1:], " "))
	case "trap":
		return r.apart(func() string { return r.source(strings.TrimPrefix(strings.Join(args[1:min(2, len(args))], ""), "-")) })
	case "read":
		names := slices.DeleteFunc(slices.Clone(args[1:]), func(arg string) bool { return !syntax.ValidName(arg) })
		for _, variable := range names {
			if r.set(variable, in.text); in.text == "" || strings.ContainsAny(in.text, " \n") {
				r.set(variable, Unknown)
			}
		}
		return ""
	case "shift", "set", "unset":
		for variable := range r.vars {
			if !syntax.ValidName(variable) || slices.Contains(args, variable) {
				r.vars[variable] = Unknown
			}
		}
		r.spend(len(r.vars))
	case "sh", "bash", "zsh", "dash", "ksh", "ash":
		if out, ok := r.subshell(args, in); ok {
			return out
		}
	case "find":
		return r.find(args, in)
	}
	for _, w := range wrappers {
		if Among(w.names, name) {
			return r.unwrap(name, args[1:], w.valued, w.operands, in)
		}
	}
	r.emit(args, in)
	return r.output(name, args[1:], in)
}
