package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/model"
)

func TestAllThatIsBuiltInMayBeShippedAndNothingElse(t *testing.T) {
	t.Chdir("../..")
	modules, err := goParts()
	if err != nil {
		t.Fatal(err)
	}
	packages, err := webParts("web/package-lock.json")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := write(&out, append(modules, packages...), model.Catalogue()); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"======== Go: LICENSE", "======== preact", "The PDFium Authors", "wazero: NOTICE", "silero_vad.onnx: MIT"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q", want)
		}
	}

	refused := []part{{name: "no licence"}, {name: "home-made", notices: map[string][]byte{"LICENSE": []byte("All rights reserved.")}}}
	for _, p := range modules {
		if withSource[p.name] != "" {
			refused = append(refused, part{name: "another under " + withSource[p.name], notices: p.notices})
		}
	}
	if len(refused) != 2+len(withSource) {
		t.Error("withSource names a module that is not linked in")
	}
	for _, p := range refused {
		if write(io.Discard, []part{p}, nil) == nil {
			t.Errorf("%s passed", p.name)
		}
	}
	if write(io.Discard, nil, []model.File{{Name: "a.onnx", Licence: "CC-BY-NC-4.0"}}) == nil {
		t.Error("a model that is not for commercial use passed")
	}
	lock := filepath.Join(t.TempDir(), "package-lock.json")
	if err := os.WriteFile(lock, []byte(`{"packages":{"node_modules/new":{}}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := webParts(lock); err == nil {
		t.Error("a package with no notice passed")
	}
}
