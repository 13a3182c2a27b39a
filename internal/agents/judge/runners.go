package judge

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/shell"
)

// riskOf returns the concern that the name of a script, task or tool suggests, if any.
func riskOf(name string) string {
	words := agents.WordsOf(name)
	switch {
	case anyAmong("deploy redeploy rollout rollback provision teardown destroy promote ship", words), strings.Contains(strings.ToLower(name), "deploy"):
		return Deploys
	case anyAmong("publish unpublish push upload jib", words), slices.Contains(words, "release") && !anyAmong("build assemble bundle compile test lint notes", words):
		return Publishes
	case at(words, 0) == "test" && !anyAmong("prod production", words):
		return ""
	case anyAmong("flyway liquibase migrate migration seed drop dropdb flush truncate backfill restore loaddata", words) && !anyAmong("test status generate make", words),
		anyAmong("db database ecto schema", words) && anyAmong("reset setup create load update init up down", words):
		return Database
	case anyAmong("delete remove rm wipe purge nuke prune uninstall reset erase cleanup", words):
		return Deletes
	case anyAmong("secret secrets credentials login rotate", words) && !slices.Contains(words, "test"):
		return Credentials
	case anyAmong("prod production staging live", words) && !anyAmong("build test lint compile", words), anyAmong("send notify apply", words) && !slices.Contains(words, "spotless"):
		return Deploys
	}
	return ""
}

// tasks holds a task whose name says that it does more than build.
func (h *hearing) tasks(name string, args, tasks []string) {
	for _, task := range tasks {
		concern := riskOf(task)
		if !shell.Known(task) {
			concern = Unreadable
		}
		if concern != "" {
			h.hold(concern, "run "+spell(name, args))
		}
	}
}

// program judges one of the project's own programs or scripts, by its name and what it is asked to do.
func (h *hearing) program(path string, args []string) {
	h.runsMade(path)
	if !h.inside(path) || strings.HasPrefix(path, "/dev/") || !h.inProject(path) && among(".sh .bash", filepath.Ext(path)) || strings.Contains(path, shell.Some) {
		h.hold(Outside, "run "+path+", from outside the project")
	}
	names := []string{filepath.Base(path)}
	if among("deploy release migrations", filepath.Base(filepath.Dir(path))) && !strings.Contains(path, "target/") && !strings.Contains(path, "build/") {
		names = append(names, filepath.Base(filepath.Dir(path)))
	}
	for _, arg := range args {
		if !strings.ContainsAny(arg, "/. ") && arg != "--release" {
			names = append(names, arg)
		}
	}
	h.tasks(path, args, names)
	h.work(path, args)
}

// work judges a tool that builds, tests or formats: it must work in the project, and be pointed nowhere else.
func (h *hearing) work(name string, args []string) {
	if h.change("run " + spell(name, args)); !h.inside(".") {
		h.hold(Outside, "run "+name+" outside the project")
	}
	for i, arg := range args {
		path := h.untilde(valueOf(arg))
		switch {
		case !shell.Known(arg):
			h.hold(Unreadable, "run "+name+" with arguments that are only known when it runs")
		case len(path) > maxPath || !strings.ContainsAny(path, "./") || strings.HasPrefix(arg, "-I") || strings.HasPrefix(arg, "-L") || among("-I -L --python", at(args, i-1)):
		case h.guard(path):
		case h.reaches(path) && (!h.installed(path) || !mentions(filepath.Base(path), "python clang gcc g++")):
			h.write(path)
		default:
			h.named(path)
		}
	}
}

// reaches tells a path that leads somewhere of note from text that only looks like one, such as "/api/users".
func (h *hearing) reaches(path string) bool {
	if filepath.IsAbs(path) {
		top, _, _ := strings.Cut(path[1:], "/")
		return top != "" && (among("etc usr var opt home root Users Library", top) || under(path, h.place.Home) || exists("/"+top))
	}
	return strings.Contains(path, "../") || path == ".." || h.leads(path, runsLater)
}

// runner covers the programs that run named tasks, or another program.
func (h *hearing) runner(name string, args []string, c shell.Command) bool {
	switch {
	case among("npm pnpm yarn bun", name):
		return h.packages(name, args, c)
	case among("npx pnpx bunx uvx", name):
		h.launch(args, c)
	case among("uv poetry pipenv pdm rye hatch conda pixi pipx", name) && at(args, 0) == "run", among("bundle composer mise asdf opam", name) && at(args, 0) == "exec":
		h.launch(args[1:], c)
	case name == "xcrun" && !strings.HasPrefix(at(args, 0), "--show"):
		h.launch(args, c)
	case name == "coverage" && at(args, 0) == "run":
		h.interpreter("python", args[1:], c)
	case among("go cargo dotnet deno swift dart zig", name) && at(args, 0) == "run":
		if !h.tool(name, args) || name == "go" && strings.Contains(at(args, 1), "@") {
			return false
		}
		h.tasks(name, args, slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "-") }))
	case among("make gmake just task rake mage ninja gradle gradlew mvn mvnw sbt ant lein mix turbo nx lerna gulp grunt tox nox rails artisan manage.py console", name):
		h.taskRunner(name, args)
	default:
		return false
	}
	return true
}

