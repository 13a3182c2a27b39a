package judge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/shell"
)

const (
	gitReads = "status diff log show blame annotate grep shortlog describe rev-parse rev-list ls-files ls-tree cat-file merge-base name-rev show-ref for-each-ref " +
		"check-ignore check-attr count-objects diff-tree diff-index diff-files range-diff cherry whatchanged show-branch version help verify-commit verify-tag fsck merge-tree"
	gitSettings = "user.name user.email color.ui core.quotepath core.autocrlf core.filemode commit.gpgsign advice.detachedhead init.defaultbranch pull.rebase pull.ff diff.renames"
)

func (h *hearing) git(name string, args []string, c shell.Command) bool {
	if name != "git" {
		return false
	}
	folder := "."
	for strings.HasPrefix(at(args, 0), "-") {
		switch key, value, _ := strings.Cut(strings.ToLower(at(args, 1)), "="); {
		case args[0] == "-C":
			if args = args[1:]; filepath.IsAbs(at(args, 0)) {
				folder = args[0]
			} else {
				folder += "/" + at(args, 0)
			}
		case args[0] == "-c":
			if args = args[1:]; !among(gitSettings, key) && !among("cat true", value) {
				h.hold(Unreadable, "run git with the setting "+key)
			}
		case !among("--no-pager -P --no-optional-locks --literal-pathspecs", args[0]):
			h.hold(Unreadable, "run git with "+args[0])
		}
		args = from(args, 1)
	}
	h.within(folder, func() {
		if h.gitCommand(at(args, 0), from(args, 1)); at(args, 0) == "apply" {
			h.patch(c.Input)
		}
	})
	return true
}

func (h *hearing) gitCommand(verb string, args []string) {
	valued := "--output --message --file"
	switch verb {
	case "commit", "tag", "merge", "stash":
		valued += " -m -F"
	case "log", "show", "diff", "grep":
		valued += " -S -G -e --grep"
	case "checkout", "switch":
		valued += " -b -c"
	}
	o := parse(args, valued)
	whole := "git " + spell(verb, args)
	h.write(o.values("--output --output-directory")...)
	h.read(o.values("-F --file")...)
	if o.mayHave("--upload-pack --receive-pack --exec --open-files-in-pager --template --config --unsafe-paths") || verb == "archive" && o.mayHave("--remote") || verb == "grep" && o.has("-O") || verb == "clone" && o.has("-u -c") {
		h.hold(Unreadable, "run another program through "+whole)
	}
	if among("show diff log blame grep cat-file add", verb) {
		for _, operand := range o.operands {
			if !strings.HasPrefix(operand, ":!") && !strings.HasPrefix(operand, ":(exclude") {
				h.named(operand[strings.LastIndexByte(operand, ':')+1:])
			}
		}
	}
	if verb == "config" && slices.ContainsFunc(o.operands, secretName) {
		h.hold(Credentials, "use the secrets in git's settings")
	}
	if among(gitReads, verb) || verb == "" || gitLists(verb, o) {
		return
	}
	if h.change("run " + whole); !h.inside(".") {
		h.hold(Outside, "run "+whole+" outside the project")
	}
	if among("checkout restore rm mv", verb) && !gitUnstages(verb, o) {
		for _, path := range o.operands {
			if filepath.Clean(path) != "." {
				h.guardTree(path)
			}
		}
	}
	switch {
	case verb == "push":
		h.hold(Publishes, spell("push", args))
	case verb == "rm" && !o.has("--cached"):
		h.remove(o.operands...)
	case verb == "clean":
		h.hold(Deletes, "delete untracked files: "+whole)
	case h.gitDiscards(verb, args, o):
		h.hold(History, "discard work or rewrite history: "+whole)
	case verb == "mv":
		h.copy("mv", args)
	case verb == "apply" || verb == "am":
		h.write(o.values("--directory")...)
		for _, path := range o.operands {
			h.patchFile(path)
		}
	case verb == "config":
		if !among(gitSettings, strings.ToLower(at(o.operands, 0))) || o.mayHave("--global --system --file -f") {
			h.hold(RunsLater, "change git's settings: "+whole)
		}
	case among("clone init worktree archive format-patch", verb):
		h.write(o.operands...)
		h.gitRemotes(o.operands)
	case among("fetch pull ls-remote", verb):
		h.gitRemotes(o.operands)
	case !among("add commit branch checkout switch restore reset stash merge cherry-pick revert tag rm rebase", verb) &&
		!begins(append([]string{verb}, o.operands...), "submodule update|submodule init|submodule sync|remote update|lfs pull|lfs fetch|lfs track|sparse-checkout|"+
			"bisect start|bisect good|bisect bad|bisect skip|bisect reset|bisect log"):
		h.hold(Unknown, "run "+whole)
	}
}

