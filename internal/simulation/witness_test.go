package simulation

import (
	"fmt"
	"hash"
	"hash/fnv"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/event"
)

var (
	chatMark = regexp.MustCompile(`in Zu[a-z]+`)
	// Words that were only ever heard, said or seen, and so belong in no log and no readable file.
	telltales = []string{owner, member, child, "about owls", "heron is", "sign-in code", "front door", "walnuts", "gnome"}
)

// A witness keeps its own account of the inputs, and fails the test when an output breaks a law.
// It shares no logic with the code under test, and knows only what each law forbids.
type witness struct {
	t       *testing.T
	seed    int
	now     func() time.Time
	tally   tally
	history []string    // the latest of it
	trace   hash.Hash64 // all of it

	rooms         map[string]*roomWitness
	talk          map[string]chat // by its mark
	modelProposed map[string]bool // by action type
	delivered     map[string]int  // by member, as the disk acknowledged
	noticed       map[string]int  // and as events told
	gateWitness
	deskWitness
}

type chat struct {
	at  time.Time
	law int // that it would break to open tools or names to it, or 0
}

func newWitness(t *testing.T, seed int, now func() time.Time) *witness {
	return &witness{
		t: t, seed: seed, now: now, tally: tally{}, trace: fnv.New64(), rooms: map[string]*roomWitness{}, talk: map[string]chat{},
		modelProposed: map[string]bool{}, delivered: map[string]int{}, noticed: map[string]int{},
		gateWitness: newGateWitness(), deskWitness: newDeskWitness(),
	}
}

func (w *witness) note(format string, args ...any) {
	line := w.now().Format("15:04:05.0 ") + fmt.Sprintf(format, args...)
	w.trace.Write([]byte(line))
	w.history = append(w.history[max(0, len(w.history)-80):], line)
}

func (w *witness) count(what string) {
	w.note("(%s)", what)
	w.tally[what]++
}

// require reports only the first breach, since others follow from it. The episode ends after the step.
func (w *witness) require(law int, holds bool, format string, args ...any) {
	if !holds && !w.t.Failed() {
		w.t.Errorf("%s\nseed %d breaks law %d: %s\nreplay it with SOTTO_SIM_SEED=%[2]d",
			strings.Join(w.history, "\n"), w.seed, law, fmt.Sprintf(format, args...))
	}
}

func (w *witness) since(t time.Time, limit time.Duration) bool {
	return !t.IsZero() && !w.now().Before(t) && w.now().Sub(t) <= limit
}

// ended voids all authority and all that waits, as the end of an assistant must.
func (w *witness) ended() {
	for id := range w.requests {
		w.denied(id)
	}
	for _, r := range w.rooms {
		r.reset()
	}
}

// setBack moves the past with the clock, so that it does not lie in the future.
func (w *witness) setBack(by time.Duration) {
	for _, r := range w.rooms {
		for name, t := range r.others {
			r.others[name] = t.Add(-by)
		}
		for _, request := range r.waiting {
			if !request.readOut.IsZero() {
				request.readOut = request.readOut.Add(-by)
			}
		}
	}
}

// forget drops what can no longer matter on a steady clock, so that the witness does not grow.
func (w *witness) forget() {
	old := func(t time.Time) bool { return w.now().Sub(t) > 10*time.Minute }
	maps.DeleteFunc(w.requests, func(_ string, r *request) bool { return old(r.known) })
	maps.DeleteFunc(w.talk, func(_ string, c chat) bool { return old(c.at) })
	maps.DeleteFunc(w.asks, func(a ask, _ *standing) bool { return old(a.at) })
}

func (w *witness) observe(e event.Event) {
	w.note("    %s: %s", e.Room, e.Describe())
	w.tally[string(e.Kind)]++
	r := w.rooms[e.Room]
	switch e.Kind {
	case event.Heard:
		w.require(5, !r.micOff, "it heard with the microphone off")
	case event.Asked:
		w.wasAsked(e)
		r.await(e)
	case event.Acted, event.Failed, event.Refused:
		r.waiting = slices.DeleteFunc(r.waiting, func(waiting *request) bool { return waiting.id == e.Request })
		w.reported(e)
	case event.SentToPhone:
		w.noticed[e.Member]++
		r.sent[e.Member]++
		w.require(8, w.noticed[e.Member] <= w.delivered[e.Member], "it reported a delivery that did not happen")
	case event.Said:
		r.said(e)
	}
}

func (w *witness) logged(trouble error) {
	w.tally["troubles logged"]++
	for _, word := range telltales {
		w.require(7, !strings.Contains(trouble.Error(), word), "the log holds %q", word)
	}
}

func (w *witness) modelWasGiven(request conversation.Request) {
	named, mark := false, ""
	for _, m := range request.Messages {
		text := strings.ToLower(m.Content)
		named = named || slices.ContainsFunc(household, func(name string) bool { return strings.Contains(text, name) })
		if m.Role == conversation.User {
			mark = chatMark.FindString(m.Content)
		}
	}
	switch {
	case !named && len(request.Tools) == 0:
	case request.Purpose == conversation.Answering && mark != "":
		law := w.talk[mark].law
		w.require(law, law == 0, "the model got names or tools for words that had no authority behind them")
	default:
		w.require(4, w.tally[string(event.Authority)]+w.tally["wishes with authority"] > 0, "the model got names or tools ahead of any authority")
	}
}
