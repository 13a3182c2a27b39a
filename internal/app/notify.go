package app

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/sotto/sotto/internal/agents/desk"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/identity"
	"github.com/sotto/sotto/internal/notify"
	"github.com/sotto/sotto/internal/server"
)

// phones adds what a phone needs beyond its member's approvals and inbox: notices, and the rooms to unlock.
func (l *live) phones(ctx context.Context, api *server.API, people *identity.Service) error {
	notifier, err := notify.New(ctx, notify.Parts{
		Settings: l.Store(), Trouble: l.current.Load().Trouble,
		Link: func() string {
			if address := people.Address(); address != "" {
				return address + "/#/phone"
			}
			return ""
		},
		Paired: func(id string) bool {
			return slices.ContainsFunc(people.Browsers(), func(b identity.Browser) bool { return b.ID == id })
		},
	})
	if err != nil {
		return err
	}
	notify.Register(api, notifier)
	server.Route(api, server.Personal, http.MethodGet, "/v1/me/rooms", "List the rooms to unlock", l.roomsToUnlock)
	context.AfterFunc(ctx, l.Subscribe(func(e event.Event) {
		switch e.Kind {
		case event.Asked:
			notifier.Notify(e.Approver)
		case event.SentToPhone:
			notifier.Notify(e.Member)
		}
	}))
	context.AfterFunc(ctx, l.Agents().Subscribe(func(n desk.Notice) {
		if n.Kind == desk.NoticeHeld {
			notifier.Notify(n.Run.Owner)
		}
	}))
	go l.forgetNotices(ctx, notifier)
	return nil
}

// forgetNotices erases the notices of whoever is forgotten, until ctx ends.
func (l *live) forgetNotices(ctx context.Context, notifier *notify.Notifier) {
	for {
		b := l.current.Load()
		err := notifier.KeepOnly(ctx, slices.Collect(maps.Keys(b.Rooms[0].Members)))
		if err != nil && ctx.Err() == nil {
			b.Trouble(fmt.Errorf("old notices could not be erased: %w", err))
		}
		select {
		case <-b.rebuilt:
		case <-ctx.Done():
			return
		}
	}
}

type roomToUnlock struct {
	Name     string `json:"name"`
	Unlocked bool   `json:"unlocked"`
}

func (l *live) roomsToUnlock(ctx context.Context, _ *server.Nothing) (rooms []roomToUnlock, _ error) {
	b, member := l.current.Load(), server.CallerOf(ctx).Member
	b.Loop.Call(func() {
		for _, r := range b.Rooms {
			rooms = append(rooms, roomToUnlock{r.Settings.Name, slices.Contains(r.State().Holders, member)})
		}
	})
	return rooms, nil
}
