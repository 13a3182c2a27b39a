package loop

import (
	"slices"
	"sync"
	"time"
)

// Simulated is a Loop whose clock and work move only when one goroutine tells them to.
type Simulated struct {
	mu     sync.Mutex
	now    time.Time
	posted []func()
	jobs   []func()
}

// NewSimulated returns a loop that stands at the given time.
func NewSimulated(now time.Time) *Simulated { return &Simulated{now: now} }

// Now implements Loop.
func (s *Simulated) Now() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now
}

// Advance moves the clock, backwards too.
func (s *Simulated) Advance(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now = s.now.Add(d)
}

// Post implements Loop.
func (s *Simulated) Post(f func()) { s.push(&s.posted, f) }

// Go implements Loop.
func (s *Simulated) Go(job func()) { s.push(&s.jobs, job) }

// Call implements Loop. It runs what is posted, but no slow work.
func (s *Simulated) Call(f func()) {
	s.Post(f)
	s.drain()
}

// Idle reports that nothing is waiting to run.
func (s *Simulated) Idle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.posted)+len(s.jobs) == 0
}

// Step runs one of the waiting slow jobs, chosen by pick modulo their number, and what it posts.
func (s *Simulated) Step(pick int) {
	s.drain()
	if job := s.take(&s.jobs, pick); job != nil {
		job()
		s.drain()
	}
}

// Settle runs everything, in order, until the loop is idle.
func (s *Simulated) Settle() {
	for !s.Idle() {
		s.Step(0)
	}
}

func (s *Simulated) drain() {
	for f := s.take(&s.posted, 0); f != nil; f = s.take(&s.posted, 0) {
		f()
	}
}

func (s *Simulated) push(queue *[]func(), f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*queue = append(*queue, f)
}

func (s *Simulated) take(queue *[]func(), pick int) func() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(*queue) == 0 {
		return nil
	}
	pick %= len(*queue)
	f := (*queue)[pick]
	*queue = slices.Delete(*queue, pick, pick+1)
	return f
}
