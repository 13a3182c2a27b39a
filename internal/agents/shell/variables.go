package shell

import (
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (r *reader) parameter(p *syntax.ParamExp) string {
	if p.Param == nil {
		r.err = ErrSyntax
		return Unknown
	}
	if p.Index != nil {
		r.within(p.Index)
	}
	if p.Length {
		return Some
	}
	if p.Exp != nil && (p.Exp.Op == syntax.AlternateUnset || p.Exp.Op == syntax.AlternateUnsetOrNull) {
		return r.text(p.Exp.Word)
	}
	value := r.variable(p.Param.Value)
	switch {
	case p.Excl:
		r.err = ErrSyntax
	case p.Slice != nil:
		r.within(p.Slice.Offset)
		r.within(p.Slice.Length)
	case p.Repl != nil:
		from, to := r.text(p.Repl.Orig), r.text(p.Repl.With)
		if from != "" && !strings.ContainsAny(from, "*?[#%"+Unknown) && strings.Count(value, from) <= 1 {
			return strings.Replace(value, from, to, 1)
		}
	case p.Exp == nil:
		return value
	default:
		switch word := r.text(p.Exp.Word); {
		case p.Exp.Op == syntax.OtherParamOps:
			r.err = ErrSyntax
		case (p.Exp.Op == syntax.DefaultUnset || p.Exp.Op == syntax.DefaultUnsetOrNull) && value != "":
			return value
		case p.Exp.Op == syntax.RemSmallSuffix && word == ".*":
			return strings.TrimSuffix(value, filepath.Ext(value))
		case p.Exp.Op == syntax.RemSmallSuffix && !strings.ContainsAny(word, "*?["+Unknown):
			return strings.TrimSuffix(value, word)
		case p.Exp.Op == syntax.RemLargePrefix && word == "*/":
			return filepath.Base(value)
		}
	}
	return Unknown
}

func (r *reader) variable(name string) string {
	if value, ok := r.vars[name]; ok {
		if !r.spend(len(value) / 16) {
			return Unknown
		}
		return value
	}
	switch name {
	case "HOME":
		return r.start.Home
	case "PWD":
		return r.folder()
	case "CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR":
		return r.start.Project
	case "TMPDIR":
		return "/tmp/"
	case "PATH":
		return "/usr/bin"
	case "XDG_CONFIG_HOME":
		return r.start.Home + "/.config"
	case "XDG_DATA_HOME":
		return r.start.Home + "/.local/share"
	case "GOPATH", "GOROOT", "GOMODCACHE", "CARGO_HOME", "JAVA_HOME", "VIRTUAL_ENV":
		return r.start.Home + "/" + Some
	case "USER":
		return filepath.Base(r.start.Home)
	case "!":
		return Job
	case "?", "$", "#", "RANDOM", "SECONDS", "UID", "PORT", "PIPESTATUS":
		return Some
	}
	r.script.Inherited = append(r.script.Inherited, name)
	return Unknown
}
