package guide

import (
	"context"
	"image"
)

// Poses are asked for in turn.
var Poses = []string{
	"Look straight at the camera.",
	"Turn your head a little to the left.",
	"Turn your head a little to the right.",
	"Sit or stand as you usually do in this room.",
}

// A Camera sends frames until ctx ends or it fails, and returns why.
type Camera func(ctx context.Context, frame func(image.Image)) error

// Photograph takes a picture of each pose, again until check accepts it.
// The camera starts only once the person agrees.
func (g *Guide) Photograph(ctx context.Context, camera Camera, check func(image.Image) error) ([]image.Image, error) {
	g.Say("\nNext, %d pictures of your face, with nobody else in view.", len(Poses))
	if err := g.proceed(ctx, "start the camera"); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	frames, stopped := make(chan image.Image), make(chan struct{})
	defer func() { stop(nil); <-stopped }()
	go func() {
		defer close(stopped)
		stop(camera(ctx, func(frame image.Image) {
			select {
			case frames <- frame:
			default: // nobody has asked for a picture, and a kept one would be stale
			}
		}))
	}()
	next := func() (image.Image, error) {
		select {
		case frame := <-frames:
			return frame, nil
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	if _, err := next(); err != nil {
		return nil, err
	}
	var photos []image.Image
	for len(photos) < len(Poses) {
		g.Say("\n%s", Poses[len(photos)])
		if err := g.proceed(ctx, "take the picture"); err != nil {
			return nil, err
		}
		photo, err := next()
		if err != nil {
			return nil, err
		}
		if err := check(photo); err != nil {
			g.Say("  %v. Once more, please.", err)
			continue
		}
		photos = append(photos, photo)
	}
	return photos, nil
}
