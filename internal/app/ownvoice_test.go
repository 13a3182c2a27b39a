package app

import (
	"os"
	"slices"
	"testing"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
)

func TestTheOwnVoiceIsKeptAndAnUnreadableOneMadeAgain(t *testing.T) {
	testkit.Program(t, "espeak-ng")
	weights, config, _ := model.Voice(model.DefaultVoice)
	lib := testkit.Models(t, weights, config,
		model.SpeechDetection, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens, model.VoiceStamp)
	s, err := LoadSenses(t.Context(), lib, model.DefaultVoice, false)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	// With no models to enrol with, only the kept profile can answer.
	if kept, err := (&Senses{}).ownVoice(t.Context(), lib, model.DefaultVoice); err != nil || !slices.Equal(kept.Centre, s.own.Centre) {
		t.Errorf("the kept profile differs: %v", err)
	}
	file, err := ownVoiceFile(lib, model.DefaultVoice)
	if err == nil {
		err = file.Keep(func(path string) error { return os.WriteFile(path, []byte("{}"), 0o600) })
	}
	if err != nil {
		t.Fatal(err)
	}
	if again, err := s.ownVoice(t.Context(), lib, model.DefaultVoice); err != nil || again.Score(s.own.Centre) < 0.99 {
		t.Errorf("the profile was not made again: %v", err)
	}
}
