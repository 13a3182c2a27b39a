package app

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
)

// Senses holds the models that loaded. Any of them may be nil.
type Senses struct {
	Ear   *ear.Ear
	Eye   *eye.Eye
	Voice *mouth.Voice
	// Off has a line for each thing that is missing, and how to get it.
	Off []string

	own ear.Profile
}

// LoadSenses loads what it can. A model that is missing turns its sense off; a damaged one is an error.
func LoadSenses(ctx context.Context, lib *model.Library, voice string, withEye bool) (*Senses, error) {
	s := &Senses{}
	var earErr, eyeErr, voiceErr error
	var loading sync.WaitGroup
	loading.Go(func() { s.Ear, earErr = ear.Load(lib) })
	loading.Go(func() { s.Voice, voiceErr = mouth.LoadVoice(lib, voice) })
	if withEye {
		loading.Go(func() { s.Eye, eyeErr = eye.Load(lib) })
	}
	loading.Wait()
	err := errors.Join(s.turnOff("Hearing is off", earErr), s.turnOff("Speech is off", voiceErr), s.turnOff("Faces are off", eyeErr))
	if s.Ear != nil {
		for _, missing := range s.Ear.Missing() {
			err = errors.Join(err, s.turnOff("Part of hearing is off", missing))
		}
	}
	if err == nil && s.CanStamp() && s.Voice != nil {
		s.own, err = s.ownVoice(ctx, lib, voice)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Senses) turnOff(what string, cause error) error {
	if cause == nil || errors.Is(cause, model.ErrDamaged) {
		return cause
	}
	s.Off = append(s.Off, fmt.Sprintf("%s: %v", what, cause))
	return nil
}

// CanStamp reports whether voices can be told apart.
func (s *Senses) CanStamp() bool { return s.Ear != nil && s.Ear.CanStamp() }

// Close frees the models.
func (s *Senses) Close() {
	if s.Ear != nil {
		s.Ear.Close()
	}
	if s.Eye != nil {
		s.Eye.Close()
	}
	if s.Voice != nil {
		s.Voice.Close()
	}
}
