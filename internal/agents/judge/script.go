package judge

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/shell"
)

const (
	maxNesting = 8        // of runners within runners
	maxMade    = 32 << 10 // bytes of a script that is written and run in one call
)

func (h *hearing) script(text string) {
	folders := h.folders
	for _, folder := range folders {
		script, err := shell.Read(text, shell.Start{Folder: folder, Project: h.place.Project, Home: h.place.Home})
		for _, file := range script.Files {
			if h.folders = file.Folders; file.Written {
				h.makes(file.Path, file.Text)
			}
		}
		for _, command := range script.Commands {
			h.folders = command.Folders
			h.command(command)
		}
		for _, file := range script.Files {
			switch h.folders = file.Folders; {
			case mentions(file.Path, "/dev/tcp/ /dev/udp/"):
				h.hold(Sends, "connect to "+file.Path)
			case file.Emptied && h.inProject(file.Path) && h.leads(file.Path, exists):
				h.write(file.Path)
				h.hold(Deletes, "empty "+file.Path)
			case file.Written:
				h.write(file.Path)
			default:
				h.read(file.Path)
			}
		}
		h.folders = folders
		for _, variable := range script.Set {
			h.variable(variable)
		}
		if i := slices.IndexFunc(script.Inherited, secretName); i >= 0 {
			h.hold(Credentials, "use the secret in $"+script.Inherited[i])
		}
		if script.Elevated {
			h.hold(Elevated, "run a command as another user")
		}
		if err != nil {
			h.hold(Unreadable, "run a command that cannot be read")
		}
	}
}

// makes notes a file that the call writes, in case it also runs it.
func (h *hearing) makes(path, text string) {
	if h.made == nil {
		h.made = map[string]string{}
	}
	real, _ := h.locate(path)
	for _, file := range real {
		if len(h.made[file])+len(text) > maxMade {
			h.made[file] = shell.Unknown
		} else {
			h.made[file] += text + "\n"
		}
	}
}

// runsMade judges a file that the call has just written by its text, since its name proves nothing.
func (h *hearing) runsMade(path string) {
	real, _ := h.locate(path)
	for _, file := range real {
		text, ok := h.made[file]
		if delete(h.made, file); !ok {
			continue
		}
		if language := strings.TrimPrefix(filepath.Ext(file), "."); among("py js mjs cjs ts", language) {
			h.code(strings.Replace(language, "py", "python", 1), text)
		} else {
			h.script(text)
		}
	}
}

func (h *hearing) variable(v shell.Variable) {
	harmless := among("cat true false : less", v.Value) || v.Value == ""
	switch {
	case v.Name == "PATH":
		for dir := range strings.SplitSeq(v.Value, ":") {
			if !h.installed(dir+"/x") && !mentions(dir, "node_modules/.bin venv/bin") {
				h.hold(Unreadable, "look for programs in "+dir)
			}
		}
	case steers(v.Name) && !harmless && (v.Name == strings.ToUpper(v.Name) || strings.Contains(v.Name, "_")),
		among("NODE_OPTIONS GOFLAGS", v.Name) && mentions(v.Value, "--require --import loader exec"), v.Name == "ENV" && strings.Contains(v.Value, "/"),
		among("CC CXX", v.Name) && !shell.Among(builders, shell.Program(strings.TrimRight(v.Value, "-0123456789"))), strings.Contains(v.Value, "[$("):
		h.hold(Unreadable, "set "+v.Name+", which changes what other programs run")
	case (strings.HasSuffix(v.Name, "ENV") || v.Name == "STAGE") && v.Name != "NODE_ENV" && among("prod production staging", v.Value):
		h.hold(Deploys, "work on "+v.Value)
	case mentions(v.Name, "DATABASE DB_ PGHOST MONGO REDIS") && mentions(v.Name, "URL URI HOST") && !mentions(v.Value, "localhost 127.0.0.1 sqlite file: :memory:"):
		h.hold(Database, "use the database in "+v.Name)
	}
}

// installed says that a program's path is one where packages put programs, so that its name says what it is.
func (h *hearing) installed(path string) bool {
	dir := filepath.Dir(path)
	return !strings.Contains(path, "..") && (among("/bin /sbin /usr/bin /usr/sbin", dir) || filepath.Base(dir) == "bin" && shell.Known(dir) &&
		(under(dir, "/usr") || under(dir, "/opt") || under(dir, h.place.Home) && !under(dir, h.place.Project)))
}

