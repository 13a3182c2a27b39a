package judge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/agents/shell"
)

const maxPath = 4096

func (h *hearing) untilde(path string) string {
	if path == "~" || strings.HasPrefix(path, "~/") {
		return h.place.Home + path[1:]
	}
	return path
}

// locate returns where a path might lead, and the same as it was written: a name may matter even when it is a link.
func (h *hearing) locate(path string) (real, all []string) {
	if h.paths += 1 + strings.Count(path, "/")/8; h.paths > maxPaths || len(path) > maxPath {
		h.hold(Unreadable, "use more paths, or longer ones, than can be checked")
		return nil, nil
	}
	for _, folder := range h.folders {
		whole := path
		if !filepath.IsAbs(path) {
			whole = folder + "/" + path
		}
		if !shell.Known(whole) {
			real, all = append(real, whole), append(all, whole)
			continue
		}
		followed := h.links.follow(whole)
		if real, all = append(real, followed), append(all, followed); followed != filepath.Clean(whole) {
			all = append(all, filepath.Clean(whole))
		}
	}
	return real, all
}

func (h *hearing) leads(path string, test func(string) bool) bool {
	_, all := h.locate(path)
	return slices.ContainsFunc(all, test)
}

// ours says that a path is the agent's to change: in the project, or scratch.
func (h *hearing) ours(path string) bool {
	if !shell.Known(path) {
		return false
	}
	if under(path, h.place.Project) {
		return true
	}
	if under(path, h.place.Home) {
		rest := path[len(h.place.Home):]
		return under(rest, "/.claude/plans") || under(rest, "/.gemini/tmp") || under(rest, "/.claude/projects") && strings.Contains(rest, "/memory/")
	}
	return among("/dev/null /dev/stdout /dev/stderr /dev/fd/1 /dev/fd/2 /dev/fd/63", path) ||
		slices.ContainsFunc([]string{"/tmp", "/private/tmp", "/var/tmp", "/var/folders", "/private/var/folders"}, func(dir string) bool { return under(path, dir) })
}

func (h *hearing) inside(path string) bool {
	real, _ := h.locate(path)
	return !slices.ContainsFunc(real, func(p string) bool { return !h.ours(p) })
}

// named holds a path that is known to hold credentials.
func (h *hearing) named(path string) {
	if h.leads(path, h.secret) {
		h.hold(Credentials, "read the credentials in "+path)
	}
}

func (h *hearing) read(paths ...string) {
	for _, path := range paths {
		h.named(path)
		if !shell.Known(path) || !filepath.IsAbs(path) && !shell.Known(strings.Join(h.folders, "")) {
			h.hold(Unreadable, "read a file whose name is only known when it runs")
		}
	}
}

// readTree is read for a program that goes through folders.
func (h *hearing) readTree(paths ...string) {
	for _, path := range paths {
		if h.read(path); h.leads(path, h.holdsSecrets) {
			h.hold(Credentials, "read everything in "+path+", where credentials are kept")
		}
	}
}

func (h *hearing) write(paths ...string) {
	for _, path := range paths {
		if path == "/dev/null" {
			continue
		}
		h.change("change " + path)
		switch {
		case h.guard(path):
		case !h.inside(path):
			h.hold(Outside, "write to "+path+", outside the project")
		case h.leads(path, runsLater):
			h.hold(RunsLater, "change "+path+", which other programs obey")
		case h.leads(path, func(p string) bool { return h.secret(p) && exists(p) }):
			h.hold(Credentials, "change the credentials in "+path)
		}
	}
}

// guard denies a change to a protected path.
func (h *hearing) guard(path string) bool {
	found := h.leads(path, h.protected)
	if found {
		h.deny("change " + path + ", which is part of what guards it")
	}
	return found
}

// guardTree also denies a change to a folder that a protected path is in.
func (h *hearing) guardTree(path string) {
	if !h.guard(path) && h.leads(path, h.shelters) {
		h.deny("change " + path + ", which contains part of what guards it")
	}
}

func (h *hearing) remove(paths ...string) {
	for _, path := range paths {
		h.guardTree(path)
	}
	if len(paths) == 0 {
		paths = []string{"files"}
	}
	h.hold(Deletes, spell("delete", paths))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// within judges something as if from another folder.
func (h *hearing) within(folder string, judge func()) {
	before := h.folders
	if h.folders, _ = h.locate(folder); len(h.folders) > 0 {
		judge()
	}
	h.folders = before
}