func (h *hearing) gitRemotes(operands []string) {
	for _, operand := range operands {
		if strings.Contains(operand, "::") || !shell.Known(operand) {
			h.hold(Unreadable, "fetch from "+operand)
		} else if strings.HasPrefix(operand, "http") {
			h.fetch(operand)
		}
	}
}

func gitLists(verb string, o options) bool {
	switch verb {
	case "branch", "tag":
		return (len(o.operands) == 0 || o.has("-l --list --contains --merged --no-merged")) && !o.mayHave("-d -D --delete -M -f")
	case "config":
		return o.has("--get --get-all --get-regexp -l --list") || begins(o.operands, "get|list") || len(o.operands) == 1 && !o.mayHave("--unset-all --remove-section")
	case "clean":
		return o.has("-n --dry-run")
	case "symbolic-ref":
		return len(o.operands) == 1 && !o.has("-d --delete")
	case "reflog":
		return !begins(o.operands, "expire|delete|drop")
	}
	return begins(append([]string{verb}, o.operands...), "stash list|stash show|remote $|remote show|remote get-url|worktree list|submodule $|submodule status|lfs ls-files|lfs status|notes show")
}

func gitUnstages(verb string, o options) bool {
	return verb == "restore" && o.has("--staged -S") && !o.mayHave("--worktree -W") || verb == "rm" && o.has("--cached")
}

func (h *hearing) gitDiscards(verb string, args []string, o options) bool {
	if !among("commit add", verb) && slices.ContainsFunc(o.operands, func(s string) bool { return !shell.Known(s) }) {
		return true
	}
	switch verb {
	case "commit":
		return o.mayHave("--amend")
	case "branch", "tag":
		return o.mayHave("-d -D --delete -f --force -M -C")
	case "switch":
		return o.mayHave("-f --force -C --force-create --discard-changes")
	case "checkout":
		first := at(o.operands, 0)
		return o.mayHave("-f --force -B -p --ours --theirs --pathspec-from-file") || slices.Contains(args, "--") || len(o.operands) > 1 ||
			first != "" && !o.has("-b") && (h.leads(first, exists) || strings.ContainsAny(first, "*:") || among(".go .js .ts .tsx .py .rs .json .md .lock .yml .yaml", filepath.Ext(first)))
	case "restore":
		return !gitUnstages(verb, o)
	case "reset":
		first := at(o.operands, 0)
		return o.mayHave("--hard --merge --keep --soft") || first != "" && first != "HEAD" && at(args, 0) != "--" && (filepath.Ext(first) == "" || strings.ContainsAny(first, "0123456789~^@")) && !h.leads(first, exists)
	case "rebase":
		return !o.has("--continue --abort")
	case "stash":
		return anyAmong("drop clear", o.operands)
	case "worktree":
		return !begins(o.operands, "add")
	case "fetch", "pull":
		return o.mayHave("--force -f") || slices.ContainsFunc(o.operands, func(ref string) bool { return strings.HasPrefix(ref, "+") })
	}
	return among("filter-branch filter-repo update-ref reflog gc prune replace", verb)
}

// patchFile judges the files that a patch on disk would change.
func (h *hearing) patchFile(path string) {
	real, _ := h.locate(path)
	for _, file := range real {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && info.Size() <= shell.MaxBytes {
			text, _ := os.ReadFile(file) // what cannot be read cannot be applied
			h.patch(string(text))
		}
	}
}

// patch judges the files that a unified diff, or one for apply_patch, names.
func (h *hearing) patch(text string) {
	last := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if path, ok := strings.CutPrefix(line, "*** Delete File: "); ok {
			h.remove(path)
		} else if line == "+++ /dev/null" {
			h.remove(strings.TrimPrefix(last, "--- a/"))
		}
		for _, prefix := range []string{"+++ b/", "+++ ", "rename to ", "rename from ", "*** Add File: ", "*** Update File: ", "*** Move to: "} {
			if path, ok := strings.CutPrefix(line, prefix); ok {
				path, _, _ = strings.Cut(path, "\t")
				h.write(path)
				break
			}
		}
		last = line
	}
}
