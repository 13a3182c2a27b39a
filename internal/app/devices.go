package app

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/presence"
)

// FramesPerSecond is how often a camera is looked at.
const FramesPerSecond = 5

const (
	retryTime  = 2 * time.Second
	switchTime = 50 * time.Millisecond // how often a closed microphone checks its switch
	restAfter  = 3 * time.Second       // of nobody talking, devices rest
)

// devices keeps the rooms' microphones, speakers and cameras open, and opens them again when they die.
type devices struct {
	*Assistant
	lent     *sync.Map                // the rooms whose microphone and speaker are a screen's
	speakers map[string]*sync.Mutex   // each is held while that room's speaker is open
	stirred  map[string]chan struct{} // tells that room's speaker of a turn, or of a screen that wants its place
	running  sync.WaitGroup
	tried    sync.WaitGroup // until each has opened or failed once

	mu   sync.Mutex
	off  map[string]string // why, by device
	note func(string)      // told of changes after the start
}

func newDevices(a *Assistant, lent *sync.Map) *devices {
	d := &devices{Assistant: a, lent: lent, speakers: map[string]*sync.Mutex{}, stirred: map[string]chan struct{}{}, off: map[string]string{}, note: func(string) {}}
	for _, r := range a.Rooms {
		d.speakers[r.Settings.Name] = &sync.Mutex{}
		d.stirred[r.Settings.Name] = make(chan struct{}, 1)
	}
	return d
}

func (d *devices) isLent(r *room.Room) bool {
	_, lent := d.lent.Load(r.Settings.Name)
	return lent
}

func (d *devices) stir(room string) {
	select {
	case d.stirred[room] <- struct{}{}:
	default:
	}
}

func (d *devices) awaitSpeakerClosed(room string) {
	d.stir(room)
	if open := d.speakers[room]; open != nil {
		open.Lock()
		defer open.Unlock()
	}
}

func (d *devices) open(ctx context.Context, r *room.Room) {
	if r.Settings.Satellite != "" {
		d.running.Go(func() { d.keepSatellite(ctx, r) })
	}
	if d.Senses.Voice != nil && r.Settings.Speaker != config.NoDevice {
		d.keep(ctx, r, "speaker", d.speak)
	}
	if d.Senses.Ear != nil && r.Settings.Microphone != config.NoDevice {
		d.keep(ctx, r, "microphone", d.listen)
	}
	if d.Senses.Eye != nil && r.Settings.Camera != "" {
		d.keep(ctx, r, "camera", d.watch(presence.RoomCamera, r.Settings.Camera))
	}
	if d.Senses.Eye != nil && r.Settings.DoorCamera != "" {
		d.keep(ctx, r, "door camera", d.watch(presence.DoorCamera, r.Settings.DoorCamera))
	}
}

func (d *devices) keep(ctx context.Context, r *room.Room, kind string, drive driver) {
	name := fmt.Sprintf("The %s %s", r.Settings.Name, kind)
	d.tried.Add(1)
	tried := sync.OnceFunc(d.tried.Done)
	d.running.Go(func() {
		defer tried()
		for ctx.Err() == nil {
			err := drive(ctx, r, func() {
				d.mark(name, nil)
				tried()
			})
			if err != nil && ctx.Err() == nil {
				d.mark(name, err)
				tried()
				sleep(ctx, retryTime)
			}
		}
	})
}

// mark notes a device's state, and says so when it has changed.
func (d *devices) mark(name string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	_, wasOff := d.off[name]
	switch {
	case err != nil:
		if d.off[name] = fmt.Sprintf("%s is off: %v", name, err); !wasOff {
			d.note(d.off[name])
		}
	case wasOff:
		delete(d.off, name)
		d.note(name + " is back.")
	}
}

func (d *devices) announceTo(note func(string)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.note = note
}

func (d *devices) offLines() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Sorted(maps.Values(d.off))
}
