package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/presence"
)

// lentSenses are the assistant's senses as the API's clients use them.
type lentSenses struct{ live *live }

func (s *Senses) missing() error {
	return fmt.Errorf("%w: %s", server.ErrOff, strings.Join(s.Off, "; "))
}

func (l lentSenses) Speak(ctx context.Context, text string) ([]float32, int, error) {
	s := l.live.current.Load().Senses
	if s.Voice == nil {
		return nil, 0, s.missing()
	}
	samples, err := s.Voice.Synthesize(ctx, text)
	return samples, s.Voice.Rate(), err
}

func (l lentSenses) Transcribe(samples []float32) (string, error) {
	s := l.live.current.Load().Senses
	if s.Ear == nil {
		return "", s.missing()
	}
	text, err := s.Ear.Transcribe(samples, ear.Hints{})
	if errors.Is(err, ear.ErrSilent) {
		return "", nil
	}
	return text, err
}

func (l lentSenses) Stamp(samples []float32) (presence.Stamp, error) {
	b := l.live.current.Load()
	s := b.Senses
	if !s.CanStamp() {
		return presence.Stamp{}, s.missing()
	}
	stamp, err := s.Ear.Stamp(samples, b.Rooms[0].Voices)
	if errors.Is(err, ear.ErrSilent) || errors.Is(err, ear.ErrTooLittleSpeech) || errors.Is(err, ear.ErrTwoVoices) {
		err = fmt.Errorf("%w: %w", server.ErrBadRequest, err)
	}
	return stamp, err
}
