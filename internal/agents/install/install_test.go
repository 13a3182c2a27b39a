package install

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/agents"
)

var program = Program{Path: "/opt/my tools/sotto", Env: []string{"SOTTO_HOME=/home/o'neil/$x"}}

type failer interface{ Fatal(...any) }

func check(t failer, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func saved(t failer, folder string, host agents.Host, text string) Target {
	target := Target{Host: host, File: filepath.Join(folder, "settings.json")}
	check(t, os.WriteFile(target.File, []byte(text), 0o600))
	return target
}

func contents(t failer, target Target) string {
	text, err := os.ReadFile(target.File)
	check(t, err)
	return string(text)
}

func installed(t failer, target Target, p Program) (text string, changed bool) {
	changed, _, err := target.Install(p)
	check(t, err)
	return contents(t, target), changed
}

func TestUninstallUndoesInstallByteForByte(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		host := rapid.SampledFrom([]agents.Host{agents.ClaudeCode, agents.Codex, agents.Gemini}).Draw(t, "host")
		gaps := []string{"", " ", "\n", "\n\t", "\n\n    "}
		if host == agents.Gemini {
			gaps = append(gaps, " // why\n", " /* a // b */ ", "\n/* c */")
		}
		var before string
		for _, token := range strings.Fields(rapid.SampledFrom([]string{
			`{}`,
			`{ "z" : 1e400 , "a" : "<\u00e9>" }`,
			`{ "hooks" : { "Stop" : [ { "hooks" : [ { "command" : "mine" } ] } ] , "Other" : [ ] } , "a" : [ ] }`,
		}).Draw(t, "settings")) {
			before += token + rapid.SampledFrom(gaps).Draw(t, "gap")
		}
		newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		before = rapid.SampledFrom([]string{"", byteOrderMark}).Draw(t, "mark") + strings.ReplaceAll(before+"\n", "\n", newline)
		target := saved(t, folder, host, before)

		installed(t, target, Program{Path: "/old/sotto"})
		text, _ := installed(t, target, program)
		value, err := hujson.Parse([]byte(strings.TrimPrefix(text, byteOrderMark)))
		check(t, err)
		if strings.Contains(text, "/old/") || strings.Count(text, mark) != len(program.entries(host)) ||
			strings.Count(text, "\n") != strings.Count(text, newline) || host != agents.Gemini && !value.IsStandard() {
			t.Fatal(text)
		}
		if again, changed := installed(t, target, program); changed || again != text {
			t.Fatal("a second install changed it:", again)
		}
		_, err = target.Uninstall()
		if check(t, err); contents(t, target) != before {
			t.Fatalf("before %q\nafter  %q", before, contents(t, target))
		}
	})
}

func TestLaterEditsSurviveAndANarrowedHookIsMended(t *testing.T) {
	target := saved(t, t.TempDir(), agents.ClaudeCode, "")
	text, _ := installed(t, target, program)
	text = strings.Replace(text, `"hooks": [`, `"matcher": "Read", "hooks": [{"command": "mine"},`, 1)
	target = saved(t, t.TempDir(), agents.ClaudeCode, text)
	if _, changed := installed(t, target, program); !changed {
		t.Error("the hook still sees only Read")
	}
	_, err := target.Uninstall()
	check(t, err)
	if got := strings.Join(strings.Fields(contents(t, target)), ""); got != `{"hooks":{"PreToolUse":[{"matcher":"Read","hooks":[{"command":"mine"}]}]}}` {
		t.Error(got)
	}
}

func TestAFileThatCannotBeReadIsLeftAlone(t *testing.T) {
	for text, cause := range map[string]string{
		"{\n\"key\": secret}":     "line 2",
		`[]`:                      "not a JSON object",
		`{"a":1,}`:                "trailing comma",
		`{"hooks":{},"hooks":{}}`: "same key twice",
		`{"hooks":[]}`:            "a list for each event",
		`{"hooks":{"Stop":{}}}`:   "a list for each event",
		"\xff\xfe{\x00}\x00":      "UTF-16",
	} {
		target := saved(t, t.TempDir(), agents.ClaudeCode, text)
		_, _, err := target.Install(program)
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "secret") || contents(t, target) != text {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestALinkStaysALinkAndPermissionsStay(t *testing.T) {
	dotfile := saved(t, t.TempDir(), agents.ClaudeCode, `{"disableAllHooks": true}`)
	check(t, os.Chmod(dotfile.File, 0o664))
	t.Setenv("CLAUDE_CONFIG_DIR", t.TempDir())
	target, err := Find(agents.ClaudeCode)
	check(t, err)
	check(t, os.Symlink(dotfile.File, target.File))
	_, notes, err := target.Install(program)
	check(t, err)
	info, err := os.Stat(dotfile.File)
	check(t, err)
	if _, err := os.Readlink(target.File); err != nil || info.Mode().Perm() != 0o664 || !strings.Contains(contents(t, dotfile), mark) {
		t.Error(err, info.Mode())
	}
	if len(notes) != 1 || !strings.Contains(notes[0], "disableAllHooks") {
		t.Error(notes)
	}
}

func TestUninstallCreatesNothing(t *testing.T) {
	target := Target{Host: agents.Codex, File: filepath.Join(t.TempDir(), "codex", "hooks.json")}
	changed, err := target.Uninstall()
	if _, missing := os.Stat(filepath.Dir(target.File)); changed || err != nil || missing == nil {
		t.Error(changed, err, missing)
	}
}

func TestAMissingProgramBlocksAToolAndNotAStop(t *testing.T) {
	text, _ := installed(t, saved(t, t.TempDir(), agents.Codex, ""), Program{Path: filepath.Join(t.TempDir(), "gone")})
	var file struct{ Hooks map[string][]group }
	check(t, json.Unmarshal([]byte(text), &file))
	_, err := exec.Command("sh", "-c", file.Hooks["PreToolUse"][0].Hooks[0].Command).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 2 || len(exit.Stderr) == 0 {
		t.Error(err)
	}
	check(t, exec.Command("sh", "-c", file.Hooks["Stop"][0].Hooks[0].Command).Run())
}
