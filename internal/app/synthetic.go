package app

import (
	"context"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/mouth"
)

// Say returns a synthetic voice's speech as a microphone would deliver it.
func Say(ctx context.Context, voice *mouth.Voice, text string) ([]float32, error) {
	samples, err := voice.Synthesize(ctx, text)
	if err != nil {
		return nil, err
	}
	return audio.Resample(samples, voice.Rate(), audio.Rate), nil
}

// SyntheticClips returns enough of a synthetic voice to enrol it on.
func SyntheticClips(ctx context.Context, voice *mouth.Voice) (clips [][]float32, err error) {
	for _, sentence := range []string{
		"The kettle is on, and the kitchen window is wide open.",
		"Could you show me what the weather will do on Thursday?",
		"Please leave a light on in the garage for us tonight.",
	} {
		clip, err := Say(ctx, voice, sentence)
		if err != nil {
			return nil, err
		}
		clips = append(clips, clip)
	}
	return clips, nil
}

// EnrolSynthetic makes the profile by which the ear knows a synthetic voice.
func EnrolSynthetic(ctx context.Context, e *ear.Ear, voice *mouth.Voice) (ear.Profile, error) {
	clips, err := SyntheticClips(ctx, voice)
	if err != nil {
		return ear.Profile{}, err
	}
	return e.Enrol(clips...)
}
