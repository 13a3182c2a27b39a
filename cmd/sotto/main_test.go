package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
)

// scriptCommands are what a script may use besides testscript's own. Other test files add to them.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	"needs-models":  needsModels,
	"needs-data":    needsData,
	"needs-program": needsProgram,
}

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"sotto": main}) }

// TestScripts runs the program through each script, in a home of its own.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  filepath.Join("testdata", "script"),
		Cmds: scriptCommands,
		Setup: func(env *testscript.Env) error {
			env.Values[testKey{}] = env.T()
			env.Setenv("SOTTO_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("SOTTO_CACHE", model.CacheDir())
			env.Setenv("SOTTO_MODELS", testkit.ModelsDir())
			env.Setenv("DATA", filepath.Join(testkit.SharedDir(), "data"))
			return nil
		},
	})
}

type testKey struct{}

func testOf(ts *testscript.TestScript) testing.TB {
	t, ok := ts.Value(testKey{}).(testing.TB)
	if !ok {
		ts.Fatalf("the script is not running in a Go test")
	}
	return t
}

// needs-models NAME... takes jobs, as `sotto models` lists them, and voices.
// "ear" is every job of hearing, and "speech" is the default voice.
func needsModels(ts *testscript.TestScript, _ bool, names []string) {
	var files []model.File
	for _, name := range names {
		jobs := []string{name}
		switch name {
		case "ear":
			jobs = []string{model.SpeechDetection.Job, model.EndOfTurn.Job, model.RecognitionEncoder.Job, model.VoiceStamp.Job}
		case "speech":
			name = model.DefaultVoice
		}
		if slices.Contains(model.Voices(), name) {
			weights, config, err := model.Voice(name)
			ts.Check(err)
			files = append(files, weights, config)
			continue
		}
		forJobs, err := model.Jobs(jobs...)
		ts.Check(err)
		files = append(files, forJobs...)
	}
	testkit.Models(testOf(ts), files...)
}

// needs-data [PATH...] is for a script that reads from $DATA.
func needsData(ts *testscript.TestScript, _ bool, paths []string) {
	for _, path := range append(paths, ".") {
		testkit.Data(testOf(ts), path)
	}
}

// needs-program NAME... also puts each program within the script's reach.
func needsProgram(ts *testscript.TestScript, _ bool, names []string) {
	for _, name := range names {
		dir := filepath.Dir(testkit.Program(testOf(ts), name))
		ts.Setenv("PATH", ts.Getenv("PATH")+string(os.PathListSeparator)+dir)
	}
}
