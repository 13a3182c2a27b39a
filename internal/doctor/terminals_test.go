package doctor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMissingTmuxAndGrantsAreNamed(t *testing.T) {
	for script, want := range map[string]string{
		"echo 'Not authorized to send Apple events. (-1743)' >&2; exit 1": "Automation",
		"echo 'An error of type 1002 has occurred. (1002)' >&2; exit 1":   "Accessibility",
	} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "osascript"), []byte("#!/bin/sh\n"+script), 0o700))
		t.Setenv("PATH", dir)
		found := map[string]Finding{}
		examination{report: func(f Finding) { found[f.Check] = f }}.terminals(t.Context())
		if f := found["Terminal"]; f.State != Off || !strings.Contains(f.Detail, want) || found["tmux"].State != Off {
			t.Errorf("want %s: %+v", want, found)
		}
	}
}
