package main

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
)

func init() { scriptCommands["without-models"] = withoutModels }

// without-models JOB... leaves a script with every model that is here but those.
func withoutModels(ts *testscript.TestScript, _ bool, jobs []string) {
	dir, lib := ts.MkAbs("models"), model.At(testkit.ModelsDir(), model.CacheDir())
	ts.Check(os.Mkdir(dir, 0o700))
	for _, file := range model.Catalogue() {
		if path, err := lib.Path(file); err == nil && !slices.Contains(jobs, file.Job) {
			ts.Check(os.Symlink(path, filepath.Join(dir, file.Name)))
		}
	}
	ts.Setenv("SOTTO_MODELS", dir)
	ts.Setenv("SOTTO_CACHE", ts.MkAbs("cache"))
}
