package room

import (
	"context"
	"slices"

	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/mouth"
	"github.com/sotto/sotto/privacy"
)

const maxNotices = 32

// A Notice is something to say that no turn has just asked for.
type Notice struct {
	To      string // a member, or "" for whoever is in the room
	Text    string
	Sources []privacy.Source
	AtLeast privacy.Level // for words that are private though nothing in them shows it
	// Cue, which must be fit for anyone, is said instead where Text may not be or its member is not known to be.
	Cue   string
	Chime bool
	Kind  NoticeKind
	Held  []string // the requests of the agents' calls that it announces, which a no then denies

	inInbox, delivered bool
}

// A NoticeKind says how a notice came about. Only news is kept back by quiet hours.
type NoticeKind uint8

// The kinds of notice.
const (
	News   NoticeKind = iota
	Answer            // the late end of a request
	Ring              // a timer or an alarm, which is left out of the transcript
)

// A Fate is what became of a notice.
type Fate uint8

// The fates.
const (
	Unplayed   Fate = iota // the room had no speaker, too much to say, or closed
	KeptQuiet              // by quiet hours
	TooPrivate             // at most its cue was said
	CutOff
	Played
)

type notice struct {
	Notice
	done func(Fate)
}

// Notify says a notice once the room is free, and then calls done on the loop.
// Nobody can answer it without the name, except to deny what it holds, and nothing in it is taken for a turn.
func (r *Room) Notify(n Notice, done func(Fate)) {
	if r.closed || len(r.notices) >= maxNotices {
		done(Unplayed)
		return
	}
	r.notices = append(r.notices, notice{n, done})
	r.nextNotice()
}

// Tell leaves a notice in its member's inbox, and then gives it in the room where they are known to be, or else in this one.
// Kept is called on the loop with the inbox's error, before done.
func (r *Room) Tell(house []*Room, n Notice, kept func(error), done func(Fate)) {
	r.records.Do(func() {
		ctx := context.Background()
		err := r.Records.Deliver(ctx, r.Loop.Now(), n.To, n.Text)
		n.inInbox, n.delivered = err == nil, err == nil && r.Gate.HasKey(ctx, n.To)
		r.Loop.Post(func() {
			if kept(err); n.delivered {
				r.report(event.Event{Kind: event.SentToPhone, Member: n.To, Text: n.Text})
			}
			Of(n.To, append([]*Room{r}, house...)).Notify(n, done)
		})
	})
}

// Of returns the room where a member is known to be, or else the first.
func Of(member string, rooms []*Room) *Room {
	return rooms[max(0, slices.IndexFunc(rooms, func(r *Room) bool { return r.here(member) }))]
}

// Free reports that a notice would be said at once.
func (r *Room) Free() bool { return !r.closed && r.giving == nil && r.conductor.Free() }

// HasSpeaker reports whether the room's words make a sound.
func (r *Room) HasSpeaker() bool { return r.mouth.Voice != nil }

func (r *Room) here(member string) bool { return r.people.Here(r.Loop.Now(), member) }

func (r *Room) nextNotice() {
	for len(r.notices) > 0 && (r.closed || r.Free()) {
		n := r.notices[0]
		r.notices = r.notices[1:]
		switch {
		case r.closed:
			n.done(Unplayed)
		case n.Kind == News && r.Config.QuietHours.Cover(r.Loop.Now()):
			n.done(KeptQuiet)
		case r.mayGive(n.Notice):
			r.give(n, conductor.Unprompted{To: n.To, Text: n.Text, Sources: n.Sources, Delivered: n.delivered}, Played)
		case n.Cue != "":
			r.give(n, conductor.Unprompted{Text: n.Cue}, TooPrivate)
		default:
			n.done(TooPrivate)
		}
	}
}

// mayGive decides between a notice's words and its cue. The mouth still checks whichever it is given.
func (r *Room) mayGive(n Notice) bool {
	audience := privacy.Audience{Room: privacy.Others} // what is for everyone is for strangers too
	if n.To != "" {
		if audience = r.Audience(n.To); n.Kind != Answer && !r.here(n.To) {
			return false
		}
	}
	// The mouth can leave out the private part of what is in the inbox, and point there.
	return audience.MayHear(n.AtLeast) && (n.inInbox || audience.MayHear(r.rateText(n.Text, n.Sources)))
}

func (r *Room) give(n notice, in conductor.Unprompted, whole Fate) {
	in.Chime, in.Rings, in.Held = n.Chime, n.Kind == Ring, n.Held
	aloud := r.HasSpeaker()
	r.giving = func(s mouth.Spoken) {
		switch {
		case !aloud || s.Text == "":
			n.done(Unplayed)
		case s.Whole:
			n.done(whole)
		default:
			n.done(CutOff)
		}
	}
	r.Handle(in)
}

// given ends the notice under way. The room was free when it began, so it is the next reply to end.
func (r *Room) given(s mouth.Spoken) {
	if done := r.giving; done != nil {
		r.giving = nil
		done(s)
	}
}

func (r *Room) rateText(text string, sources []privacy.Source) privacy.Level {
	decision, err := r.Privacy.Check(text, privacy.Audience{Room: privacy.Alone}, sources...)
	if err != nil {
		return privacy.Secret
	}
	return decision.Level
}