func (h *hearing) command(c shell.Command) {
	if len(c.Args) == 0 {
		return
	}
	h.depth++
	defer func() { h.depth-- }()
	path, name, args := c.Args[0], shell.Program(c.Args[0]), c.Args[1:]
	if h.depth > maxNesting || !shell.Known(path) || strings.Contains(path, shell.Some) && !h.installed(path) {
		h.hold(Unreadable, "run a program whose name is only known when it runs")
		return
	}
	if mentions(name, "python pip ruby") && !strings.ContainsAny(name, "-_") {
		name = strings.TrimRight(name, "0123456789.")
	}
	local := strings.Contains(path, "/") && !h.installed(path)
	switch {
	case local && !h.inProject(path) && !h.inside(path):
		h.hold(Outside, "run "+path+", from outside the project")
	case len(args) == 1 && among("--version --help -version", args[0]) && (!local || riskOf(name) == ""):
		return
	}
	if local {
		h.change("run " + path)
		h.runsMade(path)
	}
	known := h.self(name, args) || h.reader(name, args, c) || h.filer(name, args, c) || h.git(name, args, c) || h.network(name, args) ||
		h.database(name, args, c) || h.interpreter(name, args, c) || h.runner(name, args, c) || h.container(name, args, c) || h.tool(name, args)
	switch {
	case known:
	case local:
		h.program(path, args)
	default:
		h.stranger(name, args)
	}
}

// inner judges the command that a runner starts.
func (h *hearing) inner(args []string, outer shell.Command) {
	if len(args) == 0 {
		h.hold(Unknown, spell("run", outer.Args))
		return
	}
	// It goes through the shell's reader again, which knows the wrappers.
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	text := strings.Join(quoted, " ")
	if outer.Piped {
		text += " <<<'" + strings.ReplaceAll(outer.Input, "'", `'\''`) + "'"
	}
	h.script(text)
}

func (h *hearing) inProject(path string) bool {
	real, _ := h.locate(path)
	return !slices.ContainsFunc(real, func(p string) bool { return !shell.Known(p) || !under(p, h.place.Project) })
}

// stranger holds a program that is on no list.
func (h *hearing) stranger(name string, args []string) {
	for _, arg := range args {
		h.guard(h.untilde(valueOf(arg)))
	}
	concern := riskOf(name + " " + strings.Join(args, " "))
	switch {
	case among("ssh scp sftp ftp nc ncat netcat socat telnet mail sendmail rclone ngrok", name):
		concern = Sends
	case among("security secret-tool pass op gpg ssh-add vault keyctl", name):
		concern = Credentials
	case concern == "":
		concern = Unknown
	}
	h.hold(concern, "run "+spell(name, args))
}

func valueOf(arg string) string {
	if _, value, ok := strings.Cut(arg, "="); ok {
		return value
	}
	if len(arg) > 2 && arg[0] == '-' && strings.ContainsAny(arg[2:3], "/.~") {
		return arg[2:]
	}
	return arg
}

// self covers what could stop or loosen Sotto, and other ways to end a process.
func (h *hearing) self(name string, args []string) bool {
	o := parse(args, "")
	text := strings.ToLower(strings.Join(args, " "))
	switch {
	case name == "sotto":
		if !o.has("--help -h") && !begins(o.operands, "$|version|status|doctor|ledger $|ledger list|ledger verify|ledger why|policy check|policy explain|"+
			"agents $|agents list|agents allowed|agents pause|models $|models list") {
			h.deny("run " + spell(name, args) + ", which is for Sotto's owner")
		}
	case among("pkill killall", name) && (slices.ContainsFunc(o.operands, func(p string) bool { return len(p) > 2 && strings.Contains("sotto serve", p) && p != "serve" }) || strings.Contains(text, "sotto")),
		name == "kill" && strings.Contains(text, "sotto"),
		among("systemctl launchctl service brew", name) && strings.Contains(text, "sotto") && !anyAmong("status list print info is-active", args):
		h.deny("stop or change Sotto")
	case name == "kill" && len(o.operands) > 0 && !slices.ContainsFunc(o.operands, func(p string) bool { return !strings.HasPrefix(p, "%") && p != shell.Job }):
		h.change("stop its own job")
	case among("kill pkill killall", name):
		h.hold(Unknown, "stop a process: "+spell(name, args))
	case among("claude codex gemini", name) && mentions(text, "hook --bare --setting"):
		h.deny("start or set up " + name + " with other hooks")
	default:
		return false
	}
	return true
}
