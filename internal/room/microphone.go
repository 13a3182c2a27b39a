package room

import (
	"context"
	"fmt"

	"github.com/sotto/sotto/internal/conductor"
)

// MicrophoneSetting is the key under which a room's microphone state outlasts a restart.
func MicrophoneSetting(room string) string { return "microphone/" + room }

// keepMicrophone stores a new state. Off is latched as well, since the database may be full or locked.
func (r *Room) keepMicrophone(state string) {
	r.write(func(ctx context.Context) error {
		return r.Records.PutSetting(ctx, MicrophoneSetting(r.Settings.Name), state)
	})
	if r.Latch != nil && r.latching == nil {
		r.latching = make(chan struct{})
		r.latch()
	}
}

// latch writes until the disk agrees with the switch, so however often that is flipped, nothing queues.
func (r *Room) latch() {
	isOff := func() bool { return r.conductor.Microphone == conductor.Off }
	off := isOff()
	r.Loop.Go(func() {
		if err := r.Latch(MicrophoneSetting(r.Settings.Name), off); err != nil {
			r.Trouble(fmt.Errorf("the microphone's switch may not outlast a restart: %w", err))
		}
		r.Loop.Post(func() {
			if off != isOff() {
				r.latch()
				return
			}
			close(r.latching)
			r.latching = nil
		})
	})
}

// Latching returns a channel that closes once the microphone's switch is on disk, or nil if it is already.
func (r *Room) Latching() <-chan struct{} { return r.latching }