func (h *hearing) taskRunner(name string, args []string) {
	o := parse(args, "--tests -pl -C -f --filter -x -e")
	tasks := slices.DeleteFunc(slices.Clone(o.operands), func(task string) bool { return strings.ContainsAny(task, "/=") })
	if begins(tasks, "test|generate|g|makemigrations|showmigrations|sqlmigrate|check") && among("rails artisan manage.py mix", name) {
		tasks = nil
	}
	h.tasks(name, args, tasks)
	h.work(name, args)
	makes := among("make gmake ninja just", name)
	if makes && (slices.Contains(tasks, "install") || o.has("--eval -E --command") || slices.Contains(o.values("-f"), "-")) ||
		anyAmong("shell shell_plus dbshell console c runner tinker eval exec exec:exec createsuperuser changepassword dumpdata", tasks) || anyAmong("production", o.values("-e")) {
		h.hold(Unknown, "run "+spell(name, args))
	}
	for _, operand := range o.operands {
		if variable, value, ok := strings.Cut(operand, "="); ok {
			h.variable(shell.Variable{Name: variable, Value: value})
		}
	}
}

// launch judges `RUNNER [flags] PROGRAM ...`.
func (h *hearing) launch(args []string, c shell.Command) {
	for strings.HasPrefix(at(args, 0), "-") && !among("-m -c --call", args[0]) {
		if among("--with --python -p --package --from --extra --group --project --directory -n -w --sdk --env-file", args[0]) {
			h.work(c.Args[0], args[:min(2, len(args))])
			args = from(args, 1)
		}
		args = from(args, 1)
	}
	name := at(args, 0)
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	if name == "-m" || strings.HasSuffix(name, ".py") {
		h.interpreter("python", args, c)
	} else if len(args) > 0 {
		if strings.HasPrefix(name, "@") {
			name = shell.Program(name)
		}
		h.inner(append([]string{name}, args[1:]...), c)
	}
}

func (h *hearing) packages(name string, args []string, c shell.Command) bool {
	rest := args
	for strings.HasPrefix(at(rest, 0), "-") || at(rest, 0) == "workspace" {
		if among("--filter -F -C --dir --prefix --cwd --workspace workspace", rest[0]) || name == "npm" && rest[0] == "-w" {
			rest = from(rest, 1)
		}
		rest = from(rest, 1)
	}
	verb := at(rest, 0)
	switch {
	case begins(rest, "ls|list|ll|view|info|show|outdated|why|explain|search|root|prefix|bin|help|pkg get|config get registry|pm ls") || verb == "" && len(args) == 1 && args[0] == "-v":
		return true
	case anyAmong("-g --global global --location=global", args):
		h.hold(Outside, "change the whole machine's packages: "+spell(name, args))
	case among("exec dlx x", verb):
		h.launch(rest[1:], c)
		rest = args[:len(args)-len(rest)]
		h.work(name, rest)
		return true
	case among("run run-script", verb):
		h.tasks(name, args, asked(parse(rest[1:], "--filter -w --workspace").operands))
	case verb == "" || among("install i ci add remove uninstall rm un update up upgrade dedupe prune audit test t start init create pack rebuild pkg fund", verb):
	case name == "npm" || among("config set token login logout adduser owner access deprecate dist-tag tag npm link unlink version cache store env node", verb) || anyAmong("-e --eval -p --print", args) && name == "bun":
		return false
	case among("prisma drizzle-kit knex wrangler vercel rimraf supabase changeset lerna nx turbo gh-pages netlify np surge sst serverless sls cdk firebase", verb):
		h.inner(rest, c)
	case verb == "workspaces":
		h.tasks(name, args, rest)
	default:
		h.tasks(name, args, asked(rest))
	}
	h.work(name, args)
	return true
}

// asked returns a script's name and the plain words after it. What follows a test runner only picks tests.
func asked(words []string) []string {
	if among(builders, at(words, 0)) || strings.HasPrefix(at(words, 0), "test") {
		return words[:1]
	}
	return append([]string{at(words, 0)}, slices.DeleteFunc(slices.Clone(from(words, 1)), func(word string) bool { return strings.ContainsAny(word, "/.") })...)
}

// container covers a command that is run in one of the project's containers, which is judged as if it ran here.
func (h *hearing) container(name string, args []string, c shell.Command) bool {
	if name == "docker" && at(args, 0) == "compose" {
		args = args[1:]
	} else if name != "docker-compose" && (name != "docker" || at(args, 0) != "exec") {
		return false
	}
	if !among("exec run", at(args, 0)) {
		return false
	}
	for args = args[1:]; among("-T -i -t -it --rm --no-deps", at(args, 0)); {
		args = args[1:]
	}
	if len(args) < 2 || strings.HasPrefix(args[0], "-") {
		return false
	}
	h.change("run a command in " + args[0])
	h.inner(args[1:], c)
	return true
}
