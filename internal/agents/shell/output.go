package shell

import (
	"path/filepath"
	"slices"
	"strings"
)

// output returns a likeness of what a command prints, so that `cat $(git ls-files)` is not taken to read just anything.
func (r *reader) output(name string, args []string, in input) string {
	operands := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
	first := ""
	if len(operands) > 0 {
		first = operands[0]
	}
	has := func(flags string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return Among(flags, arg) })
	}
	switch name {
	case "pwd":
		return r.folder()
	case "echo":
		if text := strings.Join(args, " "); !strings.Contains(text, `\`) {
			return strings.TrimSpace(strings.TrimPrefix(text, "-n"))
		}
	case ":", "true":
		return ""
	case "printf":
		if len(args) == 1 && !strings.ContainsAny(first, `%\`) {
			return first
		}
	case "cut":
		if has("-d:") && has("-f1") && in.piped {
			return Some
		}
	case "cat":
		if len(args) == 1 && first == "/dev/null" {
			return ""
		}
		if len(args) == 0 {
			return in.text
		}
	case "head", "tail", "sort", "uniq":
		if in.piped && strings.Trim(strings.Join(operands, ""), "+0123456789") == "" {
			return in.text
		}
	case "grep", "egrep", "rg", "fd":
		if name == "fd" || has("-l -rl -lr -Rl -ril -rli -rlE -rlZ -rIl -L --files --files-with-matches") {
			return beneath(operands[min(1, len(operands)):])
		}
		if in.piped && len(operands) == 1 && !has("-o -oE -Eo -oP") {
			return in.text
		}
	case "ls", "gofmt":
		if !has("-a -A") {
			return beneath(operands)
		}
	case "dirname":
		return filepath.Dir(first) + unknownOf(first)
	case "basename":
		return filepath.Base(first) + unknownOf(first)
	case "realpath", "readlink":
		return first
	case "pgrep", "pidof":
		return Unknown + strings.Join(operands, Unknown)
	case "which":
		return "/usr/bin/" + first
	case "mktemp":
		return "/tmp/" + Some
	case "date", "nproc", "seq", "wc", "whoami", "id", "uname", "hostname", "uuidgen", "sysctl", "getconf", "pkg-config":
		return Some
	case "go", "npm", "brew", "rustc", "xcrun":
		if has("env root --prefix --print -m --show-sdk-path") {
			return r.start.Home + "/" + Some
		}
		if first == "list" {
			return Some
		}
	case "git":
		if has("--show-toplevel") && r.inProject(r.folder()) {
			return r.start.Project
		}
		if Among("ls-files merge-base describe rev-list", first) || has("--name-only --show-current -l HEAD") && !has("show") {
			return Some
		}
	}
	return Unknown
}

func unknownOf(word string) string {
	if Known(word) {
		return ""
	}
	return Unknown
}

// beneath stands for some files in the given folders.
func beneath(folders []string) string {
	if len(folders) == 0 {
		return Some
	}
	return strings.Join(folders, "/"+Some+"\n") + "/" + Some
}
