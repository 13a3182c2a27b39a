package judge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/shell"
)

// filer covers the programs that make, move and remove files.
func (h *hearing) filer(name string, args []string, c shell.Command) bool {
	o := parse(args, "")
	switch {
	case among("rm rmdir unlink shred srm trash trash-put rimraf del-cli", name):
		h.remove(o.operands...)
	case name == "truncate":
		h.remove(parse(args, "-s --size").operands...)
	case name == "dd":
		for _, arg := range args {
			h.guard(h.untilde(valueOf(arg)))
		}
		h.hold(Deletes, "overwrite with "+spell(name, args))
	case among("mkdir touch tee sponge dos2unix mkfifo", name):
		for _, path := range parse(args, "-m").operands {
			if h.write(path); among("tee sponge", name) {
				h.makes(path, c.Input)
			}
		}
	case among("gzip gunzip bzip2 bunzip2 xz unxz zstd", name):
		if h.read(o.operands...); !o.has("-c -l -t") {
			h.write(o.operands...)
		}
	case among("chmod chown chgrp chattr chflags", name):
		for _, path := range o.operands {
			if h.write(path); !h.inProject(path) || among(hostFolders, strings.ToLower(filepath.Base(path))) {
				h.guardTree(path)
			}
		}
		return name == "chmod" && !o.has("-R --recursive") && !mentions(at(args, 0), "+s 777 000") && (len(at(args, 0)) != 4 || !strings.ContainsAny(args[0][:1], "2467"))
	case among("cp mv ln install rsync", name):
		return h.copy(name, args)
	case among("tar bsdtar", name):
		return h.tar(args)
	case name == "zip":
		o = parse(args, "-x")
		h.write(at(o.operands, 0))
		h.readTree(from(o.operands, 1)...)
		return !o.mayHave("-m --move -T --unzip-command")
	case name == "unzip":
		if o = parse(args, "-d"); !o.has("-l -p -t") {
			h.unpack(o.values("-d"), from(o.operands, 1))
		}
	case name == "patch":
		o = parse(args, "-p -i -d -o --directory --output")
		h.unpack(o.values("-d -o --directory --output"), o.operands)
		h.patch(c.Input)
		h.patchFile(at(o.values("-i"), 0))
	default:
		return false
	}
	return true
}

func (h *hearing) copy(name string, args []string) bool {
	valued := "-S -m -t --target-directory"
	if name == "rsync" {
		valued = "--exclude --include"
	}
	o := parse(args, valued)
	sources, target := o.operands, at(o.values("-t --target-directory"), 0)
	if name == "ln" && len(sources) == 1 {
		target = "."
	}
	if target == "" {
		if len(sources) < 2 {
			return false
		}
		sources, target = sources[:len(sources)-1], sources[len(sources)-1]
	}
	if name == "rsync" && strings.Contains(strings.Join(o.operands, ""), ":") {
		h.hold(Sends, "copy files to or from another machine: "+spell(name, o.operands))
	}
	intoFolder := strings.HasSuffix(target, "/") || h.leads(target, isFolder)
	if target == "/dev/null" || slices.Contains(sources, "/dev/null") {
		h.remove(o.operands...)
	}
	for _, source := range sources {
		landing := target
		if intoFolder && !o.has("-T") {
			landing += "/" + filepath.Base(source)
		}
		if name == "ln" && o.has("-s --symbolic") && !o.has("-r --relative") && !filepath.IsAbs(source) { // it is read from where the link is
			source = filepath.Dir(landing) + "/" + source
		}
		if !h.inProject(source) {
			h.makes(landing, shell.Unknown)
		}
		if name == "mv" || name == "ln" || o.has("-l -s --link") { // a link is a second way to change its source
			h.guardTree(source)
			h.write(source)
		}
		if name == "mv" && h.inProject(source) && !h.inProject(landing) {
			h.hold(Deletes, "move "+source+" out of the project")
		}
		h.readTree(source)
		h.write(landing)
		merges := strings.HasSuffix(source, "/.") || strings.HasSuffix(source, "/") || o.has("-T")
		if among(hostFolders, strings.ToLower(filepath.Base(filepath.Clean(landing)))) || merges && h.leads(source, hasHookSettings) {
			h.deny("replace the hook settings in " + target)
		}
	}
	if name == "rsync" && (mentions(strings.Join(args, " "), "--del --remove") || o.has("-e --rsh")) {
		h.remove(target)
	}
	return !o.has("--strip-program --parents --log-file")
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (h *hearing) tar(args []string) bool {
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		args = slices.Concat([]string{"-" + strings.ReplaceAll(args[0], "f", "") + "f"}, args[1:])
	}
	o := parse(args, "-f --file -C --directory --exclude --strip-components")
	switch {
	case o.has("-x --extract"):
		h.unpack(o.values("-C --directory"), o.operands)
	case !o.has("-t --list"):
		h.write(o.values("-f --file")...)
		h.within(at(o.values("-C --directory"), 0), func() { h.readTree(o.operands...) })
	}
	return !strings.Contains(at(o.values("-f --file"), 0), ":") && !slices.ContainsFunc(o.flags, func(f flag) bool {
		return !among("-c -x -t -z -j -J -v -f -C -p -a -O --create --extract --list --file --directory --exclude --exclude-vcs --strip-components --gzip --zstd --verbose --no-same-owner", f.name)
	})
}

// unpack judges files that land in the given folders, or else the working one.
func (h *hearing) unpack(folders, members []string) {
	if len(folders) == 0 {
		folders = []string{"."}
	}
	for _, folder := range folders {
		if h.write(folder); among(hostFolders, strings.ToLower(filepath.Base(folder))) {
			h.guardTree(folder)
		}
	}
	h.within(folders[0], func() { h.write(members...) })
}
