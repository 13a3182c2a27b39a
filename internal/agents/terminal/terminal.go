// Package terminal types dictated words into the prompt of one agent, and nowhere else.
//
// A hook records where its host runs with process.Here. The daemon believes none of it: Type checks it
// against the kernel and the terminal, and reads the screen before the text, before Enter and after it.
package terminal

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/sotto/sotto/internal/agents"
	"github.com/sotto/sotto/internal/agents/terminal/process"
)

// An Outcome is what became of a dictation.
type Outcome uint8

// The outcomes. Only with Delivered, and perhaps Unconfirmed, was Enter pressed.
const (
	NotTyped        Outcome = iota // no key was sent, and the error says why
	Delivered                      // the text was seen in the prompt, and then seen to leave it
	Gone                           // the agent has ended, or is no longer what reads its terminal
	QuestionWaiting                // the agent shows a menu or a question
	MovedAway                      // the person went to another pane, window or tab
	Unconfirmed                    // keys were sent, and the text may still be in the prompt
)

func (o Outcome) String() string {
	return [...]string{"not typed", "delivered", "gone", "question waiting", "moved away", "unconfirmed"}[o]
}

// The reasons for NotTyped that a person can do something about. They are fit to be spoken.
var (
	ErrNoTerminal = errors.New("the agent does not run in tmux, Terminal or iTerm2")
	ErrNoWords    = errors.New("there is nothing to type")
	ErrTooLong    = errors.New("the message is too long")
	ErrDraft      = errors.New("something is already typed at the agent's prompt")
	ErrNoPrompt   = errors.New("the agent's prompt is not on its screen")
	ErrPaneBusy   = errors.New("the agent's pane is scrolled back, locked or synchronised with others")
)

var (
	errGone     = errors.New("the agent is gone")
	errQuestion = errors.New("a question is waiting")
	errMoved    = errors.New("the person moved elsewhere")
	errUnseen   = errors.New("the screen did not show the message being sent")
)

const (
	// Hosts take an Enter that closely follows text as a part of the paste.
	settle   = 500 * time.Millisecond
	patience = 3 * time.Second
	glance   = 40 * time.Millisecond
	deadline = time.Minute
)

// A surface is the pane or tab of one agent.
type surface interface {
	look(ctx context.Context) (view, error)
	write(ctx context.Context, text string) error
	enter(ctx context.Context) error
}

// A view is a surface at one moment.
type view struct {
	screen screen
	focus  string // changes when the person goes elsewhere
}

// keyboards holds a lock for each device, which keeps two dictations from mixing.
var keyboards sync.Map

// Type puts the text in the agent's empty prompt and presses Enter, at most once.
// Only NotTyped and Unconfirmed come with an error, which never holds the text.
func Type(ctx context.Context, t agents.Terminal, text string) (Outcome, error) {
	text, err := plain(text)
	if err != nil {
		return NotTyped, err
	}
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	lock, _ := keyboards.LoadOrStore(t.Device, make(chan struct{}, 1))
	keyboard := lock.(chan struct{})
	select {
	case keyboard <- struct{}{}:
		defer func() { <-keyboard }()
	case <-ctx.Done():
		return NotTyped, ctx.Err()
	}
	d := delivery{terminal: t, text: text}
	if err := d.begin(ctx); err != nil {
		return outcomeOf(err, NotTyped)
	}
	switch err := d.surface.write(ctx, text); {
	case errors.Is(err, ErrAutomation), errors.Is(err, ErrAccessibility), errors.Is(err, ErrNotASCII):
		return NotTyped, err
	case err != nil:
		return outcomeOf(err, Unconfirmed)
	}
	if err := d.arrive(ctx); err != nil {
		return outcomeOf(err, Unconfirmed)
	}
	if err := d.submit(ctx); err != nil {
		return Unconfirmed, err
	}
	return Delivered, nil
}

func outcomeOf(err error, otherwise Outcome) (Outcome, error) {
	switch {
	case errors.Is(err, errGone):
		return Gone, nil
	case errors.Is(err, errQuestion):
		return QuestionWaiting, nil
	case errors.Is(err, errMoved):
		return MovedAway, nil
	}
	return otherwise, err
}

type delivery struct {
	terminal agents.Terminal
	text     string
	surface  surface
	before   view
}

func (d *delivery) begin(ctx context.Context) (err error) {
	switch app, scripted := apps[d.terminal.Program]; {
	case !scripted && d.terminal.Program != process.Tmux:
		return ErrNoTerminal
	case !process.Alive(d.terminal):
		return errGone
	case scripted:
		d.surface = tab{app, d.terminal.Device}
	default:
		if d.surface, err = openPane(ctx, d.terminal); err != nil {
			return err
		}
	}
	if d.before, err = d.look(ctx); err != nil {
		return err
	}
	switch s := d.before.screen; {
	case s.asks():
		return errQuestion
	case !s.hasPrompt():
		return ErrNoPrompt
	case !s.ready():
		return ErrDraft
	}
	return nil
}

// arrive ends on a look that found the text, and only the text, in the prompt.
func (d *delivery) arrive(ctx context.Context) error {
	var arrived time.Time
	return d.watch(ctx, func(v view) (bool, error) {
		switch holds := v.screen.holds(d.text) && !v.screen.buriedSince(d.before.screen); {
		case v.focus != d.before.focus:
			return false, errMoved
		case holds && arrived.IsZero():
			arrived = time.Now()
		case holds:
			return time.Since(arrived) >= settle, nil
		case v.screen.asks():
			return false, errQuestion
		default:
			arrived = time.Time{}
		}
		return false, nil
	})
}

// submit never tries again: an agent that is merely slow would give the second Enter to whatever it asks next.
func (d *delivery) submit(ctx context.Context) error {
	if err := d.surface.enter(ctx); err != nil {
		return err
	}
	return d.watch(ctx, func(v view) (bool, error) {
		s := v.screen
		if s.asks() {
			// A question hides the prompt, so the proof is the text among what has been said.
			return !s.holds(d.text) && s.count(d.text) > d.before.screen.count(d.text), nil
		}
		return s.ready(), nil
	})
}

func (d *delivery) look(ctx context.Context) (view, error) {
	v, err := d.surface.look(ctx)
	if !process.InForeground(d.terminal) {
		return view{}, errGone
	}
	return v, err
}

func (d *delivery) watch(ctx context.Context, done func(view) (bool, error)) error {
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(glance) {
		v, err := d.look(ctx)
		if err != nil {
			return err
		}
		if ok, err := done(v); ok || err != nil {
			return err
		}
	}
	return errUnseen
}
