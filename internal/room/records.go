package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/gate"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

// Past this many unwritten records the disk has stalled, and transcripts are dropped.
const maxBacklog = 256

// Records is the part of the store that a room writes to.
type Records interface {
	gate.Ledger
	AddTranscript(context.Context, store.Transcript) error
	Deliver(ctx context.Context, now time.Time, member, text string) error
	AddVisitor(ctx context.Context, now time.Time, room string, jpeg []byte) error
	WriteIncident(context.Context, store.Incident) (path string, err error)
	PutSetting(ctx context.Context, key string, value any) error
}

// report publishes an event, and records those that the gate does not.
func (r *Room) report(e event.Event) {
	e.Time, e.Room = r.Loop.Now(), r.Settings.Name
	if e.Kind == event.Said {
		e.Stages = r.heard.before(e.Stages)
	}
	r.Observe(e)
	switch e.Kind {
	case event.Authority:
		line := store.Entry{Kind: store.KindAuthority, Cause: e.Reason}
		if e.On {
			line.Member, line.Proof, line.Cause = e.Member, e.Reason, ""
			r.prime(e.Member)
		}
		r.ledger(line)
	case event.Acted:
		if e.Action.Type == "memory.forget" {
			// The model must not go on knowing it.
			delete(r.chats.open, conductor.Chat{Member: e.Member, Open: true})
		}
	case event.Secure:
		r.ledger(store.Entry{Kind: store.KindSecure, Member: e.Member, Cause: secureCause(e)})
	case event.Microphone:
		r.keepMicrophone(e.Reason)
		r.ledger(store.Entry{Kind: store.KindMicrophone, Cause: e.Reason})
	case event.Visitor, event.Incident:
		r.showNotice(e.Kind)
		r.ledger(store.Entry{Kind: string(e.Kind)})
	}
}

func secureCause(e event.Event) string {
	if e.On {
		return "on"
	}
	return e.Reason
}

// keep carries out the effects that only write something down.
func (r *Room) keep(effect conductor.Effect) {
	now, name := r.Loop.Now(), r.Settings.Name
	switch e := effect.(type) {
	case conductor.Transcribe:
		r.showTurn(e)
		if r.records.Backlog() < maxBacklog {
			line := store.Transcript{Time: now, Room: name, Member: e.Member, Text: e.Text, Idle: e.Idle, Reply: e.Reply}
			r.write(func(ctx context.Context) error { return r.Records.AddTranscript(ctx, line) })
		}
	case conductor.Deliver:
		r.writeThenReport(event.Event{Kind: event.SentToPhone, Member: e.Member, Text: e.Text},
			func(context.Context) error { return r.deliver(e.Member, e.Text) })
	case conductor.NoteRefusal:
		r.ledger(store.Entry{Kind: store.KindRefused, Member: e.Member, Cause: string(e.Cause)})
	case conductor.NoteVisitor:
		snapshot := r.snapshot(e.Camera)
		r.writeThenReport(event.Event{Kind: event.Visitor},
			func(ctx context.Context) error { return r.Records.AddVisitor(ctx, now, name, snapshot()) })
	case conductor.NoteIncident:
		incident, snapshot := store.Incident{Time: now, Room: name}, r.snapshot(presence.RoomCamera, presence.DoorCamera)
		for _, refusal := range e.Refusals {
			incident.Refusals = append(incident.Refusals, store.Refusal(refusal))
		}
		r.writeThenReport(event.Event{Kind: event.Incident}, func(ctx context.Context) error {
			incident.Snapshot = snapshot()
			_, err := r.Records.WriteIncident(ctx, incident)
			return err
		})
	}
}

// snapshot returns a maker of the picture from the first of these cameras that has one.
func (r *Room) snapshot(cameras ...presence.Camera) func() []byte {
	for _, camera := range cameras {
		if r.snapshots[camera] != nil {
			return r.snapshots[camera]
		}
	}
	return func() []byte { return nil }
}

// deliver fails for a member without a key, who has no way to read an inbox.
func (r *Room) deliver(member, text string) error {
	ctx := context.Background()
	if !r.Gate.HasKey(ctx, member) {
		return errors.New("no phone or key is enrolled")
	}
	err := r.Records.Deliver(ctx, r.Loop.Now(), member, text)
	if err != nil {
		r.Trouble(fmt.Errorf("a withheld reply could not be delivered: %w", err))
	}
	return err
}

func (r *Room) ledger(line store.Entry) {
	line.Time, line.Room = r.Loop.Now(), r.Settings.Name
	r.write(func(ctx context.Context) error {
		_, err := r.Records.Append(ctx, line)
		return err
	})
}

func (r *Room) writeThenReport(e event.Event, write func(context.Context) error) {
	r.write(func(ctx context.Context) error {
		err := write(ctx)
		if err == nil {
			r.Loop.Post(func() { r.report(e) })
		}
		return err
	})
}

// write keeps the disk off the loop, so that a slow or full one holds up no "stop".
func (r *Room) write(write func(context.Context) error) {
	if r.records.Backlog() >= 2*maxBacklog {
		r.Trouble(errors.New("a record was dropped, since the disk has stalled"))
		return
	}
	r.records.Do(func() {
		if err := write(context.Background()); err != nil {
			r.Trouble(fmt.Errorf("a record could not be written: %w", err))
		}
	})
}
