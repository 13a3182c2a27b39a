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

// A stream is a running device.
type stream struct {
	stop func()
	done chan struct{}
}

// open calls ended after the last exchange, whether the device died or was closed.
func open(config streamConfig, ended func()) (*stream, error) {
	var alive atomic.Bool
	exchange := config.exchange
	config.exchange = func(samples []float32) {
		alive.Store(true)
		exchange(samples)
	}
	release, err := start(config)
	if err != nil {
		return nil, err
	}
	stopped := make(chan struct{})
	s := &stream{stop: sync.OnceFunc(func() { close(stopped) }), done: make(chan struct{})}
	go func() {
		defer close(s.done)
		defer ended()
		defer release()
		watch(&alive, stopped)
	}()
	return s, nil
}

// watch counts quiet looks rather than time, so that a computer's sleep is not taken for a death.
func watch(alive *atomic.Bool, stopped <-chan struct{}) {
	const looks = 6
	ticker := time.NewTicker(silentUntilDead / looks)
	defer ticker.Stop()
	for quiet := 0; quiet < looks; {
		select {
		case <-stopped:
			return
		case <-ticker.C:
			if quiet++; alive.Swap(false) {
				quiet = 0
			}
		}
	}
}

// Done is closed once the device has been released, because it died or was closed.
func (s *stream) Done() <-chan struct{} { return s.done }

// Close releases the device and waits for that. It may be called again.
func (s *stream) Close() {
	s.stop()
	<-s.done
}
