package judge

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/sotto/sotto/internal/home"
)

// A Place is what paths are judged against. The zero Place trusts no folder.
type Place struct {
	Project string   // empty if the run has none to trust
	Home    string   // the user's
	Sotto   []string // Sotto's own files and folders
	Hooks   []string // the hosts' settings, where the environment has moved them
}

// PlaceOf returns the place of a run that was started in folder. Its project is the repository around it, or else itself.
func PlaceOf(folder string) Place {
	var p Place
	seen := links{}
	if dir, err := os.UserHomeDir(); err == nil {
		p.Home = seen.follow(dir)
	}
	if h, err := home.Find(); err == nil {
		for _, path := range []string{h.ConfigFile, h.PolicyFile, h.KeyFile, h.DataDir, h.Socket} {
			p.Sotto = append(p.Sotto, seen.follow(path))
		}
	}
	if binary, err := os.Executable(); err == nil {
		p.Sotto = append(p.Sotto, seen.follow(binary))
	}
	for variable, files := range map[string]string{"CLAUDE_CONFIG_DIR": "settings.json", "CODEX_HOME": "config.toml hooks.json", "GEMINI_CLI_HOME": ".gemini/settings.json"} {
		for file := range strings.FieldsSeq(files) {
			if dir := os.Getenv(variable); filepath.IsAbs(dir) {
				p.Hooks = append(p.Hooks, seen.follow(dir+"/"+file))
			}
		}
	}
	if filepath.IsAbs(folder) {
		p.Project = projectOf(seen.follow(folder), p.Home)
	}
	// A dotfile manager keeps the real settings elsewhere, and links to them.
	for _, file := range []string{".claude/settings.json", ".codex/config.toml", ".codex/hooks.json", ".gemini/settings.json"} {
		if path := p.Home + "/" + file; seen.follow(path) != path {
			p.Hooks = append(p.Hooks, seen.follow(path))
		}
	}
	return p
}

func projectOf(folder, userHome string) string {
	tooWide := func(dir string) bool {
		return under(userHome, dir) || among("/ /etc /usr /usr/local /var /opt /tmp /home /Users /private/tmp /private/etc", dir)
	}
	if tooWide(folder) {
		return ""
	}
	for dir := folder; !tooWide(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir + "/.git"); err == nil {
			return dir
		}
	}
	return folder
}

// under says that path is dir or lies within it.
func under(path, dir string) bool {
	return dir != "" && (path == dir || dir == "/" || strings.HasPrefix(path, dir+"/"))
}

// follow resolves an absolute path as the system would, even if its end, or a link's, does not exist yet.
func (seen links) follow(path string) string {
	done, hops, missing := "/", 0, ""
	for path != "" {
		var name string
		name, path, _ = strings.Cut(path, "/")
		next := filepath.Join(done, name)
		// The links under /proc and /dev would be this process's own.
		if next != done && !under(next, missing) && !under(next, "/proc") && !under(next, "/dev") {
			target, err := seen.read(next)
			if err == nil && hops < 40 {
				if hops, path = hops+1, target+"/"+path; filepath.IsAbs(target) {
					done = "/"
				}
				continue
			}
			if os.IsNotExist(err) {
				missing = next
			}
		}
		done = next
	}
	return done
}

// links remembers what each path was found to be, for the length of one call.
type links map[string]link

type link struct {
	target string
	err    error
}

func (seen links) read(path string) (string, error) {
	found, ok := seen[path]
	if !ok {
		found.target, found.err = os.Readlink(path)
		seen[path] = found
	}
	return found.target, found.err
}
