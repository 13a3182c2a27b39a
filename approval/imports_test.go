package approval_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Whoever imports the library gets no audio, HTTP, database driver or C code with it.
func TestTheLibraryStandsAlone(t *testing.T) {
	const module = "github.com/sotto/sotto/"
	allowed := []string{
		module + "privacy/", module + "approval/", module + "presence/", module + "internal/yamlfile/syntax/",
		"golang.org/x/text/", "github.com/goccy/go-yaml/", "github.com/shopspring/decimal/",
	}
	list := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}} {{.Standard}} {{len .CgoFiles}}", "../privacy", ".", "./sqlite", "./postgres")
	list.Env, list.Stderr = append(os.Environ(), "CGO_ENABLED=1"), t.Output()
	listed := string(must(list.Output()))
	if !strings.Contains(listed, module+"privacy false") {
		t.Fatalf("go list gave:\n%s", listed)
	}
	for line := range strings.Lines(listed) {
		fields := strings.Fields(line)
		path, standard, usesC := fields[0], fields[1] == "true", fields[2] != "0"
		known := standard
		for _, prefix := range allowed {
			known = known || strings.HasPrefix(path+"/", prefix)
		}
		// The standard library's C is optional. crypto/x509 brings that of package net.
		if !known || usesC && !standard || strings.HasPrefix(path, "net/http") {
			t.Errorf("the library imports %s", path)
		}
	}
}
