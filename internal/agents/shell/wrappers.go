package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// wrappers only start the command that follows their own options.
var wrappers = []struct {
	names, valued string
	operands      int
}{
	{"nohup command builtin setsid caffeinate unbuffer chronic busybox noglob xvfb-run", "", 0},
	{"exec", "-a", 0},
	{"time", "-f --format", 0},
	{"nice ionice", "-n -c", 0},
	{"stdbuf", "-i -o -e", 0},
	{"timeout gtimeout", "-s -k --signal --kill-after", 1},
	{"taskset flock", "-w", 1},
	{"sudo doas", "-u -g -p -h -C -D --user", 0},
	{"env cross-env", "-u --unset", 0},
	{"watch", "-n --interval", 0},
	{"xargs", "-n -P -I -L -d -s -E -J --max-args --max-procs", 0},
}

func (r *reader) unwrap(name string, args []string, valued string, operands int, in input) string {
	mark := ""
	for len(args) > 0 {
		arg := args[0]
		variable, value, assigns := strings.Cut(arg, "=")
		if assigns && syntax.ValidName(variable) {
			r.script.Set = append(r.script.Set, Variable{variable, value})
		} else if !strings.HasPrefix(arg, "-") {
			break
		}
		args = args[1:]
		switch {
		case name == "command" && Among("-v -V", arg):
			return Unknown
		case name == "env" && arg[0] == '-' && !Among("- -- -i -u --unset", arg), name == "time" && (strings.HasPrefix(arg, "-o") || strings.HasPrefix(arg, "--o")),
			name == "xargs" && (strings.HasPrefix(arg, "-a") || strings.HasPrefix(arg, "--a")):
			r.err = ErrSyntax
		case Among(valued, arg) && len(args) > 0:
			if arg == "-I" || arg == "-J" {
				mark = args[0]
			}
			args = args[1:]
		case strings.HasPrefix(arg, "-I"):
			mark = arg[2:]
		case arg == "-i" || strings.HasPrefix(arg, "--replace"):
			mark = "{}"
		}
	}
	args = args[min(operands, len(args)):]
	switch name {
	case "sudo", "doas":
		r.script.Elevated = true
	case "env":
		if len(args) == 0 {
			args = []string{"printenv"}
		}
	case "watch":
		return r.apart(func() string { return r.source(strings.Join(args, " ")) })
	case "xargs":
		if !in.piped {
			in.text = Unknown
		}
		return r.each(args, mark, strings.Fields(in.text))
	case "command", "builtin", "time":
		return r.run(args, in)
	}
	return r.apart(func() string { return r.run(args, in) })
}

// each reads a command that is given items, in place of mark or else at its end.
func (r *reader) each(args []string, mark string, items []string) (out string) {
	if len(args) == 0 {
		return strings.Join(items, " ")
	}
	if mark == "" || len(items) == 0 {
		return r.apart(func() string { return r.run(slices.Concat(args, items), input{}) })
	}
	for _, item := range items {
		filled := slices.Clone(args)
		for i, arg := range filled {
			if !r.spend(1 + (len(arg)+strings.Count(arg, mark)*len(item))/64) {
				return Unknown
			}
			filled[i] = strings.ReplaceAll(arg, mark, item)
		}
		out = r.join(out, r.apart(func() string { return r.run(filled, input{}) }))
	}
	return out
}

// subshell reads `sh -c TEXT` and a shell that is fed its script.
func (r *reader) subshell(args []string, in input) (string, bool) {
	inline, rest := false, args[1:]
	for len(rest) > 0 && strings.HasPrefix(rest[0], "-") {
		flag := rest[0]
		if rest = rest[1:]; strings.HasPrefix(flag, "--") {
			if !Among("-- --login --norc --noprofile", flag) {
				return "", false
			}
			continue
		}
		inline = inline || strings.Contains(flag, "c")
		if strings.HasSuffix(flag, "o") && len(rest) > 0 {
			rest = rest[1:]
		}
	}
	switch {
	case inline && len(rest) > 0:
		return r.apart(func() string {
			r.vars = map[string]string{"0": strings.Join(rest[1:min(2, len(rest))], "")}
			r.positional(rest[min(2, len(rest)):])
			return r.source(rest[0])
		}), true
	case len(rest) == 0 && in.text != "":
		// What is known of a pipe is a likeness, good enough to find harm but not to rule it out.
		r.apart(func() string { return r.source(in.text) })
	}
	return "", false
}

func (r *reader) find(args []string, in input) string {
	var roots, names, own []string
	for _, arg := range args[1:] {
		if Among("-L -H -P -E", arg) {
			continue
		}
		if strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" {
			break
		}
		roots = append(roots, arg)
	}
	if roots == nil {
		roots = []string{"."}
	}
	for i := 1; i+1 < len(args); i++ {
		excluded := Among("! -not", args[i-1]) || i+2 < len(args) && args[i+2] == "-prune"
		if Among("-name -iname -path -ipath", args[i]) && !excluded {
			names = append(names, strings.ReplaceAll(args[i+1], "*", Some))
		}
	}
	if names == nil {
		names = []string{Some}
	}
	if !r.spend(len(roots) * len(names)) {
		return Unknown
	}
	var found []string
	for _, root := range roots {
		for _, name := range names {
			found = append(found, root+"/"+name)
		}
	}
	out := strings.Join(found, "\n")
	for i := 0; i < len(args); i++ {
		switch {
		case args[i] == "-delete":
			r.emit(append([]string{"rm"}, found...), input{})
		case Among("-exec -execdir -ok -okdir", args[i]):
			start := i + 1
			for i < len(args) && args[i] != ";" && (args[i] != "+" || args[i-1] != "{}") {
				i++
			}
			out = r.join(out, r.each(args[start:i], "{}", found))
		case Among("-fprint -fprint0 -fprintf -fls", args[i]) && i+1 < len(args):
			r.script.Files = append(r.script.Files, File{Path: args[i+1], Folders: r.folders, Written: true, Text: Unknown})
		default:
			own = append(own, args[i])
		}
	}
	r.emit(own, in)
	return out
}
