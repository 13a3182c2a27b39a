package main

import (
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// kept are the notices that no Go module holds: the web app's packages, and the PDFium that go-pdfium embeds.
// PDFium's are those that pypdfium2 5.16.1 gathers for its builds.
//
//go:embed notices
var kept embed.FS

var noticeName = regexp.MustCompile(`(?i)licen[cs]e|^copying|^notice|^patents`)

// goParts finds each module that is linked in, with the notices in and above the packages used.
func goParts() ([]part, error) {
	list := exec.Command("go", "list", "-deps", "-f",
		"{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Version}}\t{{.Dir}}\t{{$.Dir}}\n{{end}}{{else}}"+
			"{{if eq .ImportPath \"runtime\"}}Go\t"+runtime.Version()+"\t{{.Root}}\t{{.Root}}\n{{end}}{{end}}", "./cmd/sotto")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		return nil, err
	}
	parts := map[string]part{}
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		name, version, root, dir := fields[0], fields[1], fields[2], fields[3]
		if _, seen := parts[name]; !seen {
			parts[name] = part{name, version, map[string][]byte{}}
		}
		for ; strings.HasPrefix(dir, root); dir = filepath.Dir(dir) {
			if err := parts[name].gather(root, dir); err != nil {
				return nil, err
			}
		}
	}
	if pdfium, linked := parts["github.com/klippa-app/go-pdfium"]; linked {
		pdfium.notices["PDFium and its libraries"], err = kept.ReadFile("notices/pdfium.txt")
	}
	return slices.SortedFunc(maps.Values(parts), func(a, b part) int { return strings.Compare(a.name, b.name) }), err
}

func (p part) gather(root, dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		switch {
		case err != nil || !noticeName.MatchString(entry.Name()) || filepath.Ext(file) == ".go":
		case entry.IsDir():
			err = p.gather(root, file)
		default:
			p.notices[strings.TrimPrefix(file, root+"/")], err = os.ReadFile(file)
		}
	}
	return err
}

// webParts finds the packages that the web app bundles, which are those not marked as for development.
func webParts(lockFile string) (parts []part, err error) {
	var lock struct {
		Packages map[string]struct {
			Version string
			Dev     bool
		}
	}
	text, err := os.ReadFile(lockFile)
	if err == nil {
		err = json.Unmarshal(text, &lock)
	}
	for _, folder := range slices.Sorted(maps.Keys(lock.Packages)) {
		if folder == "" || lock.Packages[folder].Dev {
			continue
		}
		name := path.Base(folder)
		notice, err := kept.ReadFile("notices/" + name + ".txt")
		if err != nil {
			return nil, fmt.Errorf("the web app bundles %s: copy its licence into scripts/licences: %w", name, err)
		}
		parts = append(parts, part{name, lock.Packages[folder].Version, map[string][]byte{"LICENSE": notice}})
	}
	return parts, err
}
