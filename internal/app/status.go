package app

import (
	"github.com/sotto/sotto/internal/server"
)

// Status implements server.House.
func (l *live) Status() server.Status {
	b := l.current.Load()
	status := server.Status{House: b.World.houseKind(), AgentsOnly: l.daemon.AgentsOnly, Waiting: []string{}, Off: append(append([]string{}, b.offLines()...), b.Senses.Off...)}
	if lines := l.unreachable.Load(); lines != nil {
		status.Off = append(status.Off, *lines...)
	}
	if off := l.chat.Load().Off(); off != "" {
		status.Off = append(status.Off, off)
	}
	each(b.World, func(p reporter) { status.Off = append(status.Off, p.Off()...) })
	status.Off = append(status.Off, b.sentenceProblems()...)
	if !b.hasOwner() && !l.daemon.AgentsOnly {
		status.Off = append(status.Off, "House commands are off, since no owner is enrolled: open the set-up link that `sotto serve` printed")
	}
	for _, request := range b.Waiting() {
		status.Waiting = append(status.Waiting, request.ID)
	}
	b.Loop.Call(func() {
		for _, room := range b.Rooms {
			state := room.State()
			status.Members = len(room.Members)
			status.Rooms = append(status.Rooms, server.RoomStatus{
				Name: room.Settings.Name, Microphone: string(state.Microphone), Secure: state.Secure, Authority: len(state.Holders) > 0,
			})
		}
	})
	return status
}

func (a *Assistant) hasOwner() bool {
	for _, member := range a.Rooms[0].Members {
		if member.Owner {
			return true
		}
	}
	return false
}
