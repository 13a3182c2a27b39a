package scene_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/scene"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
)

func library(t *testing.T, more ...model.File) *model.Library {
	files := append(more, model.SpeechDetection, model.EndOfTurn, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens)
	for _, name := range model.Voices() {
		weights, config, err := model.Voice(name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, weights, config)
	}
	testkit.Program(t, "espeak-ng")
	return testkit.Models(t, files...)
}

func senses(t *testing.T, lib *model.Library) *app.Senses {
	s, err := app.LoadSenses(t.Context(), lib, model.DefaultVoice, true)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// voices are shared by all scenes, which say many of the same sentences.
var voices = scene.Voices{}

// play fails the test on a missed expectation, and leaves the scene's home open for a look.
func play(t *testing.T, s *scene.Scene, lib *model.Library, senses *app.Senses, watchers ...func(scene.Cue)) *scene.Player {
	var mu sync.Mutex
	var story strings.Builder
	tell := func(line string) {
		mu.Lock()
		defer mu.Unlock()
		fmt.Fprintln(&story, line)
	}
	player, err := scene.Open(t.Context(), s, senses, scene.Options{
		Repeatable: true, Voices: voices, Library: lib, Fetch: func(context.Context, string) error { return nil }, Narrate: tell,
		Warn: func(text string) { fmt.Fprintln(os.Stderr, text) },
		Show: func(c scene.Cue) {
			tell(fmt.Sprintf("%2d %6.2f %s", c.Step, c.At.Seconds(), c.Describe()))
			for _, watch := range watchers {
				watch(c)
			}
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(player.Close)
	if misses, err := player.Play(t.Context()); err != nil || len(misses) > 0 {
		t.Fatalf("error %v, misses %+v\n%s", err, misses, &story)
	}
	return player
}

// sealedScene is left to TestNothingLeavesTheHouse where that test exists.
const sealedScene = "testdata/what-is-private-stays-private.yaml"

func load(t *testing.T, file string) *scene.Scene {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	s, err := scene.Parse(text, testkit.Data(t, "."))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestScenes(t *testing.T) {
	testkit.Data(t, ".")
	lib := library(t, model.VoiceStamp, model.FaceDetection, model.FaceRecognition)
	senses := senses(t, lib)
	files, err := filepath.Glob("testdata/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatal("no scenes", err)
	}
	afterwards := map[string]func(*testing.T, *store.Store){
		"two-refusals": wroteOneIncident, "one-time-words-work-once": recordedOneUnlock,
	}
	for _, file := range files {
		if file == sealedScene && runtime.GOOS == "linux" {
			continue
		}
		name := strings.TrimSuffix(filepath.Base(file), ".yaml")
		t.Run(name, func(t *testing.T) {
			t.Setenv("TMPDIR", t.TempDir())
			player := play(t, load(t, file), lib, senses)
			if _, err := player.Store().VerifyLedger(t.Context()); err != nil {
				t.Error(err)
			}
			if check := afterwards[name]; check != nil {
				check(t, player.Store())
			}
		})
	}
}

func wroteOneIncident(t *testing.T, s *store.Store) {
	files, err := s.IncidentFiles()
	if err != nil || len(files) != 1 {
		t.Fatalf("incident files: %v, %v", files, err)
	}
	incident, err := s.ReadIncident(files[0])
	if err != nil || len(incident.Refusals) != 2 || !bytes.HasPrefix(incident.Snapshot, []byte("\xff\xd8")) {
		t.Errorf("refusals %v, a snapshot of %d bytes, %v", incident.Refusals, len(incident.Snapshot), err)
	}
}

func recordedOneUnlock(t *testing.T, s *store.Store) {
	entries, err := s.Entries(t.Context(), 0)
	var kinds []string
	for _, e := range entries {
		if e.Type == "lock.unlock" {
			kinds = append(kinds, e.Kind)
		}
	}
	if got := strings.Join(kinds, " "); err != nil || got != "asked allowed acted" {
		t.Errorf("the ledger has %q, %v", got, err)
	}
}

func TestDemo(t *testing.T) {
	lib := library(t, model.VoiceStamp)
	s, err := scene.Demo(true)
	if err != nil {
		t.Fatal(err)
	}
	play(t, s, lib, senses(t, lib))
}

func TestBadScenesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"members: {}":                                       "no steps",
		"steps: [{sea: []}]":                                `did you mean "see"`,
		"steps: [{press: listen, wait: 1s}]":                "step 1: a step is one of",
		"steps: [{press: shout}]":                           "no button",
		"steps: [{unlock: ada}]":                            "not among the scene's members",
		"steps: [{hear: {voice: en_US-john-medium}}]":       "a voice and a text",
		"steps: [{hear: {fiel: a.flac}}]":                   "fiel",
		"steps: [{wait: 45}]":                               "line 1",
		"steps: [{expect_no: {event: acetd}}]":              `no event "acetd"`,
		"steps: [{expect_no: {event: said, txet: x}}]":      `no field "txet"`,
		"{config: {guest: silent}, steps: [{wait: 1s}]}":    `did you mean "guests"`,
		"{policy: {rules: [{wen: {}}]}, steps: [wait: 1s]}": "policy:",
		// Law 7: a model server outside the house is refused before anything is heard.
		"{config: {conversation: {url: 'https://203.0.113.7/v1', model: m}}, steps: [{wait: 1s}]}": "private",
	} {
		if _, err := scene.Parse([]byte(text), "."); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
