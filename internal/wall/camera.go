package wall

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"time"

	"github.com/sotto/sotto/internal/household"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/presence"
)

type picture struct {
	jpeg  []byte
	asked time.Time
}

// queuePicture keeps only the newest.
func (c *connection) queuePicture(p picture) {
	select {
	case <-c.pictures:
	default:
	}
	c.pictures <- p
}

// watch looks at one picture for each tick at most, so a run of frames cannot be hurried.
func (c *connection) watch(ctx context.Context, r *room.Room, senses household.Senses) {
	sight := r.Watch(senses.Eye, senses.Faces, presence.RoomCamera)
	var last time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case p := <-c.pictures:
			if !fresh(p.asked) || !p.asked.After(last) {
				continue
			}
			last = p.asked
			frame, err := decode(p.jpeg)
			if err != nil {
				c.end(errMalformed)
				return
			}
			if err := sight.Look(frame); err != nil {
				r.Trouble(fmt.Errorf("the %s Wall's picture could not be looked at: %w", c.room, err))
				c.end(err)
				return
			}
		}
	}
}

func decode(data []byte) (image.Image, error) {
	size, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil || min(size.Width, size.Height) == 0 || max(size.Width, size.Height) > maxPictureSide {
		return nil, errMalformed
	}
	return jpeg.Decode(bytes.NewReader(data))
}
