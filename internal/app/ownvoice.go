package app

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/model"
)

// ownVoice returns the profile by which the ear knows the assistant: the one kept from an earlier start, or a new one.
func (s *Senses) ownVoice(ctx context.Context, lib *model.Library, voice string) (own ear.Profile, err error) {
	kept, err := ownVoiceFile(lib, voice)
	if err != nil {
		return EnrolSynthetic(ctx, s.Ear, s.Voice)
	}
	if content, unmap, err := kept.Map(); err == nil {
		defer unmap()
		if json.Unmarshal(content, &own) == nil && len(own.Centre) > 0 {
			return own, nil
		}
	}
	if own, err = EnrolSynthetic(ctx, s.Ear, s.Voice); err != nil {
		return own, err
	}
	if content, err := json.Marshal(own); err == nil {
		_ = kept.Keep(func(path string) error { return os.WriteFile(path, content, 0o600) }) // a read-only cache is only slower
	}
	return own, nil
}

// ownVoiceFile goes by the program too, since another version may speak or listen differently.
func ownVoiceFile(lib *model.Library, voice string) (model.Derived, error) {
	weights, config, err := model.Voice(voice)
	if err != nil {
		return model.Derived{}, err
	}
	program, err := os.Executable()
	if err != nil {
		return model.Derived{}, err
	}
	info, err := os.Stat(program)
	if err != nil {
		return model.Derived{}, err
	}
	recipe := fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	return lib.Derived("own-voice", recipe, weights, config, model.SpeechDetection, model.VoiceStamp)
}
