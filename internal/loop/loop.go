// Package loop gives the assistant one thread for its state and a clock, real or simulated.
//
// State is touched only by functions passed to Post. Slow work goes to Go, and posts its result back.
package loop

import "time"

// A Loop runs posted functions one at a time, in order. Its methods may be called from anywhere.
type Loop interface {
	Now() time.Time
	// Post queues a quick function and returns at once.
	Post(func())
	// Call posts a function and waits for it. It holds back producers that outrun the loop,
	// and must not be called from the loop itself.
	Call(func())
	// Go runs slow work off the loop.
	Go(func())
}

// A Lane runs slow work off the loop, one job at a time and in order.
type Lane struct {
	loop Loop
	jobs []func()
}

// NewLane returns an empty lane.
func NewLane(l Loop) *Lane { return &Lane{loop: l} }

// Do queues a job. Call it on the loop.
func (l *Lane) Do(job func()) {
	if l.jobs = append(l.jobs, job); len(l.jobs) == 1 {
		l.start()
	}
}

// Backlog is the number of unfinished jobs.
func (l *Lane) Backlog() int { return len(l.jobs) }

func (l *Lane) start() {
	job := l.jobs[0]
	l.loop.Go(func() {
		job()
		l.loop.Post(func() {
			if l.jobs = l.jobs[1:]; len(l.jobs) > 0 {
				l.start()
			}
		})
	})
}
