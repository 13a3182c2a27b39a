package agenda

import (
	"fmt"
	"slices"
	"time"

	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/privacy"
)

const (
	// What is noticed later than this fell due while the assistant was stopped or the machine asleep.
	lateAfter = 30 * time.Second
	// After a start, what is due waits this long at most for its room's speaker to open.
	speakerTime = 3 * time.Second
	// The room is silent this long between rings, so that a "stop" is heard in the clear.
	ringGap = 6 * time.Second
	// A reminder that was not heard can be asked for this long.
	missedTime = 12 * time.Hour
)

var ringTime = map[kind]time.Duration{timer: 2 * time.Minute, alarm: 5 * time.Minute}

// A bell is a timer or an alarm that is due.
type bell struct {
	room        string
	began, next time.Time // began is zero until it first sounds
}

// Serve gives the agenda its assistant's rooms.
func (a *Agenda) Serve(rooms []*room.Room) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.rooms, a.opened = rooms, a.parts.Loop.Now()
}

// roomNamed falls back on the first room for one that has been renamed or removed. The caller holds mu.
func (a *Agenda) roomNamed(name string) *room.Room {
	if len(a.rooms) == 0 {
		return nil
	}
	return a.rooms[max(0, slices.IndexFunc(a.rooms, func(r *room.Room) bool { return r.Settings.Name == name }))]
}

// Tick gives the rooms what has fallen due. Call it on the loop.
func (a *Agenda) Tick() {
	var speeches []func()
	a.mu.Lock()
	now := a.parts.Loop.Now()
	for _, e := range soonestFirst(filter(a.entries, func(e entry) bool { return running(e) && !e.Due.After(now) && !a.telling[e.ID] })) {
		r := a.roomNamed(e.Room)
		if r == nil || !r.HasSpeaker() && now.Sub(a.opened).Abs() < speakerTime && e.Due.Before(a.opened) {
			continue
		}
		if speak := a.fallDue(e, r, now); speak != nil {
			speeches = append(speeches, speak)
		}
	}
	a.mu.Unlock()
	// The rooms call back.
	for _, speak := range speeches {
		speak()
	}
}

// fallDue returns what the room must now do for an entry, if anything. The caller holds mu.
func (a *Agenda) fallDue(e entry, r *room.Room, now time.Time) func() {
	b, late := a.bells[e.ID], now.Sub(e.Due) > lateAfter
	switch {
	case e.Missed:
		if now.Sub(e.Due) > missedTime {
			a.lapse(e.ID)
		}
	case e.Kind == reminder:
		return a.tell(e, r, e.reminding(late, now))
	case b == nil && late && e.Member != "":
		return a.tell(e, r, e.ringing(late, now))
	case b == nil && late:
		a.lapse(e.ID, e.again(now)...)
		return func() { r.Notify(e.ringing(late, now), func(room.Fate) {}) }
	case b == nil:
		a.bells[e.ID] = &bell{room: r.Settings.Name}
		return a.fallDue(e, r, now)
	case !b.began.IsZero() && now.Sub(b.began) >= ringTime[e.Kind]:
		a.lapse(e.ID, e.again(now)...)
	case !now.Before(b.next):
		b.room = r.Settings.Name
		return func() { a.ring(e, b, r, now) }
	}
	return nil
}

// ring sounds a bell once, unless the room is taken. Bells that wait their turn are not queued, so a "stop" leaves none behind.
func (a *Agenda) ring(e entry, b *bell, r *room.Room, now time.Time) {
	if !r.Free() {
		return
	}
	a.mu.Lock()
	// All that are due count as ringing from now, since one chime stands for them all.
	for _, other := range a.bells {
		if other.room == b.room && other.began.IsZero() {
			other.began = now
		}
	}
	a.mu.Unlock()
	r.Notify(e.ringing(false, now), func(room.Fate) { b.next = r.Loop.Now().Add(ringGap) })
}

// tell gives a notice once. The entry leaves the disk only after the notice is in its member's inbox. The caller holds mu.
func (a *Agenda) tell(e entry, r *room.Room, n room.Notice) func() {
	a.telling[e.ID] = true
	rooms, trouble := a.rooms, a.parts.Trouble
	unchanged := func() bool {
		return slices.ContainsFunc(a.entries, func(now entry) bool { return now.ID == e.ID && now.Due.Equal(e.Due) })
	}
	inInbox := false
	kept := func(err error) {
		a.mu.Lock()
		defer a.mu.Unlock()
		if delete(a.telling, e.ID); !unchanged() {
			return
		}
		next := e.again(r.Loop.Now())
		if e.Missed = e.Kind == reminder && next == nil; e.Missed {
			next = []entry{e}
		}
		if inInbox = err == nil; inInbox {
			a.lapse(e.ID, next...)
			return
		}
		trouble(fmt.Errorf("a reminder could not be left in the inbox, and will be given again after a restart: %w", err))
		a.apply(next, []int64{e.ID})
	}
	return func() {
		r.Tell(rooms, n, kept, func(fate room.Fate) {
			a.mu.Lock()
			defer a.mu.Unlock()
			if fate == room.Played && inInbox && unchanged() {
				a.lapse(e.ID)
			}
		})
	}
}

func (e entry) reminding(late bool, now time.Time) room.Notice {
	n := room.Notice{To: e.Member, Text: sentence("Reminder: " + e.Text), Sources: e.Sources, Cue: "There is a reminder for someone.", Chime: true}
	if late {
		n.Text = sentence("Late reminder, due " + moment(e.Due, now) + ": " + e.Text)
	}
	return n
}

// ringing names a member's timer only to them, and not before strangers.
func (e entry) ringing(late bool, now time.Time) room.Notice {
	line := func(e entry) string {
		switch {
		case late:
			return "Sorry, this is late. The " + e.title() + " was due " + moment(e.Due, now) + "."
		case e.Kind == timer:
			return "Time's up for the " + e.title() + "."
		default:
			return "It's " + spokenClock(now) + ". This is your " + e.title() + "."
		}
	}
	n := room.Notice{To: e.Member, Text: line(e), Cue: line(e.nameless()), Chime: true, Kind: room.Ring}
	if e.Text != "" {
		n.Sources = e.Sources
		if e.Member != "" {
			n.AtLeast = privacy.Personal
		}
	}
	return n
}

// ringingIn needs the caller to hold mu.
func (a *Agenda) ringingIn(room string) []entry {
	if len(a.bells) == 0 {
		return nil
	}
	return filter(a.entries, func(e entry) bool {
		b := a.bells[e.ID]
		return b != nil && b.room == room && !b.began.IsZero()
	})
}

// Ringing implements room.Timers.
func (a *Agenda) Ringing(room string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.ringingIn(room)) > 0
}

// Silence implements room.Timers.
func (a *Agenda) Silence(room string, snooze time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := a.parts.Loop.Now()
	for _, e := range a.ringingIn(room) {
		next := e.again(now)
		if e.Due = now.Add(snooze); snooze > 0 {
			next = []entry{e}
		}
		a.lapse(e.ID, next...)
	}
}

// Running implements room.Timers.
func (a *Agenda) Running(name string) (countdowns []room.Countdown) {
	for _, t := range soonestFirst(a.find(timer, func(t entry) bool { return t.Room == name && running(t) })) {
		countdowns = append(countdowns, room.Countdown{
			ID: t.ID, Member: t.Member, Name: t.title(), Plain: t.nameless().title(), Sources: t.Sources, Ends: t.Due,
		})
	}
	return countdowns
}
