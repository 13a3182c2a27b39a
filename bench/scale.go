package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/scene"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/presence"
)

const (
	manyEntries = 1_000_000
	manyDevices = 2000
	manyMembers = 20
)

// benchScale has a small and a large household take turns at the same commands.
func benchScale(results *table) error {
	homes := []*household{plan{}.open(), plan{devices: furtherDevices()}.open()}
	for _, home := range homes {
		defer home.Close()
		home.enrol(ada, ada.enrolment())
	}
	addMembers(homes[1].Store())
	fillLedger(homes[1].Store())

	clips := everyday()[0]
	var spots []scene.Spot
	for i, home := range homes {
		spots = append(spots, home.afresh(ada))
		must(spots[i].Say(ctx, clips[len(clips)-1].sound))
	}
	var turns [2][]turn
	for _, c := range slices.Concat(clips, clips[:len(clips)-1]) {
		for i, home := range homes {
			turns[i] = append(turns[i], home.turnOf(c, 0, must(spots[i].Say(ctx, c.sound))))
		}
	}
	small, large := delays(results, "In a small house", turns[0], turn.answered), delays(results, "In a large house", turns[1], turn.answered)
	what := fmt.Sprintf("1,000,000 entries, 2,000 devices, 20 members (%d of %d answered)", len(large), len(turns[1]))
	results.within(what, median(large), median(small), 1.1)
	return nil
}

func furtherDevices() string {
	places := strings.Fields("attic cellar porch pantry loft gym library nursery studio workshop terrace landing lobby sauna barn shed gallery annex patio balcony")
	sides := strings.Fields("north south east west upper lower front back inner outer")
	things := strings.Fields("light.lamp light.spotlight light.sconce switch.plug switch.heater fan.fan cover.shutter sensor.meter binary_sensor.motion media_player.speaker")
	var lines strings.Builder
	for i := range manyDevices - strings.Count(houseFile, "{id:") {
		place, side := places[i%len(places)], sides[i/len(places)%len(sides)]
		domain, thing, _ := strings.Cut(things[i/len(places)/len(sides)], ".")
		fmt.Fprintf(&lines, "  - {id: %s.%s_%s_%s, area: %s %s}\n", domain, side, place, thing, side, place)
	}
	return lines.String()
}

// addMembers gives them random voices and faces, which cost as much to compare with as real ones.
func addMembers(s *store.Store) {
	voices, faces, err := enrol.Galleries(ctx, s)
	check(err)
	random := rand.New(rand.NewPCG(1, 1))
	like := func(e presence.Embedding) presence.Embedding {
		other := make([]float32, len(e))
		for i := range other {
			other[i] = float32(random.NormFloat64())
		}
		return presence.Unit(other)
	}
	for i := range manyMembers - 1 {
		m := store.Member{Name: fmt.Sprint("member", i+1), Role: store.RoleMember}
		m.Voice = must(json.Marshal(ear.Profile{Centre: like(voices.Members[ada.name].Centre)}))
		if hasFaces() {
			m.Face = must(json.Marshal(eye.Profile{Photos: []presence.Embedding{like(faces[ada.name].Photos[0])}}))
		}
		check(s.PutMember(ctx, m))
	}
}

// fillLedger spreads its entries over the last few days, so that none is old enough to be erased.
func fillLedger(s *store.Store) {
	batch, at := make([]store.Entry, 50_000), time.Now().Add(-manyEntries*time.Second/4)
	for range manyEntries / len(batch) {
		for i := range batch {
			at = at.Add(time.Second / 4)
			batch[i] = store.Entry{Time: at, Kind: store.KindActed, Room: "office", Member: ada.name, Request: fmt.Sprint(at.UnixMilli()), Type: "light.turn_on", Targets: []string{"light.kitchen"}}
		}
		must(s.AppendAll(ctx, batch...))
	}
}
