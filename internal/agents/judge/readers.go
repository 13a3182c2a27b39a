package judge

import (
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/shell"
)

const (
	// These show no file's content.
	lookers = "echo printf true false : test [ pwd ls dir eza exa lsd stat file du df wc which whereis type whoami id groups uname arch nproc uptime free vm_stat sw_vers " +
		"lscpu lsblk lsb_release nvidia-smi basename dirname realpath readlink sleep seq expr bc cal tr yes exit return break continue wait jobs shift unset umask ulimit clear " +
		"tput tty locale getconf pgrep pidof pstree top lsof netstat ss find uuidgen mktemp md5 md5sum sha1sum sha256sum sha512sum shasum cksum sync disown deactivate cloc tokei scc dirs"
	// These show the files that they are given.
	viewers = "cat head tail less more bat batcat nl tac rev cut paste join comm cmp column fold fmt expand unexpand od hexdump strings zcat gzcat bzcat xzcat zipinfo " +
		"nm objdump readelf otool ldd size numfmt pr identify ffprobe pdfinfo csvlook csvstat csvcut"
	searchFlags = "-e -f -m -A -B -C -g -t --regexp --file --glob --iglob --type --type-not --include --exclude --exclude-dir --max-count --max-depth --context"
)

// reader covers the programs that only read, unless a flag says otherwise.
func (h *hearing) reader(name string, args []string, c shell.Command) bool {
	o := parse(args, "")
	if among("wc du sort file", name) { // they repeat the lines of a list of files in their errors
		h.read(parse(args, "--files0-from --files-from").values("--files0-from --files-from")...)
	}
	switch {
	case name == "bc", name == "file" && o.has("-f -m"), mentions(name, "sum") && among(lookers, name) && o.has("-c --check"):
		h.read(o.operands...)
	case name == "printf" && o.has("-v"):
		return false
	case among(lookers, name):
	case among(viewers, name):
		if name == "less" && o.mayHave("-o -O --log-file") || o.mayHave("--pager") {
			return false
		}
		h.read(o.operands...)
	case among("grep egrep fgrep zgrep rg ag ack", name):
		return h.search(name, args, c)
	case among("diff colordiff", name):
		h.readTree(o.operands...)
	case among("fd fdfind", name):
		return h.fd(args, c)
	case among("sort tree base64 iconv shuf", name):
		o = parse(args, "-o --output -k -t -I -L")
		if h.write(o.values("-o --output")...); name != "tree" {
			h.read(o.operands...)
		}
		return !o.mayHave("--compress-program")
	case among("uniq xxd", name):
		o = parse(args, "-f -s -l -w -g")
		h.read(o.operands...)
		h.write(from(o.operands, 1)...)
	case among("jq yq", name):
		o = parse(args, "--arg --argjson --indent -o")
		if h.read(from(o.operands, 1)...); o.has("-i --inplace") {
			h.write(from(o.operands, 1)...)
		}
		for _, operand := range o.operands {
			if operand == "env" || mentions(operand, "$ENV env( load( load_str(") || strings.HasPrefix(operand, "env.") || strings.HasPrefix(operand, "env ") {
				h.hold(Credentials, "read the environment with "+name)
			}
		}
	case among("sed gsed", name):
		return h.sed(args)
	case among("awk gawk mawk", name):
		return h.awk(args)
	case name == "printenv" || name == "set" && len(args) == 0:
		if len(o.operands) == 0 || slices.ContainsFunc(o.operands, secretName) || !shell.Known(strings.Join(args, "")) {
			h.hold(Credentials, spell("show the environment's secrets", o.operands))
		}
	case name == "set" || name == "shopt":
		return !anyAmong("dotglob nocaseglob expand_aliases cdable_vars -k", args)
	case name == "ps":
		return !o.has("-E") && (strings.HasPrefix(at(args, 0), "-") || !strings.Contains(at(args, 0), "e"))
	case name == "date":
		return !o.mayHave("--set -f --file") && !anyAmong("-s", args)
	case name == "hostname":
		return len(o.operands) == 0
	case name == "sysctl":
		return !o.has("-w -p") && !strings.Contains(strings.Join(args, ""), "=")
	case name == "man":
		return len(o.flags) == 0
	default:
		return false
	}
	return true
}

// fd judges the command that fd starts as if it were given some file of each folder searched.
func (h *hearing) fd(args []string, c shell.Command) bool {
	split := slices.IndexFunc(args, func(arg string) bool { return among("-x -X --exec --exec-batch", arg) })
	if split < 0 {
		return !parse(args, "").mayHave("-x -X --exec-batch")
	}
	o, command := parse(args[:split], "-e -t -d -E"), args[split+1:]
	if slices.ContainsFunc(o.flags, func(f flag) bool { return !among("-e -t -d -E", f.name) }) || len(command) == 0 || mentions(strings.Join(command, " "), "{ ;") {
		return false
	}
	folders := from(o.operands, 1)
	if len(folders) == 0 {
		folders = []string{"."}
	}
	h.readTree(folders...)
	h.named(strings.Trim(at(o.operands, 0), "^$"))
	for _, folder := range folders {
		found := folder + "/" + shell.Some
		for _, ending := range o.values("-e") {
			h.named(found + "." + ending)
		}
		h.inner(append(slices.Clone(command), found), shell.Command{Args: c.Args})
	}
	return true
}

