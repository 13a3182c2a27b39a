package judge

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sotto/sotto/internal/agents/shell"
)

const (
	// Inline code that uses one of these names can do more than compute, read and write.
	powerfulNames = "system popen subprocess spawn spawnsync exec execsync execv execvp execl execfile eval fork pty child_process shell_exec passthru proc_open qx syscall ctypes cffi " +
		"__import__ importlib getattr __builtins__ builtins __dict__ __subclasses__ globals runpy pickle marshal b64decode atob fromhex fromcharcode chr codecs binding constructor " +
		"shutil fileutils remove removedirs unlink unlinksync rmtree rmdir rmdirsync rm rmsync rm_rf rimraf truncate rename renamesync chmod chown symlink symlinksync symlink_to chdir kill " +
		"socket requests urllib urllib2 urllib3 httpx aiohttp http https net dgram fetch axios curl_init smtplib ftplib paramiko webbrowser lwp websocket " +
		"boto3 botocore kubernetes docker psycopg psycopg2 pymysql pymongo redis pg prismaclient execute executescript commit drop drop_all delete deletemany delete_all destroy_all destroy flushall " +
		"environ environb getenv env dotenv load_dotenv keyring netrc expanduser expandvars homedir home pardir parent parents command"
	writingNames = "write write_text write_bytes writelines writefile writefilesync appendfile appendfilesync createwritestream copyfile copyfilesync cpsync file_put_contents dump to_csv save mkdir makedirs touch w wb a w+ r+"
)

func (h *hearing) interpreter(name string, args []string, c shell.Command) bool {
	inline, valued := "-e", ""
	switch name {
	case "python", "pypy":
		inline, valued = "-c", "-W -X"
	case "node", "tsx", "ts-node":
		inline, valued = "-e -p --eval --print", "-r --require --import --loader"
	case "ruby", "rscript", "lua", "julia", "elixir":
		valued = "-I"
	case "perl":
		inline = "-e -E -pe -ne -lne -lane -ane -nle"
	case "php":
		inline, valued = "-r", "-d -S -t"
	case "sh", "bash", "zsh", "dash", "source", ".":
		inline = ""
	case "apply_patch", "applypatch":
		h.patch(strings.Join(append(slices.Clone(args), c.Input), "\n"))
		return shell.Known(c.Input + strings.Join(args, ""))
	default:
		return false
	}
	h.change("run " + spell(name, args))
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case among(inline, arg):
			h.code(name, at(args, i+1))
			rest := from(args, i+2)
			if name == "perl" || name == "ruby" {
				h.write(parse(rest, "").operands...)
			}
			h.work(name, rest)
			return !anyAmong(inline, rest)
		case arg == "-m" && inline == "-c":
			h.module(from(args, i+1), c)
			return true
		case arg == "-n" && inline == "", among("--test --check -l -S", arg) && name != "perl" && inline != "":
			h.work(name, args)
			return true
		case among(valued, arg):
			i++
		case arg == "-":
			i = len(args)
		case strings.ContainsAny(arg, ";(`<\"'\n") || strings.Contains(arg, " ") && !h.leads(arg, exists): // code, after a flag that is not known
			return false
		case !strings.HasPrefix(arg, "-"):
			if inline == "" && mentions(arg, "/bin/activate /.cargo/env /nvm.sh") && shell.Known(arg) {
				return true
			}
			if h.named(arg); !h.tool(shell.Program(arg), args[i+1:]) {
				h.program(arg, args[i+1:])
			}
			return true
		case strings.HasPrefix(arg, "--"):
			h.named(valueOf(arg))
		}
	}
	if !c.Piped || inline == "" {
		return len(args) == 1 && among("-v -V", args[0])
	}
	h.code(name, c.Input)
	return true
}

func (h *hearing) module(args []string, c shell.Command) {
	name := at(args, 0)
	top, _, dotted := strings.Cut(name, ".")
	switch {
	case among("venv unittest doctest py_compile timeit compileall json.tool build ensurepip site pydoc cProfile platform sysconfig", name):
		if h.work(name, args[1:]); name == "timeit" {
			h.code("python", strings.Join(args, "\n"))
		}
	case name == "http.server" && slices.ContainsFunc(args, loopback):
		h.work(name, args[1:])
	case !among("http smtpd urllib", top) && (top != "" && dotted || h.ownModule(top)):
		h.program(strings.ReplaceAll(name, ".", "/"), args[1:])
	default:
		h.inner(args, c)
	}
}

// code judges a program given inline. It passes if it is plain, names nothing powerful even in a string, and every path in it would pass.
func (h *hearing) code(language, text string) {
	names := strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '+' })
	writes, powerful := anyAmong(writingNames, names), anyAmong(powerfulNames, names)
	for literal := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune("'\"`\n", c) }) {
		if len(literal) > maxPath || !strings.ContainsAny(literal, "./") || strings.ContainsAny(literal, "()=,;") {
			continue
		}
		for path := range strings.FieldsSeq(literal) {
			if path = h.untilde(path); writes || powerful {
				if h.guard(path); among(hostFolders, shell.Program(path)) {
					h.guardTree(path)
				}
			}
			if h.named(path); writes && h.reaches(path) {
				h.write(path)
			}
		}
	}
	shells := among("perl ruby php", language) && mentions(text, "` %x") || language == "perl" && (slices.Contains(names, "open") || mentions(text, "/ee"))
	if powerful || shells || len(text) > maxMade || !h.plainCode(language, text) || text == "" || !shell.Known(text) || mentions(text, `\x \u00 fs[ )[' )["`) && language != "python" {
		h.hold(Unreadable, "run "+language+" code that may do more than compute")
	}
}
