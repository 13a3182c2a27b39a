package guide

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/sotto/sotto/internal/audio/device"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/eye"
)

const framesPerSecond = 5

// MicrophoneOf opens a room's microphone.
func MicrophoneOf(room config.Room) func() (Microphone, error) {
	return func() (Microphone, error) {
		if room.Microphone == config.NoDevice {
			return nil, errors.New("the room has no microphone")
		}
		return device.OpenMicrophone(room.Microphone)
	}
}

// Fill adds a voice and a face to the request, with a room's devices. A step that is skipped,
// or lacks its model or device, is left out.
func (g *Guide) Fill(ctx context.Context, r *enrol.Request, senses *enrol.Senses, room config.Room) (err error) {
	if r.Voice, err = g.voice(ctx, senses, room); err != nil && ctx.Err() == nil {
		g.Say("\nNo voice is enrolled: %v.", err)
	}
	if ctx.Err() == nil {
		if r.Faces, err = g.face(ctx, senses, room); err != nil && ctx.Err() == nil {
			g.Say("\nNo face is enrolled: %v.", err)
		}
	}
	return ctx.Err()
}

func (g *Guide) voice(ctx context.Context, senses *enrol.Senses, room config.Room) ([][]float32, error) {
	hearing, err := senses.Ear()
	if err != nil {
		return nil, err
	}
	for {
		g.Say("Read each sentence in your everyday voice, from where you usually are, with nobody else talking.")
		clips, err := g.Record(ctx, MicrophoneOf(room), EnrolmentSentences)
		if err != nil {
			return nil, err
		}
		if _, err = hearing.Enrol(clips...); err == nil {
			return clips, nil
		}
		g.Say("\nThat did not work: %v.", err)
	}
}

func (g *Guide) face(ctx context.Context, senses *enrol.Senses, room config.Room) ([]image.Image, error) {
	sight, err := senses.Eye()
	if err != nil {
		return nil, err
	}
	camera := func(ctx context.Context, frame func(image.Image)) error {
		return eye.Capture(ctx, cmp.Or(room.Camera, "default"), framesPerSecond, frame)
	}
	var good []image.Image
	return g.Photograph(ctx, camera, func(photo image.Image) error {
		_, err := sight.Enrol(append(good, photo)...)
		if err == nil {
			good = append(good, photo)
		}
		return err
	})
}
