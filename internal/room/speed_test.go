package room_test

import (
	"crypto/rand"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/event"
	devices "github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools/practice"
)

// BenchmarkCommand times a finished turn until its report is worded and all its records are on disk.
func BenchmarkCommand(b *testing.B) {
	for _, size := range []struct{ entries, devices, members int }{{0, 0, 0}, {1_000_000, 2000, 18}} {
		b.Run(fmt.Sprint(size.entries, " entries"), func(b *testing.B) {
			h := newHouse(b, func(s *app.Setup) { enlarge(b, s, size.entries, size.devices, size.members) })
			h.handle(h.office, conductor.Unlocked{Member: "ada"})
			for i := 0; b.Loop(); i++ {
				h.events = nil
				h.hears(h.office, ada, "Jarvis, turn "+[]string{"on", "off"}[i%2]+" the office light")
				if h.roomsOf(event.Acted) != "office" {
					b.Fatalf("it said %q", h.lastSaid())
				}
			}
		})
	}
}

func enlarge(b *testing.B, s *app.Setup, entries, count, members int) {
	must := func(_ any, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	for batch := make([]store.Entry, 50_000); entries > 0; entries -= len(batch) {
		for i := range batch {
			batch[i] = store.Entry{Time: time.Now(), Kind: store.KindActed, Request: fmt.Sprintf("%07d%s", entries, rand.Text()), Type: "light.turn_on"}
		}
		must(s.Store.AppendAll(b.Context(), batch...))
	}
	for i := range members {
		must(nil, s.Store.PutMember(b.Context(), store.Member{Name: fmt.Sprint("cousin", i), Role: approval.RoleMember}))
	}
	entities := slices.Clone(devices.Practice().Entities())
	for i := range count {
		kind := []string{"light", "switch", "fan", "sensor"}[i%4]
		entities = append(entities, devices.Entity{ID: fmt.Sprintf("%s.unit_%d", kind, i), Area: fmt.Sprint("Wing ", i/40)})
	}
	large, err := devices.New(entities, nil)
	must(nil, err)
	s.World.House = practice.NewHouse(large)
}
