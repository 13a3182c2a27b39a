package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/testkit"
)

// fakeSystemctl runs the unit's arguments, with a file for the journal.
const fakeSystemctl = `#!/bin/sh
case $2 in
enable)
	[ -z "$NO_BUS" ] || { echo "Failed to connect to bus" >&2; exit 1; }
	sotto $(sed -n 's/^ExecStart=.*" //p' "$4") >>journal 2>&1 &
	echo $! >pid ;;
disable)
	[ -f pid ] || exit 0
	kill "$(cat pid)"
	rm pid
	flock data/lock true ;;
esac
`

func TestAServiceGivesItsLinkToTheInstallerAlone(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this would use the real launchd")
	}
	system := t.TempDir()
	check(t, os.WriteFile(filepath.Join(system, "systemctl"), []byte(fakeSystemctl), 0o700))
	h := newHousehold(t, "", "XDG_CONFIG_HOME="+system, "PATH="+system+":"+os.Getenv("PATH"))
	unit := filepath.Join(system, "systemd", "user", "sotto.service")
	installed := func() bool { _, err := os.Stat(unit); return err == nil }
	t.Cleanup(func() { _ = h.command("service", "uninstall").Run() })

	if text := h.run("service", "install", "--print"); !strings.Contains(text, "SOTTO_HOME="+h.dir) || installed() {
		t.Fatalf("--print installed it, or lost the home:\n%s", text)
	}
	noBus := h.command("service", "install")
	noBus.Env = append(slices.Clone(noBus.Env), "NO_BUS=1")
	if out, err := noBus.CombinedOutput(); err == nil || !strings.Contains(string(out), "connect to bus") || installed() {
		t.Fatalf("with no manager: %v, %s", err, out)
	}

	var tokens []string
	for range 2 {
		var started startReport
		out, err := h.command("--json", "service", "install", "--agents-only").Output()
		check(t, err)
		check(t, json.Unmarshal(out, &started))
		if len(started.SetupLink) < len(started.Address)+20 {
			t.Fatalf("no link: %s", out)
		}
		tokens = append(tokens, started.SetupLink[len(started.SetupLink)-20:])
	}
	if h.run("service", "uninstall"); installed() || tokens[0] == tokens[1] {
		t.Error("the unit stayed, or the link did")
	}
	if journal, _ := os.ReadFile(filepath.Join(h.dir, "journal")); !strings.Contains(string(journal), "sotto service install") {
		t.Errorf("the journal does not say how to get a link:\n%s", journal)
	}
	check(t, filepath.WalkDir(h.dir, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path)
		if strings.Contains(string(text), tokens[0]) || strings.Contains(string(text), tokens[1]) || filepath.Base(path) == "start-report" {
			t.Errorf("%s holds a link, or could take one", path)
		}
		return err
	}))

	unlock, err := home.At(h.dir).Lock()
	check(t, err)
	defer unlock()
	if out, err := h.command("service", "install", "--agents-only").CombinedOutput(); err == nil || !strings.Contains(string(out), "another sotto is running") {
		t.Errorf("beside another daemon: %v, %s", err, out)
	}
}

func TestBashCompletesFromTheCommandsThemselves(t *testing.T) {
	h := newHousehold(t, "")
	for typed, want := range map[string]string{
		"ser":                    "serve service",
		"comp":                   "completion",
		"--json service ''":      "install uninstall",
		"service install --p":    "--print",
		"completion ''":          "bash fish zsh",
		"check --room alone --c": "--classifier",
		"transcribe ''":          "",
		"mcp wrap -- --":         "",
		"'$(exit 1)' --vers":     "--version",
	} {
		bash := exec.Command(testkit.Program(t, "bash"), "-ec", `eval "$(sotto completion bash)"
			COMP_WORDS=(sotto `+typed+`); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _sotto; echo "${COMPREPLY[@]}"`)
		bash.Env = h.env
		out, err := bash.CombinedOutput()
		if got := strings.Join(slices.Sorted(strings.FieldsSeq(string(out))), " "); err != nil || got != want {
			t.Errorf("sotto %s: %q, %v; want %q", typed, got, err, want)
		}
	}
	if out := h.run("--version"); !strings.HasPrefix(out, "sotto ") || !strings.Contains(out, runtime.Version()) {
		t.Errorf("--version: %s", out)
	}
}
