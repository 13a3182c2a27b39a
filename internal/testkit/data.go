package testkit

import (
	"bytes"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"testing"
)

// A Row is one line of a manifest or of a text set. Each fills the fields it has.
type Row struct {
	File string // relative to the manifest
	Path string `json:"-"` // ready to open

	ID, Set, Kind, Speaker, Identity, Text, Label, Source string

	Seconds float64
	Meta    map[string]any
}

// A Reference holds what other implementations compute for one clip or photo.
type Reference struct {
	File string // as Data takes it

	SpeechProbabilities           []float64 `json:"speech_probabilities"`
	FbankFrames                   int       `json:"fbank_frames"`
	FbankFrame50BeforeMeanRemoval []float64 `json:"fbank_frame_50_before_mean_removal"`
	UnitEmbedding                 []float64 `json:"unit_embedding"`
	TurnFeaturesFrame750          []float64 `json:"turn_features_frame_750"`
	TurnComplete                  float64   `json:"turn_complete"`
	Box                           []float64 `json:"box"`
	Points                        []float64 `json:"points"`
	Score                         float64   `json:"score"`
}

// Data returns the path of a file or folder of the evaluation data, such as "speech/fsdd".
func Data(t testing.TB, name string) string {
	t.Helper()
	return shared(t, path.Join("data", name))
}

// Manifest lists the files of "speech", "noise" or "faces".
func Manifest(t testing.TB, folder string) []Row {
	t.Helper()
	dir := Data(t, folder)
	rows := Lines[Row](t, filepath.Join(dir, "manifest.jsonl"))
	for i := range rows {
		rows[i].Path = filepath.Join(dir, rows[i].File)
	}
	return rows
}

// Rows reads a text set, such as "replies.jsonl".
func Rows(t testing.TB, name string) []Row {
	t.Helper()
	return Lines[Row](t, Data(t, path.Join("text", name)))
}

// Expected returns the reference values that preprocessing must match.
func Expected(t testing.TB) []Reference {
	t.Helper()
	return Lines[Reference](t, shared(t, "models/expected.jsonl"))
}

// Lines decodes a file with one JSON value a line.
func Lines[T any](t testing.TB, path string) []T {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var values []T
	for decoder := json.NewDecoder(bytes.NewReader(content)); decoder.More(); {
		var value T
		if err := decoder.Decode(&value); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		values = append(values, value)
	}
	return values
}

// shared takes an absent folder as a lack, and an absent file in it as the test's mistake.
func shared(t testing.TB, name string) string {
	t.Helper()
	if _, err := os.Stat(filepath.Join(SharedDir(), "data")); err != nil {
		Lacks(t, "no evaluation data in %s: set SOTTO_SHARED", SharedDir())
	}
	path := filepath.Join(SharedDir(), name)
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	return path
}
