package main

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/sotto/sotto/internal/testkit"
)

const defaultAddress = "127.0.0.1:7688"

// parsedOnly says why a command line, matched from its start, is checked and not run. Every other sotto command is run.
var parsedOnly = map[string]string{
	`sotto (transcribe|identify|calibrate|replay|demo|enroll .*--(voice|face))\b`: "it needs models and the reader's recordings or photos",
	`sotto enroll \w+( --owner)?$`:                              "it needs a microphone and a camera",
	`sotto (models fetch|serve .*--fetch|connect|disconnect)\b`: "it needs the network",
	`sotto .*(agents (un)?install|service)\b`:                   "it changes the user's other programs",
	`(make|go|scripts/\S+)( |$)`:                                "it builds or tests the project",
	`(shasum|tar|install|apt|podman) `:                          "it needs a release, root or containers",
	`id -u sotto`:                                               "it needs a second user",
	`(ssh|python3 -m wyoming_satellite|curl .*https://)\S* `:    "it needs another machine",
}

// A reader follows one example in a new home that has no models and no devices.
type reader struct {
	*household
	address string
	serving bool
}

func newReader(t *testing.T) *reader {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, listener.Close())
	r := &reader{household: newHousehold(t, "", "SOTTO_MODELS=", "SOTTO_CACHE="+t.TempDir(), "HOME="+t.TempDir()), address: listener.Addr().String()}
	settings := "listen: " + r.address + "\nrooms: [{name: office, microphone: none, speaker: none}]\n"
	check(t, os.WriteFile(filepath.Join(r.dir, "config.yaml"), []byte(settings), 0o600))
	return r
}

func runShellExample(t *testing.T, e example) { newReader(t).follow(e.text) }

// runConsoleExample runs the lines that begin with "$ ", and compares their output with the rest. There, "..." stands for any text.
func runConsoleExample(t *testing.T, e example) {
	var script, shown string
	for line := range strings.Lines(e.text) {
		if command, ok := strings.CutPrefix(line, "$ "); ok || isUnfinished(script) {
			script += command
		} else {
			shown += line
		}
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`, ".*") + "$"
	if got := newReader(t).follow(script); !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("the output is:\n%s", got)
	}
}

func isUnfinished(script string) bool {
	_, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	return syntax.IsIncomplete(err) || strings.HasSuffix(script, "\\\n")
}

func (r *reader) follow(script string) (output string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(strings.ReplaceAll(script, defaultAddress, r.address)), "")
	check(r.t, err)
	var out strings.Builder
	shell, err := interp.New(interp.Dir(r.dir), interp.Env(expand.ListEnviron(r.env...)), interp.StdIO(nil, &out, r.t.Output()),
		interp.ExecHandlers(r.execute), interp.OpenHandler(r.open))
	check(r.t, err)
	for _, statement := range file.Stmts {
		statement.Background = false // execute leaves a daemon running, once it is ready
		if err := shell.Run(r.t.Context(), statement); err != nil {
			r.t.Fatalf("line %d: %v\n%s", statement.Pos().Line(), err, &out)
		}
	}
	return out.String()
}

// open keeps an example's redirections inside its home.
func (r *reader) open(ctx context.Context, name string, flag int, perm os.FileMode) (io.ReadWriteCloser, error) {
	if !filepath.IsLocal(name) {
		name = os.DevNull
	}
	return interp.DefaultOpenHandler()(ctx, name, flag, perm)
}

// execute fails the test itself, as the shell would pass over an error inside $(...).
func (r *reader) execute(run interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, words []string) error {
		err := r.try(ctx, run, withoutPrefixes(words))
		if err != nil {
			r.t.Errorf("%s: %v", strings.Join(words, " "), err)
		}
		return err
	}
}

func (r *reader) try(ctx context.Context, run interp.ExecHandlerFunc, words []string) error {
	line, command := strings.Join(words, " "), ""
	if err := checkNames(r.t, words); err != nil {
		return err
	}
	if words[0] == "sotto" {
		command = parseCommandLine(r.t, words[1:])
	}
	switch why := whyNotRun(words); {
	case why != "":
		r.t.Logf("not run, as %s: %s", why, line)
		return nil
	case command == "serve":
		r.serve(words[2:]...)
		r.serving = true
		return nil
	case command != "":
		return run(ctx, words)
	case words[0] == "curl" && r.serving && strings.Contains(line, "http://"+r.address+"/"):
		return run(ctx, append([]string{testkit.Program(r.t, "curl"), "--noproxy", "*"}, words[1:]...))
	}
	return errors.New("this is not in parsedOnly, and is neither sotto nor a call to the example's own guard")
}

func whyNotRun(words []string) string {
	if words[0] == "sotto" && slices.ContainsFunc(words, placeholderWord.MatchString) {
		return "it has a placeholder"
	}
	for pattern, why := range parsedOnly {
		if regexp.MustCompile("^"+pattern).MatchString(strings.Join(words, " ")) && !slices.Contains(words, "--print") {
			return why
		}
	}
	return ""
}
