package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/scene"
)

// exampleChecks has what is done with a block in each language. A block in any other fails.
var exampleChecks = map[string]func(*testing.T, example){
	"sh":      runShellExample,
	"console": runConsoleExample,
	"yaml":    loadYAMLExample,
	"json":    loadJSONExample,
	"go":      findGoExample,
	"python":  func(t *testing.T, _ example) { t.Log("run by clients/python/tests/test_manual.py") },
	"text":    func(t *testing.T, _ example) { t.Log("a diagram or a format, with nothing to run") },
}

func TestManualsExamples(t *testing.T) {
	for _, page := range readManual(t) {
		for _, e := range page.examples {
			t.Run(fmt.Sprintf("%s:%d", page.file, e.line), func(t *testing.T) {
				try := exampleChecks[e.language]
				if try == nil {
					t.Fatalf("no check for a block labelled %q", e.language)
				}
				try(t, e)
			})
		}
	}
}

func loadYAMLExample(t *testing.T, e example) {
	has := func(key string) bool { return strings.Contains("\n"+e.text, "\n"+key+":") }
	var err error
	switch data := []byte(e.text); {
	case has("steps"):
		_, err = scene.Parse(data, t.TempDir())
	case has("entities"):
		_, err = house.Parse(data)
	case has("overrides"), has("rules"):
		_, err = approval.ParsePolicy(data)
	default:
		_, err = config.Parse(data)
	}
	check(t, err)
}

// loadJSONExample also parses the command line in an MCP client's settings.
func loadJSONExample(t *testing.T, e example) {
	for values := json.NewDecoder(strings.NewReader(e.text)); ; {
		var settings struct {
			MCPServers map[string]struct{ Args []string }
		}
		err := values.Decode(&settings)
		if err == io.EOF {
			return
		}
		check(t, err)
		for _, server := range settings.MCPServers {
			parseCommandLine(t, server.Args)
		}
	}
}

// findGoExample requires the body of an Example function with its output, which `go test` compiles, runs and compares.
func findGoExample(t *testing.T, e example) {
	body := []byte(") {\n" + regexp.MustCompile(`(?m)^(.)`).ReplaceAllString(e.text, "\t$1") + "}\n")
	if !strings.Contains(e.text, "// Output:") || !slices.ContainsFunc(readSources(t, "*/example_test.go"), func(source []byte) bool {
		return bytes.Contains(source, body)
	}) {
		t.Error("this is not the body of an Example function in an example_test.go")
	}
}

func TestManualsLinksLeadSomewhere(t *testing.T) {
	pages, linked := readManual(t), map[string]bool{"README.md": true}
	for _, page := range pages {
		for _, link := range page.links {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			if file = path.Join(path.Dir(page.file), file); strings.HasPrefix(link, "#") {
				file = page.file
			}
			linked[file] = linked[file] || page.file == "README.md"
			if _, err := os.Stat(path.Join(checkout, file)); err != nil {
				t.Errorf("%s: no file for the link %s", page.file, link)
			} else if anchor != "" && !slices.ContainsFunc(pages, func(p manualPage) bool { return p.file == file && slices.Contains(p.anchors, anchor) }) {
				t.Errorf("%s: no heading for the link %s", page.file, link)
			}
		}
	}
	for _, page := range pages {
		if !linked[page.file] {
			t.Errorf("README.md does not link to %s", page.file)
		}
	}
}

// A command in running text may leave out its arguments, so only its names are checked.
func TestManualsProseNamesRealCommands(t *testing.T) {
	for _, page := range readManual(t) {
		for _, span := range page.spans {
			words := strings.FieldsFunc(span, func(r rune) bool { return strings.ContainsRune(" []'", r) })
			if len(words) == 0 {
				continue
			}
			if words = withoutPrefixes(words); len(words) > 0 {
				if err := checkNames(t, words); err != nil {
					t.Errorf("%s: `%s`: %v", page.file, span, err)
				}
			}
		}
	}
}
