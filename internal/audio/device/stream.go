package device

import (
	"sync"
	"sync/atomic"
	"time"
)

// Not every sound system reports a device's death, but a dead one stops calling.
const silentUntilDead = 3 * time.Second

// A streamConfig asks for mono sound, exchanged a period at a time.
type streamConfig struct {
	kind    Kind
	name    string
	rate    int
	period  time.Duration
	periods int // in the system's buffer
	// exchange reads or fills the samples, which are the system's own memory.
	exchange func(samples []float32)
}

// A handle works a started device.
type handle struct {
	pause, resume func() error
	release       func()
	// served means that a sound server keeps the hardware running and buffered, whatever the stream does.
	served bool
}

// A stream is a running device.
type stream struct {
	handle
	stop func()
	done chan struct{}

	idle    atomic.Bool // it should be paused
	changed chan struct{}
}

// open calls ended after the last exchange, whether the device died or was closed.
func open(config streamConfig, ended func()) (*stream, error) {
	var alive atomic.Bool
	exchange := config.exchange
	config.exchange = func(samples []float32) {
		alive.Store(true)
		exchange(samples)
	}
	device, err := start(config)
	if err != nil {
		return nil, err
	}
	stopped := make(chan struct{})
	s := &stream{handle: device, stop: sync.OnceFunc(func() { close(stopped) }), done: make(chan struct{}), changed: make(chan struct{}, 1)}
	go func() {
		defer close(s.done)
		defer ended()
		defer s.release()
		s.watch(&alive, stopped)
	}()
	return s, nil
}

// watch counts quiet looks rather than time, so that a computer's sleep is not taken for a death.
func (s *stream) watch(alive *atomic.Bool, stopped <-chan struct{}) {
	const looks = 6
	ticker := time.NewTicker(silentUntilDead / looks)
	defer ticker.Stop()
	for quiet := 0; quiet < looks; {
		select {
		case <-stopped:
			return
		case <-s.changed:
		case <-ticker.C:
			if quiet++; alive.Swap(false) {
				quiet = 0
			}
		}
		if s.idle.Load() && quiet == 0 && !s.rest(stopped) {
			return
		}
	}
}

// rest pauses the stream for a while, and reports whether it runs again. Resuming now and
// then shows a dead device, and keeps the server from powering down a live one.
func (s *stream) rest(stopped <-chan struct{}) bool {
	for s.idle.Load() {
		if s.pause() != nil {
			return false
		}
		select {
		case <-stopped:
			return false
		case <-s.changed:
		case <-time.After(silentUntilDead):
		}
		if s.resume() != nil {
			return false
		}
	}
	return true
}

// Done is closed once the device has been released, because it died or was closed.
func (s *stream) Done() <-chan struct{} { return s.done }

// Close releases the device and waits for that. It may be called again.
func (s *stream) Close() {
	s.stop()
	<-s.done
}
