package app

import (
	"context"
	"fmt"
	"time"

	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/internal/wyoming"
)

// The wait before a satellite is called again doubles between these, until a connection outlasts the longer.
const firstRedial, lastRedial = 500 * time.Millisecond, 30 * time.Second

// keepSatellite is not waited for at the start, since a satellite that is unplugged takes seconds to fail.
func (d *devices) keepSatellite(ctx context.Context, r *room.Room) {
	name := fmt.Sprintf("The %s satellite at %s", r.Settings.Name, r.Settings.Satellite)
	for wait := firstRedial; ctx.Err() == nil; {
		began := time.Now()
		err := d.runSatellite(ctx, r, func() { d.mark(name, nil) })
		if time.Since(began) > lastRedial {
			wait = firstRedial
		}
		if err == nil {
			sleep(ctx, switchTime)
			continue
		}
		d.mark(name, err)
		sleep(ctx, wait)
		wait = min(2*wait, lastRedial)
	}
}

// runSatellite gives way to a screen, as the machine's own devices do. That is no error.
func (d *devices) runSatellite(ctx context.Context, r *room.Room, working func()) error {
	open := d.speakers[r.Settings.Name]
	open.Lock()
	defer open.Unlock()
	if d.isLent(r) {
		working()
		return nil
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	d.running.Go(func() {
		Every(ctx, switchTime, func() {
			if d.isLent(r) {
				stop()
			}
		})
	})
	satellite := wyoming.Satellite{Address: string(r.Settings.Satellite), Room: r, Ear: d.Senses.Ear}
	if d.Senses.Voice != nil {
		satellite.Voice = d.Senses.Voice
	}
	if err := satellite.Run(ctx, working); ctx.Err() == nil {
		return err
	}
	return nil
}
