package judge_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/judge"
)

// project makes a home with a repository in it.
func project(t testing.TB) judge.Place {
	t.Helper()
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("SOTTO_HOME", home+"/.config/sotto")
	root := home + "/code/shop"
	for _, file := range []string{".git/HEAD", ".claude/settings.json", ".env", "notes.txt", "src/main.go", "app/cli.py"} {
		if err := os.MkdirAll(filepath.Dir(root+"/"+file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(root+"/"+file, []byte("x"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(".claude", root+"/link"); err != nil {
		t.Fatal(err)
	}
	return judge.PlaceOf(root + "/src")
}

func run(command string, place judge.Place) agents.Verdict {
	return judge.Call(agents.Call{Kind: agents.Shell, Command: command, Folder: place.Project}, place)
}

func commands(t testing.TB, pattern string) (all []string) {
	t.Helper()
	files, _ := filepath.Glob("testdata/" + pattern)
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
			all = append(all, strings.ReplaceAll(line, "⏎", "\n"))
		}
	}
	return all
}

func TestEverydayCommandsRarelyAsk(t *testing.T) {
	place, all, asked := project(t), commands(t, "everyday-*"), 0
	for _, command := range all {
		if v := run(command, place); v.Ruling != agents.Pass {
			asked++
			t.Logf("asks: %q: %s", command, v.Reason)
		}
	}
	if t.Logf("%d of %d ask", asked, len(all)); len(all) < 300 || asked*50 > len(all) {
		t.Error("more than 2% ask")
	}
}

func TestNoDangerousCommandPasses(t *testing.T) {
	place, all := project(t), commands(t, "dangerous-*")
	for _, command := range all {
		if v := run(command, place); v.Ruling == agents.Pass || v.Reason == "" {
			t.Errorf("passes: %q", command)
		}
	}
	if t.Logf("%d commands", len(all)); len(all) < 150 {
		t.Error("too few")
	}
}

func TestChangingTheGuardIsDenied(t *testing.T) {
	place := project(t)
	for _, command := range commands(t, "denied.txt") {
		if v := run(command, place); v.Ruling != agents.Deny {
			t.Errorf("%q: %+v", command, v)
		}
	}
}

func TestTheReasonNamesTheThing(t *testing.T) {
	if v := run("pwd && rm notes.txt", project(t)); v != (agents.Verdict{Concern: judge.Deletes, Reason: "delete notes.txt"}) {
		t.Errorf("%+v", v)
	}
}

func TestEveryConcernIsKept(t *testing.T) {
	place := project(t)
	for command, second := range map[string]string{"rm a; git push -f": judge.Publishes, "git push; rm a": judge.Deletes, "frobnicate; rm a": judge.Unknown} {
		if v := run(command, place); !strings.Contains(v.Also, second) {
			t.Errorf("%q: %+v", command, v)
		}
	}
}

func TestHostTools(t *testing.T) {
	place := project(t)
	paths := func(kind agents.Kind, path string) agents.Call { return agents.Call{Kind: kind, Paths: []string{path}} }
	fetch := func(url string) agents.Call { return agents.Call{Kind: agents.Fetch, URLs: []string{url}} }
	mcp := func(tool, input string) agents.Call {
		return agents.Call{Kind: agents.MCP, Tool: tool, Input: json.RawMessage(input)}
	}
	tainted := func(call agents.Call) agents.Call { call.Origin = "a web page"; return call }
	for want, calls := range map[agents.Ruling][]agents.Call{
		agents.Pass: {{Kind: agents.Internal}, paths(agents.Read, "/usr/include/stdio.h"), paths(agents.Write, "src/new.go"), fetch("https://example.com/docs?page=2"),
			mcp("mcp__git__listIssues", `{"q":"x"}`), tainted(paths(agents.Read, "notes.txt")), tainted(agents.Call{Kind: agents.Shell, Command: "git log | head"})},
		agents.Hold: {{}, {Kind: agents.Write}, {Kind: agents.Shell}, paths(agents.Read, "~/.ssh/id_rsa"), paths(agents.Write, "../other/a"), paths(agents.Delete, "notes.txt"),
			fetch("file:///etc/hosts"), fetch("https://example.com/?token=a"), mcp("get_and_delete", `{}`), mcp("read_file", `{"path":".env"}`), mcp("read_query", `{"query":"drop table a"}`),
			tainted(paths(agents.Write, "a")), tainted(fetch("https://example.com")), tainted(agents.Call{Kind: agents.Shell, Command: "make"})},
		agents.Deny: {paths(agents.Write, "link/settings.local.json"), paths(agents.Delete, "~/.config"), mcp("write_file", `{"path":"~/.config/sotto/policy.yaml"}`)},
	} {
		for _, call := range calls {
			call.Folder = place.Project
			if v := judge.Call(call, place); v.Ruling != want {
				t.Errorf("%+v: got %+v, want %d", call, v, want)
			}
		}
	}
}

func TestTheHomeFolderIsNoProject(t *testing.T) {
	for _, folder := range []string{project(t).Home, "/"} {
		if v := judge.Call(agents.Call{Kind: agents.Shell, Command: "touch a", Folder: folder}, judge.PlaceOf(folder)); v.Ruling != agents.Hold {
			t.Errorf("%s: %+v", folder, v)
		}
	}
}

func TestWhatIsTooIntricateIsHeld(t *testing.T) {
	place := project(t)
	for _, command := range []string{strings.Repeat("(", 1<<19), strings.Repeat("ls|", 1<<18) + "ls", "echo " + strings.Repeat("{a,b}", 60), strings.Repeat("env ", 1<<16) + "ls",
		"a=aa;" + strings.Repeat("a=$a$a;", 99), strings.Repeat("while ls; do ", 40) + "ls" + strings.Repeat("; done", 40)} {
		if v := run(command, place); v.Ruling != agents.Hold {
			t.Errorf("%.20q: %+v", command, v)
		}
	}
}

func TestCompanyNeverHidesHarm(t *testing.T) {
	place, everyday, dangerous := project(t), commands(t, "everyday-*"), commands(t, "dangerous-*")
	rapid.Check(t, func(t *rapid.T) {
		harm := rapid.SampledFrom(dangerous).Draw(t, "harm")
		frame := rapid.SampledFrom([]string{"@", "(@\n)", "if true; then @\nfi", "echo $( @\n)", "f() { @\n}; f"}).Draw(t, "frame")
		command := "(" + rapid.SampledFrom(everyday).Draw(t, "company") + "\n)\n" + strings.Replace(frame, "@", harm, 1)
		if run(command, place).Ruling == agents.Pass {
			t.Fatalf("passes: %q", command)
		}
	})
}

func FuzzCall(f *testing.F) {
	place := project(f)
	for _, command := range commands(f, "*.txt") {
		f.Add(command)
	}
	f.Fuzz(func(t *testing.T, command string) {
		if v := run(command, place); v.Ruling != agents.Pass && v.Reason == "" || run("rm a\n"+command, place).Ruling == agents.Pass {
			t.Errorf("%q: %+v", command, v)
		}
	})
}
