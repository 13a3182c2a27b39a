package service

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/testkit"
)

var oddNames = []string{"plain", "a b %h 100% $HOME ${X} ; é", `it's "so" \n <&> %i $$ \`}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func program(t *testing.T, folder string) string {
	path := filepath.Join(t.TempDir(), folder, "sotto")
	must(0, os.Mkdir(filepath.Dir(path), 0o700))
	return must(path, os.WriteFile(path, []byte("#!/bin/sh\nprintf '%s\\n' \"$0\" \"$@\"\n"), 0o700))
}

// analyse has systemd itself read the unit, which starts nothing.
func analyse(t *testing.T, s Service, level string, args ...string) string {
	if _, err := exec.LookPath("systemd-analyze"); err != nil {
		t.Skip("this system has no systemd")
	}
	file := filepath.Join(t.TempDir(), unitName)
	must(0, os.WriteFile(file, []byte(s.Text), 0o644))
	cmd := exec.Command("systemd-analyze", append(args, file)...)
	cmd.Env = append(os.Environ(), "SYSTEMD_LOG_LEVEL="+level, "LC_ALL=C.UTF-8")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s\n%s", err, out, s.Text)
	}
	return string(out)
}

func TestSystemdReadsPathsAsText(t *testing.T) {
	for _, name := range oddNames {
		c := Command{Program: program(t, name), Env: []string{"SOTTO_HOME=/" + name}}
		s := must(userUnit(c, home.Home{}))
		dump := analyse(t, s, "debug", "verify")
		if !strings.Contains(dump, "Environment: SOTTO_HOME=/"+name+"\n") {
			t.Errorf("%s: the variable changed:\n%s", name, s.Text)
		}
		// systemd prints the command quoted for a shell.
		line := regexp.MustCompile(`Command Line: (.*)`).FindStringSubmatch(dump)[1]
		if got := string(must(exec.Command("sh", "-c", line).Output())); got != c.Program+"\nserve\n--as-service\n--fetch\n" {
			t.Errorf("%s runs as:\n%s", line, got)
		}
	}
}

func TestUnitsAreValidAndConfined(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this system has no systemd")
	}
	c := Command{Program: program(t, "bin")}
	for _, kind := range []struct {
		name     string
		service  Service
		exposure int // of 100
	}{
		{"user", must(userUnit(c, home.Home{})), 70},
		{"system", must(ForSystem(c, nil)), 30},
		{"system, for agents", must(ForSystem(Command{Program: c.Program, AgentsOnly: true}, nil)), 30},
	} {
		if out := analyse(t, kind.service, "warning", "verify"); strings.Contains(out, unitName) {
			t.Errorf("%s: %s", kind.name, out)
		}
		out := analyse(t, kind.service, "warning", "security", "--offline=true", "--threshold="+strconv.Itoa(kind.exposure))
		t.Log(kind.name, regexp.MustCompile(`Overall.*`).FindString(out))
	}
}

func TestLaunchdReadsPathsAsText(t *testing.T) {
	for _, name := range oddNames {
		h := home.At("/" + name)
		s := must(launchAgent(Command{Program: "/" + name, Env: []string{"SOTTO_HOME=/=" + name}, AgentsOnly: true}, h))
		read := exec.Command(testkit.Program(t, "python3"), "-c", "import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))")
		read.Stdin = strings.NewReader(s.Text)
		var got struct {
			ProgramArguments     []string
			EnvironmentVariables map[string]string
			StandardErrorPath    string
		}
		must(0, json.Unmarshal(must(read.Output()), &got))
		if !slices.Equal(got.ProgramArguments, []string{"/" + name, "serve", Flag, "--agents-only"}) ||
			got.EnvironmentVariables["SOTTO_HOME"] != "/="+name || got.StandardErrorPath != LogFile(h) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestALineBreakCannotAddASetting(t *testing.T) {
	for _, c := range []Command{{Program: "/a\nUser=root"}, {Program: "/a", Env: []string{"SOTTO_HOME=/\xff"}}} {
		if _, err := ForUser(c, home.At("/h")); err == nil {
			t.Errorf("%+v passed", c)
		}
	}
}

func TestTheSystemRunsOnlyAProgramOfRoots(t *testing.T) {
	link := filepath.Join(t.TempDir(), "sotto")
	must(0, os.Symlink("/bin/sh", link))
	must(0, os.Chmod(filepath.Dir(link), 0o777))
	if err := onlyRootCanReplace("/bin/sh"); err != nil || onlyRootCanReplace(link) == nil {
		t.Errorf("/bin/sh: %v; a link to it that anyone can move: %v", err, onlyRootCanReplace(link))
	}
}

func TestTheSystemsHomeAdmitsTheUsersNamedOnce(t *testing.T) {
	h := home.At(filepath.Join(t.TempDir(), "sotto"))
	must(0, furnish(h, os.Getuid(), os.Getgid(), []string{"ada", "no"}))
	must(0, furnish(h, os.Getuid(), os.Getgid(), []string{"ben"}))
	if got := must(config.Load(h.ConfigFile)).Agents; !slices.Equal(got.Users, []string{"ada", "no"}) || got.Socket != Socket {
		t.Errorf("%+v", got)
	}
}
