// Command licences prints the notices for all that is built into sotto, and lists what it downloads and runs.
// It fails on a licence that it does not know, or that Sotto could not be shipped under. Run it at the repository's root.
package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/google/licensecheck"

	"github.com/sotto/sotto/internal/model"
)

// permissive licences ask for no more than their notice.
var permissive = []string{
	"0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "CC0-1.0", "FTL", "GooglePatentsFile",
	"HPND-sell-variant", "ICU", "IJG", "ISC", "libpng-2.0", "libtiff", "MIT", "MIT-0", "Unicode-DFS-2016", "Unlicense", "Zlib",
}

// withSource are the parts whose licence also asks for their source, which scripts/notices.sh puts beside the program.
// Adding one is a decision.
var withSource = map[string]string{
	"github.com/hashicorp/golang-lru/v2":     "MPL-2.0",
	"github.com/tphakala/go-audio-resampler": "LGPL-2.1",
}

// quoted are licences that a part's notices reproduce for code that is not in the part.
var quoted = map[string][]string{
	"modernc.org/sqlite":              {"MPL-2.0"},                              // golang-lru, which is judged by itself
	"github.com/klippa-app/go-pdfium": {"GPL-2.0-or-later", "GPL-3.0-or-later"}, // ICU's configure scripts
}

// A part is somebody else's work inside the program.
type part struct {
	name, version string
	notices       map[string][]byte // by file name
}

// licences names what the part is under, or says why it may not be shipped.
func (p part) licences() (_ []string, err error) {
	found := map[string]bool{}
	for _, text := range p.notices {
		for _, match := range licensecheck.Scan(text).Match {
			if !match.IsURL && !slices.Contains(quoted[p.name], match.ID) {
				found[match.ID] = true
			}
		}
	}
	names := slices.Sorted(maps.Keys(found))
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no licence that is known", p.name)
	}
	for _, name := range names {
		if !slices.Contains(permissive, name) && withSource[p.name] != name {
			err = errors.Join(err, fmt.Errorf("%s is under %s, which is not among those allowed", p.name, name))
		}
	}
	return names, err
}

const preface = `Third-party software in Sotto

Sotto itself is under the Apache-2.0 licence; see LICENSE.

The parts under MPL-2.0 and LGPL-2.1 are unchanged, and their source is in the folder "source" beside this file, with Sotto's own.
To use a changed copy of one, unpack both and run "go mod edit -replace MODULE=FOLDER" and "go build ./cmd/sotto" in Sotto's.

Through PDFium, Sotto is based in part on the work of the FreeType Team and of the Independent JPEG Group.
`

const programs = `
RUN AS SEPARATE PROGRAMS, IF YOU INSTALL THEM

espeak-ng: GPL-3.0-or-later
ffmpeg: LGPL-2.1-or-later or GPL, by how it was built
llama-server (llama.cpp): MIT
python3 and pip: PSF-2.0 and MIT
tmux: ISC
`

func write(out io.Writer, parts []part, downloads []model.File) (err error) {
	fmt.Fprint(out, preface, "\nBUILT IN\n\n")
	for _, p := range parts {
		names, refused := p.licences()
		err = errors.Join(err, refused)
		fmt.Fprintln(out, p.name, p.version, names)
	}
	fmt.Fprint(out, "\nDOWNLOADED BY \"sotto models fetch\", AND NO PART OF THE PROGRAM\n\n")
	for _, f := range downloads {
		if !slices.Contains(permissive, f.Licence) && f.Job != "speech" { // each voice has terms of its own
			err = errors.Join(err, fmt.Errorf("%s is under %q, which is not among those allowed", f.Name, f.Licence))
		}
		fmt.Fprintf(out, "%s: %s\n    %s\n", f.Name, f.Licence, f.Origin())
	}
	fmt.Fprint(out, programs)
	for _, p := range parts {
		for _, file := range slices.Sorted(maps.Keys(p.notices)) {
			fmt.Fprintf(out, "\n======== %s: %s\n\n%s\n", p.name, file, p.notices[file])
		}
	}
	return err
}

func main() {
	if len(os.Args) == 2 && os.Args[1] == "with-source" {
		for _, name := range slices.Sorted(maps.Keys(withSource)) {
			fmt.Println(name)
		}
		return
	}
	modules, goErr := goParts()
	packages, webErr := webParts("web/package-lock.json")
	if err := errors.Join(goErr, webErr, write(os.Stdout, append(modules, packages...), model.Catalogue())); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
