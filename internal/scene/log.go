package scene

import (
	"slices"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/event"
)

// A Cue is an event, with its place in the scene.
type Cue struct {
	event.Event
	Step int // from 1
	At   time.Duration
}

// log keeps the events of the last step that is no expectation.
type log struct {
	mu     sync.Mutex
	began  time.Time
	step   int
	events []event.Event
	words  string // the latest one-time words
	show   func(Cue)
}

func (l *log) begin(step int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.step, l.events = step, nil
}

func (l *log) add(e event.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.events = append(l.events, e)
	if e.Kind == event.Asked && e.Challenge != "" {
		l.words = e.Challenge
	}
	l.show(Cue{e, l.step, e.Time.Sub(l.began)})
}

func (l *log) has(match func(event.Event) bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.events, match)
}

func (l *log) challenge() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.words
}

// mute hides what happens while the scene is taken down.
func (l *log) mute() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.show = func(Cue) {}
}
