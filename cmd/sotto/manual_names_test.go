package main

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

var (
	placeholderWord = regexp.MustCompile(`^[A-Z][A-Z_]+(\.\.\.)?$`)
	assignmentWord  = regexp.MustCompile(`^\w+=`)
)

// withoutPrefixes leaves a command's program and arguments, whoever runs it and wherever it was unpacked.
func withoutPrefixes(words []string) []string {
	for len(words) > 1 && (assignmentWord.MatchString(words[0]) || words[0] == "sudo" || words[0] == "nice") {
		words = words[1:]
	}
	if path.Base(words[0]) == "sotto" {
		return append([]string{"sotto"}, words[1:]...)
	}
	return words
}

// checkNames checks that the commands, flags, targets, scripts and tests in a command line exist.
func checkNames(t *testing.T, words []string) error {
	switch program, args := words[0], words[1:]; {
	case program == "sotto":
		return checkSottoNames(manualParser(t).Model.Node, args)
	case program == "make":
		if len(args) > 0 && !assignmentWord.MatchString(args[0]) && !mentions(t, "Makefile", `(?m)^([\w-]+ )*`+regexp.QuoteMeta(args[0])+`( [\w-]+)*:`) {
			return fmt.Errorf("no target %s", args[0])
		}
	case program == "scripts/setup.sh":
		for _, name := range args {
			if !placeholderWord.MatchString(name) && !mentions(t, program, `\b`+regexp.QuoteMeta(name)+`\b`) {
				return fmt.Errorf("nothing called %s to set up", name)
			}
		}
	case strings.HasPrefix(program, "scripts/"), strings.HasPrefix(program, "internal/"), strings.HasPrefix(program, "cmd/"):
		if len(matching(t, strings.TrimRight(program, "/."))) == 0 {
			return fmt.Errorf("no file %s", program)
		}
	case program == "go" && len(args) > 0 && args[0] == "test":
		return checkTestNames(t, args)
	}
	return nil
}

func mentions(t *testing.T, files, pattern string) bool {
	return regexp.MustCompile(pattern).Match(bytes.Join(readSources(t, files), nil))
}

func checkSottoNames(node *kong.Node, args []string) error {
	for i, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		child := slices.IndexFunc(node.Children, func(n *kong.Node) bool { return n.Name == arg })
		switch {
		case arg == "--":
			return nil
		case strings.HasPrefix(arg, "--"):
			if !slices.ContainsFunc(slices.Concat(node.AllFlags(false)...), func(f *kong.Flag) bool { return "--"+f.Name == name }) &&
				(node.DefaultCmd == nil || checkSottoNames(node.DefaultCmd, args[i:i+1]) != nil) {
				return fmt.Errorf("no flag %s", name)
			}
		case child >= 0:
			node = node.Children[child]
		case len(node.Children) > 0 && !placeholderWord.MatchString(arg) && (i == 0 || !strings.HasPrefix(args[i-1], "--")):
			return fmt.Errorf("no command %s", arg)
		}
	}
	return nil
}

func checkTestNames(t *testing.T, args []string) error {
	for _, arg := range args {
		folder, isPackage := strings.CutPrefix(strings.TrimSuffix(arg, "/..."), "./")
		if !isPackage {
			continue
		}
		if _, err := os.Stat(path.Join(checkout, folder)); err != nil {
			return err
		}
		for flag, kind := range map[string]string{"-run": "Test", "-fuzz": "Fuzz", "-bench": "Benchmark"} {
			if i := slices.Index(args, flag); i >= 0 && args[i+1] != "^$" {
				top, _, _ := strings.Cut(strings.TrimPrefix(args[i+1], "^"), "/")
				if !mentions(t, folder+"/*_test.go", `(?m)^func (`+kind+`\w*)?(`+strings.ReplaceAll(top, "$", `\b`)+`)`) {
					return fmt.Errorf("%s %s selects nothing in %s", flag, top, folder)
				}
			}
		}
	}
	return nil
}

// manualParser is the program's own parser, but --help and --version do not end the test.
func manualParser(t *testing.T) *kong.Kong {
	parser, _ := newParser(t.Context(), kong.Exit(func(int) {}), kong.Writers(t.Output(), t.Output()))
	return parser
}

// parseCommandLine returns the name of the command, such as "models fetch".
func parseCommandLine(t *testing.T, args []string) string {
	if slices.Contains(args, "--help") || slices.Contains(args, "--version") {
		check(t, checkSottoNames(manualParser(t).Model.Node, args))
		return "help"
	}
	parsed, err := manualParser(t).Parse(args)
	if err != nil {
		t.Fatalf("sotto %s: %v", strings.Join(args, " "), err)
	}
	name, _, _ := strings.Cut(parsed.Command(), " <")
	return name
}
