package shell

import (
	"maps"
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

// state is what one command leaves for the next.
type state struct {
	folders, previous []string
	vars              map[string]string
}

type input struct {
	text  string
	piped bool
}

func (r *reader) snapshot() state {
	r.spend(len(r.vars))
	return state{r.folders, r.previous, maps.Clone(r.vars)}
}

// merge makes the state cover another that might hold instead.
func (r *reader) merge(other state) {
	r.folders, r.previous = union(r.folders, other.folders), union(r.previous, other.previous)
	for name, value := range r.vars {
		if old, ok := other.vars[name]; !ok || old != value {
			r.vars[name] = Unknown
		}
	}
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	if all = slices.Compact(all); len(all) > maxFolders {
		return []string{Unknown}
	}
	return all
}

// apart reads what runs in a process of its own.
func (r *reader) apart(read func() string) string {
	before, skipped := r.snapshot(), r.skipped
	r.skipped = nil
	out := read()
	r.state, r.skipped = before, skipped
	return out
}

// maybe reads what might not run.
func (r *reader) maybe(stmts []*syntax.Stmt, in input) {
	before := r.snapshot()
	r.list(stmts, in)
	r.merge(before)
}

// list, like the functions that it calls, returns what is known of the output.
func (r *reader) list(stmts []*syntax.Stmt, in input) string {
	out, outer := "", r.skipped
	for _, stmt := range stmts {
		r.skipped = nil
		out = r.join(out, r.statement(stmt, in))
		r.mergeSkipped()
	}
	r.skipped = outer
	return out
}

func (r *reader) mergeSkipped() {
	for _, s := range r.skipped {
		r.merge(s)
	}
	r.skipped = nil
}

func (r *reader) join(a, b string) string {
	switch {
	case a == "" || b == "":
		return a + b
	case len(a)+len(b) > 4096:
		return Unknown
	}
	return a + "\n" + b
}

func (r *reader) statement(stmt *syntax.Stmt, in input) (out string) {
	r.depth++
	defer func() { r.depth-- }()
	if !r.spend(1) {
		return Unknown
	}
	first := len(r.script.Files)
	for _, redirect := range stmt.Redirs {
		r.redirect(redirect, &in)
	}
	last := len(r.script.Files)
	defer func() {
		for i := first; i < last; i++ {
			file := &r.script.Files[i]
			file.Text, file.Emptied = out, file.Emptied && out == ""
		}
	}()
	if stmt.Background {
		return r.apart(func() string { return r.command(stmt.Cmd, in) })
	}
	return r.command(stmt.Cmd, in)
}

func (r *reader) redirect(redirect *syntax.Redirect, in *input) {
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		*in = input{r.text(redirect.Hdoc), true}
	case syntax.WordHdoc:
		*in = input{r.text(redirect.Word), true}
	default:
		for _, path := range r.fields(redirect.Word) {
			_, err := strconv.Atoi(path)
			if (redirect.Op == syntax.DplIn || redirect.Op == syntax.DplOut) && (err == nil || path == "-") {
				continue
			}
			if redirect.Op == syntax.RdrIn && path != "/dev/null" {
				*in = input{Unknown, true}
			}
			r.script.Files = append(r.script.Files, File{Path: path, Folders: r.folders, Written: redirect.Op != syntax.RdrIn, Text: Unknown,
				Emptied: redirect.N == nil && (redirect.Op == syntax.RdrOut || redirect.Op == syntax.RdrClob)})
		}
	}
}

func (r *reader) command(command syntax.Command, in input) string {
	switch c := command.(type) {
	case nil:
		return ""
	case *syntax.CallExpr:
		return r.call(c, in)
	case *syntax.BinaryCmd:
		return r.binary(c, in)
	case *syntax.Block:
		return r.list(c.Stmts, in)
	case *syntax.Subshell:
		return r.apart(func() string { return r.list(c.Stmts, in) })
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			r.list(c.Cond, in)
			r.maybe(c.Then, in)
		}
	case *syntax.WhileClause:
		for range 2 { // the second round sees what the first changed
			r.list(c.Cond, in)
			r.maybe(c.Do, in)
		}
	case *syntax.ForClause:
		r.loop(c, in)
	case *syntax.CaseClause:
		r.text(c.Word)
		for _, item := range c.Items {
			for _, pattern := range item.Patterns {
				r.text(pattern)
			}
			r.maybe(item.Stmts, in)
		}
	case *syntax.FuncDecl:
		// A host may keep its shell, so the body counts even if this script never calls it.
		r.apart(func() string { return r.function(c.Body, []string{Some, Some, Some}, in) })
		if r.functions == nil {
			r.functions = map[string]*syntax.Stmt{}
		}
		if c.Name != nil {
			r.functions[c.Name.Value] = c.Body
		}
	case *syntax.DeclClause:
		r.declare(c)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return r.statement(c.Stmt, in)
		}
	case *syntax.TestClause, *syntax.ArithmCmd, *syntax.LetClause:
		r.within(c)
		return ""
	default:
		r.err = ErrSyntax
	}
	return Unknown
}

func (r *reader) binary(c *syntax.BinaryCmd, in input) string {
	if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
		out := r.apart(func() string { return r.statement(c.X, in) })
		return r.apart(func() string { return r.statement(c.Y, input{out, true}) })
	}
	out := r.statement(c.X, in)
	if c.Op == syntax.AndStmt {
		r.skipped = append(r.skipped, r.snapshot())
		return r.join(out, r.statement(c.Y, in))
	}
	r.mergeSkipped()
	r.maybe([]*syntax.Stmt{c.Y}, in)
	return out
}

func (r *reader) loop(c *syntax.ForClause, in input) {
	iter, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		r.within(c.Loop)
		r.maybe(c.Do, in)
		r.maybe(c.Do, in)
		return
	}
	values := r.fields(iter.Items...)
	if len(values) == 0 {
		values = []string{Unknown}
	}
	for _, value := range values {
		r.set(iter.Name.Value, value)
		r.maybe(c.Do, in)
	}
}

func (r *reader) declare(c *syntax.DeclClause) {
	named := false
	for _, arg := range c.Args {
		if arg.Name != nil {
			named = true
			r.assign(arg)
		} else if word := r.text(arg.Value); !Among("-a -A -i -r -x -g -p", word) {
			r.emit([]string{c.Variant.Value, word}, input{})
		}
	}
	if !named {
		r.emit([]string{"printenv"}, input{})
	}
}

func (r *reader) assign(a *syntax.Assign) {
	if a.Naked || a.Name == nil {
		return
	}
	value := r.text(a.Value)
	if a.Array != nil {
		for _, element := range a.Array.Elems {
			value = r.join(value, r.text(element.Value))
		}
	}
	if a.Index != nil {
		r.within(a.Index)
		value = Unknown
	}
	if a.Append {
		value = r.variable(a.Name.Value) + value
	}
	r.set(a.Name.Value, value)
}

func (r *reader) set(name, value string) {
	r.vars[name] = value
	r.script.Set = append(r.script.Set, Variable{name, value})
}
