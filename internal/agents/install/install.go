// Package install puts Sotto's hooks into the settings of coding agents' hosts, and takes them out again.
// The rest of a settings file stays as it was, byte for byte.
package install

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/sotto/sotto/internal/agents"
)

// A Target is one host's settings for this user.
type Target struct {
	Host    agents.Host
	Name    string
	File    string
	program string
}

// Find says where a host keeps its settings, as the host itself would find them.
func Find(host agents.Host) (Target, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return Target{}, err
	}
	folder := func(variable, usual string) string { return cmp.Or(os.Getenv(variable), filepath.Join(home, usual)) }
	switch host {
	case agents.ClaudeCode:
		return Target{host, "Claude Code", filepath.Join(folder("CLAUDE_CONFIG_DIR", ".claude"), "settings.json"), "claude"}, nil
	case agents.Codex:
		return Target{host, "Codex", filepath.Join(folder("CODEX_HOME", ".codex"), "hooks.json"), "codex"}, nil
	case agents.Gemini:
		return Target{host, "Gemini CLI", filepath.Join(folder("GEMINI_CLI_HOME", ""), ".gemini", "settings.json"), "gemini"}, nil
	default:
		return Target{}, fmt.Errorf("%q is no host: name claude-code, codex or gemini", host)
	}
}

// Present reports whether the host is installed or has been used.
func (t Target) Present() bool {
	_, noFolder := os.Stat(filepath.Dir(t.File))
	_, noProgram := exec.LookPath(t.program)
	return noFolder == nil || noProgram == nil
}

// Check returns the error that Install would give for the file's contents, and changes nothing.
func (t Target) Check() error {
	_, err := t.read()
	return err
}

// Install adds the hooks or brings them up to date. The notes say what keeps the host from running them.
func (t Target) Install(p Program) (changed bool, notes []string, err error) {
	s, err := t.read()
	if err != nil {
		return false, nil, err
	}
	s.setHooks(p.entries(t.Host))
	changed, err = t.write(s)
	return changed, t.obstacles(s), err
}

// Uninstall removes Sotto's hooks, whichever copy of the program added them.
func (t Target) Uninstall() (changed bool, err error) {
	s, err := t.read()
	if err != nil {
		return false, err
	}
	s.setHooks(nil)
	return t.write(s)
}

func (t Target) read() (*settings, error) {
	text, err := os.ReadFile(t.File)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	s, err := parse(text, t.Host == agents.Gemini)
	if err != nil {
		return nil, fmt.Errorf("%s is left alone, because %w", t.File, err)
	}
	return s, nil
}

func (t Target) write(s *settings) (changed bool, err error) {
	text := s.text()
	if bytes.Equal(text, s.unchanged) {
		return false, nil
	}
	file := t.File
	if _, err := os.Lstat(file); err == nil { // a link into someone's dotfiles stays a link
		if file, err = filepath.EvalSymlinks(file); err != nil {
			return false, fmt.Errorf("%s is a link that leads nowhere: %w", t.File, err)
		}
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return false, err
	}
	if err := renameio.WriteFile(file, text, 0o600); err != nil {
		return false, fmt.Errorf("write %s: %w", t.File, err)
	}
	return true, nil
}

func (t Target) obstacles(s *settings) (notes []string) {
	for _, off := range []struct{ pointer, value string }{{"/disableAllHooks", "true"}, {"/hooksConfig/enabled", "false"}} {
		if s.holds(off.pointer, off.value) {
			notes = append(notes, fmt.Sprintf("%s is NOT guarded while %s is %s in %s. Remove that setting.", t.Name, off.pointer[1:], off.value, t.File))
		}
	}
	if s.marked && t.Host != agents.ClaudeCode {
		notes = append(notes, fmt.Sprintf("%s begins with a byte order mark, and %s may ignore such a file. Save it without one.", t.File, t.Name))
	}
	if t.Host == agents.Gemini {
		notes = append(notes, "Gemini CLI runs no hooks in a folder that you have not trusted. There it is NOT guarded, and only its own prompts apply.")
	}
	if t.Host == agents.Codex {
		notes = append(notes, "Codex is NOT guarded until you trust the new hooks: start `codex`, type /hooks, and trust those that run Sotto.")
	}
	return notes
}
