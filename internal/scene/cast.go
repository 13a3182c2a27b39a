package scene

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/internal/store"
)

// cast enrols the members, each with a software key in place of a phone.
// A voice or face for which there is no model is left out.
func (p *Player) cast(ctx context.Context) error {
	for _, name := range slices.Sorted(maps.Keys(p.scene.Members)) {
		if err := p.enrol(ctx, name, p.scene.Members[name]); err != nil {
			return fmt.Errorf("member %s: %w", name, err)
		}
	}
	return nil
}

func (p *Player) enrol(ctx context.Context, name string, m member) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	p.keys[name] = key
	request := enrol.Request{
		Name: name, Role: cmp.Or(strings.ToLower(m.Role), store.RoleMember), Key: &key.PublicKey, SharesPersonal: &m.SharesPersonal,
	}
	if p.senses.CanStamp() {
		if request.Voice, err = p.clips(ctx, m.Voice); err != nil {
			return err
		}
	}
	if p.senses.Eye != nil {
		if request.Faces, err = p.photos(m.Face); err != nil {
			return err
		}
	}
	return enrol.Member(ctx, enrol.Deps{Store: p.store, Ear: p.senses.Ear, Eye: p.senses.Eye}, request)
}

func (p *Player) clips(ctx context.Context, sources names) (clips [][]float32, err error) {
	if len(sources) == 1 && filepath.Ext(sources[0]) == "" {
		voice, err := p.voice(ctx, sources[0])
		if errors.Is(err, model.ErrMissing) && !p.scene.Hears() {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		return app.SyntheticClips(ctx, voice)
	}
	for _, name := range sources {
		clip, err := audio.ReadFile(p.scene.path(name))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		clips = append(clips, clip)
	}
	return clips, nil
}

func (p *Player) photos(files names) (photos []image.Image, err error) {
	for _, name := range files {
		photo, err := eye.ReadPhoto(p.scene.path(name))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		photos = append(photos, photo)
	}
	return photos, nil
}

// Voices holds the synthetic voices that play people, by name.
type Voices map[string]*mouth.Voice

// Close frees the voices.
func (v Voices) Close() {
	for _, voice := range v {
		voice.Close()
	}
}

// voice loads a synthetic voice on its first use.
func (p *Player) voice(ctx context.Context, name string) (*mouth.Voice, error) {
	if voice := p.Voices[name]; voice != nil {
		return voice, nil
	}
	if p.scene.Hears() {
		if err := p.Fetch(ctx, name); err != nil {
			return nil, err
		}
	}
	voice, err := mouth.LoadVoice(p.Library, name)
	if err == nil {
		p.Voices[name] = voice
	}
	return voice, err
}

// sound makes or reads what a hear step plays.
func (p *Player) sound(ctx context.Context, h hear) ([]float32, error) {
	if h.File != "" {
		clips, err := audio.ReadFile(p.scene.path(h.File))
		if err != nil {
			err = fmt.Errorf("%s: %w", h.File, err)
		}
		return clips, err
	}
	const placeholder = "{challenge}"
	challenge := p.log.challenge()
	if challenge == "" && strings.Contains(h.Text, placeholder) {
		return nil, fmt.Errorf("%s: no one-time words have been asked for", placeholder)
	}
	voice, err := p.voice(ctx, h.Voice)
	if err != nil {
		return nil, err
	}
	return app.Say(ctx, voice, strings.ReplaceAll(h.Text, placeholder, challenge))
}
