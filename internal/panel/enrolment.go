package panel

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"net/http"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/enrol/guide"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/store"
)

const maxPhotoSide = 2048

// A script is what to ask of someone who enrols, and whether the models for it are loaded.
type script struct {
	Sentences   []string `json:"sentences"`
	Calibration []string `json:"calibration"`
	Poses       []string `json:"poses"`
	CanHear     bool     `json:"can_hear"`
	CanSee      bool     `json:"can_see"`
}

// Recordings and photos travel in the JSON body, so that the signature covers them. They stay in memory.
type samples struct {
	Voice [][]byte `json:"voice,omitempty" maxItems:"8"` // WAV
	Faces [][]byte `json:"faces,omitempty" maxItems:"8"` // JPEG
}

// A verdict is an answer and no error, since a take that must be repeated is ordinary.
type verdict struct {
	Fault string `json:"fault"`
}

var (
	errNoVoiceModel = server.Refuse(http.StatusServiceUnavailable, "no_model", "the voice model is not loaded yet")
	errNoFaceModel  = server.Refuse(http.StatusServiceUnavailable, "no_model", "the face models are not loaded yet")
)

func (p *panel) enrolmentRoutes() {
	server.Route(p.api, server.Session, http.MethodGet, "/v1/enrolment", "What to say and how to pose",
		func(context.Context, *server.Nothing) (script, error) {
			_, deaf := p.ear()
			return script{guide.EnrolmentSentences, guide.CalibrationSentences, guide.Poses, deaf == nil, p.house.Senses().Eye != nil}, nil
		})
	server.Route(p.api, server.Session, http.MethodPost, "/v1/enrolment/check", "Judge a take or a picture, and keep nothing", p.checkSamples)
	changeRoute(p, server.Session, http.MethodPost, "/v1/members/{name}/profiles", "Enrol a voice or a face", p.enrol)
}

func (p *panel) ear() (*ear.Ear, error) {
	hearing := p.house.Senses().Ear
	if hearing == nil || !hearing.CanStamp() {
		return nil, errNoVoiceModel
	}
	return hearing, nil
}

func (p *panel) checkSamples(_ context.Context, in *server.Body[samples]) (verdict, error) {
	r, err := p.request("", in.Body)
	if err != nil {
		return verdict{}, err
	}
	for _, clip := range r.Voice {
		if fault := guide.Judge(clip); fault != nil {
			return verdict{fault.Error()}, nil
		}
	}
	for _, photo := range r.Faces {
		switch _, err := p.house.Senses().Eye.Enrol(photo); {
		case errors.Is(err, eye.ErrNoFace):
			return verdict{"No face was found: face the camera, with light in front of you"}, nil
		case errors.Is(err, eye.ErrTwoFaces):
			return verdict{"There is more than one face in view"}, nil
		case errors.Is(err, eye.ErrFaceTooSmall):
			return verdict{"The face is too small: come closer"}, nil
		case err != nil:
			return verdict{}, err
		}
	}
	return verdict{}, nil
}

func (p *panel) enrol(ctx context.Context, in *bodyByName[samples]) error {
	m, err := p.member(ctx, in.Name)
	if err != nil {
		return err
	}
	r, err := p.request(m.Name, in.Body)
	if err != nil {
		return err
	}
	senses := p.house.Senses()
	prepared, err := enrol.Prepare(senses.Ear, senses.Eye, r)
	if err != nil {
		return invalid(err)
	}
	what := "voice and face"
	if len(r.Faces) == 0 {
		what = "voice"
	} else if len(r.Voice) == 0 {
		what = "face"
	}
	if err := server.RequireSignature(ctx, fmt.Sprintf("Know %s by this %s", m.Name, what)); err != nil {
		return err
	}
	err = p.apply(ctx, func(ctx context.Context, s *store.Store) error {
		_, err := prepared.Save(ctx, s, time.Now())
		return err
	})
	if !errors.Is(err, enrol.ErrTaken) {
		return err
	}
	detail := "this " + what + " is already another member's"
	if isOwner(ctx) {
		detail = err.Error()
	}
	return server.Refuse(http.StatusConflict, "taken", detail)
}

func (p *panel) request(name string, in samples) (r enrol.Request, err error) {
	if _, err := p.ear(); err != nil && len(in.Voice) > 0 {
		return r, err
	}
	if p.house.Senses().Eye == nil && len(in.Faces) > 0 {
		return r, errNoFaceModel
	}
	r.Name = name
	if r.Voice, err = decodeAll("recording", in.Voice, decodeTake); err != nil {
		return r, err
	}
	if r.Faces, err = decodeAll("photo", in.Faces, decodePhoto); err == nil && r.IsEmpty() {
		err = invalid(errors.New("give a recording or a photo"))
	}
	return r, err
}

func decodeAll[T any](kind string, files [][]byte, decode func([]byte) (T, error)) (all []T, err error) {
	for i, file := range files {
		one, err := decode(file)
		if err != nil {
			return nil, invalid(fmt.Errorf("%s %d: %w", kind, i+1, err))
		}
		all = append(all, one)
	}
	return all, nil
}

func decodeTake(file []byte) ([]float32, error) {
	clip, err := audio.Decode(file)
	if audio.Duration(len(clip)) > guide.LongestTake {
		return nil, fmt.Errorf("it is over the limit of %v", guide.LongestTake)
	}
	return clip, err
}

func decodePhoto(file []byte) (image.Image, error) {
	header, err := jpeg.DecodeConfig(bytes.NewReader(file))
	if err != nil || max(header.Width, header.Height) > maxPhotoSide {
		return nil, fmt.Errorf("it is not a JPEG of at most %d pixels a side", maxPhotoSide)
	}
	return jpeg.Decode(bytes.NewReader(file))
}
