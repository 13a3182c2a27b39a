package onnx

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
)

func TestTheCacheOfGraphsOnlySavesTime(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	answer := func(lib *model.Library) []float32 {
		t.Helper()
		session, err := Load(lib, model.SpeechDetection, silero)
		check(err)
		defer session.Close()
		out, err := step(session, Floats(make([]float32, 256), 2, 1, 128))
		check(err)
		return out[0].Floats()
	}
	shared := testkit.Models(t, model.SpeechDetection)
	want := answer(shared)
	original, _ := shared.Path(model.SpeechDetection)
	whole, err := os.ReadFile(original)
	check(err)
	folder, cache := t.TempDir(), t.TempDir()
	source, derived, lib := filepath.Join(folder, model.SpeechDetection.Name), filepath.Join(cache, "derived"), model.At(folder, cache)
	check(os.WriteFile(source, whole, 0o600))
	kept := func(when string) (string, os.FileInfo) {
		t.Helper()
		if !slices.Equal(answer(lib), want) {
			t.Fatalf("%s, the answer differs", when)
		}
		files, _ := filepath.Glob(filepath.Join(derived, "*"))
		if len(files) != 1 {
			t.Fatalf("%s, the cache holds %q", when, files)
		}
		info, err := os.Stat(files[0])
		check(err)
		return files[0], info
	}

	path, first := kept("at first")
	if _, second := kept("the second time"); !os.SameFile(first, second) {
		t.Error("the graph was optimised again")
	}
	good, err := os.ReadFile(path)
	check(err)
	flipped := slices.Clone(good)
	flipped[len(good)/2] ^= 1
	for when, content := range map[string][]byte{"when empty": nil, "when cut short": good[:len(good)/2], "with one bit flipped": flipped} {
		check(os.WriteFile(path, content, 0o600))
		before, _ := os.Stat(path)
		if _, after := kept(when); os.SameFile(before, after) {
			t.Errorf("%s, the graph was not replaced", when)
		}
	}

	check(os.WriteFile(source, whole[:len(whole)/2], 0o600))
	if _, err := Load(lib, model.SpeechDetection, silero); !errors.Is(err, model.ErrDamaged) || !strings.Contains(err.Error(), source) {
		t.Errorf("a kept graph hid a damaged model: %v", err)
	}

	check(errors.Join(os.WriteFile(source, whole, 0o600), os.RemoveAll(derived), os.WriteFile(derived, nil, 0o600)))
	if !slices.Equal(answer(lib), want) {
		t.Error("with no cache to write to, the answer differs")
	}
}
