package app

import (
	"context"
	"errors"
	"image"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/audio/device"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/presence"
)

// A driver works one device until it dies, which is an error, or is no longer wanted. It calls working once it is.
type driver func(ctx context.Context, r *room.Room, working func()) error

func (d *devices) speak(ctx context.Context, r *room.Room, working func()) error {
	if d.isLent(r) {
		working()
		sleep(ctx, switchTime)
		return nil
	}
	open := d.speakers[r.Settings.Name]
	open.Lock()
	defer open.Unlock()
	if d.isLent(r) {
		return nil
	}
	speaker, err := device.OpenSpeaker(r.Settings.Speaker, d.Senses.Voice.Rate(), r.Player.Pull)
	if err != nil {
		return err
	}
	defer speaker.Close()
	d.Loop.Call(func() { r.SetVoice(d.Senses.Voice) })
	defer d.Loop.Call(func() { r.SetVoice(nil) })
	working()
	for ctx.Err() == nil && !d.isLent(r) {
		resting := false
		select {
		case <-ctx.Done():
		case <-d.stirred[r.Settings.Name]: // so it is running before the answer comes
		case <-r.Player.Wanted():
		case <-time.After(restAfter):
			resting = !r.Player.Busy()
		case <-speaker.Done():
			return errors.New("it stopped playing; plug it in again")
		}
		speaker.Rest(resting)
	}
	return nil
}

// listen keeps the capture closed while the microphone is switched off.
func (d *devices) listen(ctx context.Context, r *room.Room, working func()) error {
	if r.MicrophoneOff() || d.isLent(r) {
		working()
		sleep(ctx, switchTime)
		return nil
	}
	microphone, err := device.OpenMicrophone(r.Settings.Microphone)
	if err != nil {
		return err
	}
	defer microphone.Close()
	defer context.AfterFunc(ctx, microphone.Close)()
	hearing, talked := r.Listen(d.Senses.Ear), time.Time{}
	defer hearing.Gap() // or every room's calls would wait for a turn that never ends
	working()
	for frame := range microphone.Frames() {
		if r.MicrophoneOff() || d.isLent(r) {
			return nil
		}
		if frame.Gap {
			hearing.Gap()
		}
		if err := hearing.Feed(frame.Samples, frame.At.Round(0)); err != nil {
			return err
		}
		if hearing.Busy() || r.Player.Busy() {
			talked = frame.At
			d.stir(r.Settings.Name)
			if d.Senses.Eye != nil {
				d.Senses.Eye.Yield()
			}
		}
		microphone.Rest(frame.At.Sub(talked) > restAfter)
	}
	return errors.New("it stopped delivering sound; plug it in again")
}

func (d *devices) watch(camera presence.Camera, source string) driver {
	return func(ctx context.Context, r *room.Room, working func()) error {
		ctx, fail := context.WithCancelCause(ctx)
		defer fail(nil)
		sight, working := r.Watch(d.Senses.Eye, d.Faces, camera), sync.OnceFunc(working)
		err := eye.Capture(ctx, source, FramesPerSecond, func(frame image.Image) {
			if err := sight.Look(frame); err != nil {
				fail(err)
				return
			}
			working()
		})
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	}
}
