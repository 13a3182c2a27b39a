package onnx

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
)

var silero = Options{Inputs: []string{"sr", "input", "state"}, Outputs: []string{"stateN", "output"}}

func step(s *Session, state Tensor) ([]Tensor, error) {
	return s.Run(Int64s([]int64{16000}), Floats(make([]float32, 576), 1, 576), state)
}

func TestRun(t *testing.T) {
	session, err := Load(testkit.Models(t, model.SpeechDetection), model.SpeechDetection, silero)
	if err != nil {
		t.Fatal(err)
	}
	fresh := Floats(make([]float32, 256), 2, 1, 128)
	first, err := step(session, fresh)
	if err != nil || !slices.Equal(first[0].Shape(), []int{2, 1, 128}) || first[1].Floats()[0] > 0.1 {
		t.Fatalf("silence gave %v, %v", first, err)
	}
	if next, err := step(session, first[0]); err != nil || slices.Equal(next[0].Floats(), first[0].Floats()) {
		t.Errorf("an output fed back should move the state on: %v", err)
	}
	for _, bad := range []Tensor{{}, Floats(nil, 2, 1, 128), Floats(make([]float32, 3), 3), Bools([]bool{true}, 1)} {
		if _, err := step(session, bad); err == nil {
			t.Errorf("ran on %v", bad)
		}
	}

	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if again, err := step(session, fresh); err != nil || !slices.Equal(again[0].Floats(), first[0].Floats()) {
				t.Errorf("a concurrent run differs: %v", err)
			}
		})
	}
	group.Wait()
	session.Close()
	if _, err := step(session, fresh); err == nil {
		t.Error("ran after Close")
	}
}

func TestARunGivesUpWithItsContextAndNoOtherDoes(t *testing.T) {
	session, err := Load(testkit.Models(t, model.RecognitionEncoder), model.RecognitionEncoder, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	sound := Floats(make([]float32, 10*16000), 1, 10*16000)
	// On a busy machine the context may end before the run begins, or after it, so several moments are tried.
	for wait := time.Millisecond; ; wait *= 2 {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		_, err := session.Until(ctx).Run(sound)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) && strings.Contains(err.Error(), "terminate") {
			break
		} else if wait > time.Second {
			t.Fatalf("no run was ended part way: %v", err)
		}
	}
	if _, err := session.Until(t.Context()).Run(sound); err != nil {
		t.Errorf("a later run: %v", err)
	}
}

func TestLoadRefusesOtherTensors(t *testing.T) {
	lib := testkit.Models(t, model.SpeechDetection)
	for complaint, options := range map[string]Options{
		`no input "h"`:        {Inputs: []string{"input", "h", "c"}},
		`another input, "sr"`: {Inputs: []string{"input", "state"}},
		`no output "logits"`:  {Outputs: []string{"logits"}},
	} {
		_, err := Load(lib, model.SpeechDetection, options)
		if err == nil || !strings.Contains(err.Error(), complaint) || !strings.Contains(err.Error(), model.SpeechDetection.Name) {
			t.Errorf("want %s, got %v", complaint, err)
		}
	}
}

func TestLoadNamesADamagedFile(t *testing.T) {
	lib := testkit.Models(t, model.SpeechDetection)
	session, err := Load(lib, model.SpeechDetection, silero)
	if err != nil {
		t.Fatal(err)
	}
	session.Close()
	good, _ := lib.Path(model.SpeechDetection)
	whole, _ := os.ReadFile(good)
	for _, content := range [][]byte{nil, whole[:len(whole)/2], []byte("<html>Forbidden</html>")} {
		path := filepath.Join(t.TempDir(), model.SpeechDetection.Name)
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Load(model.At(filepath.Dir(path), model.CacheDir()), model.SpeechDetection, silero)
		if !errors.Is(err, model.ErrDamaged) || !strings.Contains(err.Error(), path) {
			t.Errorf("%d bytes: %v", len(content), err)
		}
	}
}
