package loop

import (
	"sync"
	"time"
)

// Real is a Loop on the wall clock. It has a goroutine only while there is work.
type Real struct {
	mu      sync.Mutex
	idle    *sync.Cond
	posted  []func()
	running bool
	jobs    int
}

// NewReal returns an idle loop.
func NewReal() *Real {
	r := &Real{}
	r.idle = sync.NewCond(&r.mu)
	return r
}

// Now is the wall clock, which unlike the monotonic one goes on while the machine sleeps:
// authority must not outlast a closed lid.
func (*Real) Now() time.Time { return time.Now().Round(0) }

// Post implements Loop.
func (r *Real) Post(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.posted = append(r.posted, f)
	if !r.running {
		r.running = true
		go r.drain()
	}
}

// Call implements Loop.
func (r *Real) Call(f func()) {
	done := make(chan struct{})
	r.Post(func() {
		defer close(done)
		f()
	})
	<-done
}

// Go implements Loop.
func (r *Real) Go(job func()) {
	r.count(1)
	go func() {
		defer r.count(-1)
		job()
	}()
}

// Idle reports that nothing is posted or running.
func (r *Real) Idle() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return !r.running && r.jobs == 0
}

// Settle waits until the loop is idle.
func (r *Real) Settle() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.running || r.jobs > 0 {
		r.idle.Wait()
	}
}

func (r *Real) count(change int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.jobs += change
	r.idle.Broadcast()
}

func (r *Real) drain() {
	for {
		r.mu.Lock()
		batch := r.posted
		r.posted, r.running = nil, len(batch) > 0
		r.idle.Broadcast()
		r.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		for _, f := range batch {
			f()
		}
	}
}
