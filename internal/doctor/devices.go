package doctor

import (
	"context"
	"fmt"
	"image"

	"github.com/sotto/sotto/internal/audio/device"
	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/eye"
)

func (e examination) devices(ctx context.Context, room config.Room) {
	if room.Satellite != "" {
		e.found(room.Name+" satellite", OK, string(room.Satellite)+", as configured; `sotto status` says if it is off")
	} else {
		e.sound(room.Name, device.Input, room.Microphone, "it hears nothing there")
		e.sound(room.Name, device.Output, room.Speaker, "it says nothing there")
	}
	if check := room.Name + " camera"; room.Camera == "" {
		e.found(check, Off, "no face grants authority there: set the room's camera in "+e.home.ConfigFile)
	} else {
		e.camera(ctx, check, room.Camera, "no face grants authority there")
	}
	if room.DoorCamera != "" {
		e.camera(ctx, room.Name+" door camera", room.DoorCamera, "visitors are not seen")
	}
}

// sound does not open the device: a microphone that somebody switched off stays off.
func (e examination) sound(room string, kind device.Kind, name, loss string) {
	check := fmt.Sprint(room, " ", kind)
	if name == config.NoDevice {
		e.found(check, OK, "none, as configured")
		return
	}
	info, err := device.Find(kind, name)
	e.want(check, info.Name, loss, err)
}

// camera waits for one picture, and keeps only its size. The source may hold a password, so it is never shown.
func (e examination) camera(ctx context.Context, check, source, loss string) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var size image.Point
	err := eye.Capture(ctx, source, 1, func(picture image.Image) {
		size = picture.Bounds().Size()
		stop()
	})
	if size.X > 0 {
		err = nil
	}
	e.want(check, fmt.Sprintf("sends pictures of %d x %d", size.X, size.Y), loss, err)
}
