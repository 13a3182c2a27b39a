// Package testkit gives tests real models, programs and evaluation data.
// What a machine lacks skips the test and says why, or fails it when CI=true.
package testkit

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/sotto/sotto/internal/model"
)

// Lacks ends a test that cannot run on this machine.
func Lacks(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// SharedDir is the folder of evaluation data and test models, which may not
// exist: SOTTO_SHARED, or shared beside the repository.
func SharedDir() string {
	_, here, _, _ := runtime.Caller(0)
	return cmp.Or(os.Getenv("SOTTO_SHARED"), filepath.Join(here, "..", "..", "..", "..", "shared"))
}

// ModelsDir is the folder whose models tests use in place of downloads.
func ModelsDir() string {
	return cmp.Or(os.Getenv("SOTTO_MODELS"), filepath.Join(SharedDir(), "models"))
}

// fetches makes one attempt at each file, however many tests ask for it.
var fetches sync.Map

// Models returns a library that holds the files and ONNX Runtime, fetching what it must.
func Models(t testing.TB, files ...model.File) *model.Library {
	t.Helper()
	if !hasCgo {
		t.Skip("models need cgo")
	}
	lib := model.At(ModelsDir(), model.CacheDir())
	for _, f := range append([]model.File{model.Runtime}, files...) {
		fetch, _ := fetches.LoadOrStore(f, sync.OnceValue(func() error { return lib.Fetch(t.Context(), nil, f) }))
		if err := fetch.(func() error)(); err != nil {
			Lacks(t, "%v", err)
		}
	}
	return lib
}

// Program returns the path of a program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := model.Program(name)
	if err != nil {
		Lacks(t, "%v", err)
	}
	return path
}

// LanguageModel returns llama-server and the tiny model that `make test` builds for it.
func LanguageModel(t testing.TB) (program, file string) {
	t.Helper()
	file = filepath.Join(model.CacheDir(), "test", "smol.gguf")
	if _, err := os.Stat(file); err != nil {
		Lacks(t, "the test language model, which `make test` builds")
	}
	return Program(t, "llama-server"), file
}