func (h *hearing) search(name string, args []string, c shell.Command) bool {
	o := parse(args, searchFlags)
	files := o.operands
	if !o.has("-e -f --regexp --file --files") {
		files = from(files, 1)
	}
	if len(files) == 0 && (o.has("-r -R --recursive") || !c.Piped && !strings.Contains(name, "grep")) {
		files = []string{"."}
	}
	h.readTree(files...)
	h.read(o.values("-f --file")...)
	for _, glob := range o.values("-g --glob --iglob --include") {
		if !strings.HasPrefix(glob, "!") {
			h.named(glob)
		}
	}
	return !o.has("--pre --hostname-bin --pager")
}

func (h *hearing) sed(args []string) bool {
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "" }) // macOS: -i ''
	for i, arg := range args {
		if strings.HasPrefix(arg, "-i.") {
			args[i] = "-i"
		}
	}
	o := parse(args, "-e --expression -f --file")
	scripts, files := o.values("-e --expression"), o.operands
	if len(scripts) == 0 {
		scripts, files = []string{at(files, 0)}, from(files, 1)
	}
	if h.read(files...); o.mayHave("-i -I --in-place") {
		h.write(files...)
	}
	return !o.mayHave("-f --file") && plainSed(strings.Join(scripts, "\n"))
}

// plainSed says that a script has no command that runs a program or opens another file.
func plainSed(script string) bool {
	i := 0
	skipTo := func(end byte) {
		for i++; i < len(script) && script[i] != end; i++ {
			if script[i] == '\\' {
				i++
			}
		}
	}
	// In a pattern, the end mark does not count between square brackets.
	skipPattern := func(end byte) {
		for i++; i < len(script) && script[i] != end; i++ {
			switch script[i] {
			case '\\':
				i++
			case '[':
				i += bracketLength(script[i:]) - 1
			}
		}
	}
	for ; i < len(script); i++ {
		switch c := script[i]; {
		case c == '/':
			skipPattern('/')
		case c == '\\' && i+1 < len(script):
			i++
			skipPattern(script[i])
		case (c == 's' || c == 'y') && i+1 < len(script):
			i++
			end := script[i]
			if c == 's' {
				skipPattern(end)
			} else {
				skipTo(end)
			}
			skipTo(end)
			for i+1 < len(script) && strings.IndexByte("gpiImM0123456789", script[i+1]) >= 0 {
				i++
			}
		case strings.IndexByte("aic#", c) >= 0:
			skipTo('\n')
		case strings.IndexByte(":btT", c) >= 0:
			for i+1 < len(script) && strings.IndexByte(";\n} ", script[i+1]) < 0 {
				i++
			}
		case strings.IndexByte("0123456789,$!~+{}; \t\npPdDnNgGhHxqQlz=I"+shell.Some, c) < 0:
			return false
		}
	}
	return shell.Known(script)
}

// bracketLength measures the bracket expression that text starts with, such as []a] or [^[:space:]/].
func bracketLength(text string) int {
	i := len(text) - len(strings.TrimPrefix(strings.TrimPrefix(text[1:], "^"), "]"))
	for ; i < len(text) && text[i] != ']'; i++ {
		if text[i] == '[' && i+1 < len(text) && strings.IndexByte(":.=", text[i+1]) >= 0 {
			end := strings.Index(text[i+2:], text[i+1:i+2]+"]")
			if end < 0 {
				return len(text)
			}
			i += end + 3
		}
	}
	return i + 1
}

func (h *hearing) awk(args []string) bool {
	o := parse(args, "-F -v")
	program := at(o.operands, 0)
	h.read(from(o.operands, 1)...)
	if slices.ContainsFunc(o.flags, func(f flag) bool { return !among("-F -v", f.name) }) || mentions(program, "system getline ENVIRON ARGV @ "+shell.Unknown) {
		return false
	}
	// After print, a > or | outside brackets and strings sends the output elsewhere.
	printing, depth := false, 0
	for i := 0; i < len(program); i++ {
		switch c := program[i]; {
		case strings.HasPrefix(program[i:], "print"):
			printing, depth = true, 0
		case !printing:
		case c == '"':
			for i++; i < len(program) && program[i] != '"'; i++ {
				if program[i] == '\\' {
					i++
				}
			}
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ';' || c == '}':
			printing = false
		case (c == '>' || c == '|') && depth <= 0:
			return false
		}
	}
	return true
}
