package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/ear/vad"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/testkit"
)

// A failure ends the feature under way: the first thing to go wrong spoils its figures.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func attempt(run func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	return run()
}

// A host lends the tests' helpers to the benchmark, and frees what they leave behind.
type host struct {
	testing.TB
	cleanups []func()
}

var (
	machine = &host{}
	ctx     = context.Background()
)

func (*host) Helper()                           {}
func (*host) Context() context.Context          { return ctx }
func (*host) Fatal(args ...any)                 { check(errors.New(fmt.Sprint(args...))) }
func (*host) Fatalf(format string, args ...any) { check(fmt.Errorf(format, args...)) }
func (h *host) Skip(args ...any)                { h.Fatal(args...) }
func (h *host) Skipf(format string, args ...any) {
	h.Fatalf(format, args...)
}
func (h *host) Cleanup(f func()) { h.cleanups = append(h.cleanups, f) }

func (h *host) TempDir() string {
	dir := must(os.MkdirTemp("", "sotto-bench"))
	h.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func (h *host) close() {
	for _, cleanup := range slices.Backward(h.cleanups) {
		cleanup()
	}
}

// The models are loaded once, by the first feature that needs them.
var (
	library = sync.OnceValue(func() *model.Library { return testkit.Models(machine) })
	senses  = sync.OnceValue(func() *app.Senses {
		loaded := must(app.LoadSenses(ctx, library(), config.Default().Voice, true))
		machine.Cleanup(loaded.Close)
		if loaded.Ear == nil || loaded.Voice == nil || !loaded.CanStamp() {
			machine.Fatal("`sotto models fetch` gets what is missing: ", loaded.Off)
		}
		return loaded
	})
	detector = sync.OnceValue(func() *vad.Detector {
		loaded := must(vad.Load(library()))
		machine.Cleanup(loaded.Close)
		return loaded
	})
)

// A person is played by a synthetic voice and, with the evaluation data, by two photos of one face.
type person struct {
	name, face, voiceName string
	voice                 func() *mouth.Voice
}

var (
	ada = newPerson("ada", "001", "en_GB-cori-high")
	ben = newPerson("ben", "005", "en_US-john-medium")
)

func newPerson(name, face, voiceName string) person {
	return person{name, face, voiceName, sync.OnceValue(func() *mouth.Voice {
		weights, settings, err := model.Voice(voiceName)
		check(err)
		voice := must(mouth.LoadVoice(testkit.Models(machine, weights, settings), voiceName))
		machine.Cleanup(voice.Close)
		return voice
	})}
}

func shared(path ...string) string {
	return filepath.Join(testkit.SharedDir(), filepath.Join(path...))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func hasFaces() bool { return exists(shared("data", "faces", "london")) && senses().Eye != nil }

func (p person) photoFile(look string) string {
	return shared("data", "faces", "london", p.face, look+".jpg")
}

func (p person) photo(look string) image.Image { return must(eye.ReadPhoto(p.photoFile(look))) }
