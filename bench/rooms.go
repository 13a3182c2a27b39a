package main

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sotto/sotto/internal/scene"
)

const (
	idleRooms = 10
	// Each command is played so many times, since one pass gives too few turns for a steady median.
	roomPasses = 3
)

// everyday are commands in each of two voices, for comparing Sotto with itself.
var everyday = sync.OnceValue(func() [2][]clip {
	return [2][]clip{
		ada.saysAll([][2]string{
			{"Turn on the kitchen light.", "light.turn_on"}, {"Is the front door locked?", "house.get_state"},
			{"Set the kitchen light to blue.", "light.turn_on"}, {"Turn off the kitchen light.", "light.turn_off"},
		}),
		ben.saysAll([][2]string{
			{"Turn on the bedroom light.", "light.turn_on"}, {"Set the bedroom light to red.", "light.turn_on"},
			{"Is the garage door closed?", "house.get_state"}, {"Turn off the bedroom light.", "light.turn_off"},
		}),
	}
})

func benchRooms(results *table) error {
	crowded := delays(results, "In two rooms", inTwoRooms(), turn.answered)
	single := delays(results, "In one room", inOneRoom(), turn.answered)
	what := fmt.Sprintf("Two rooms ending at once, %d idle (%d of %d answered), against one", idleRooms, len(crowded), 2*roomPasses*len(everyday()[0]))
	results.within(what, median(crowded), median(single), 1.5)
	return nil
}

func (p plan) openForBoth() *household {
	home := p.open()
	home.enrol(ada, ada.enrolment())
	home.enrol(ben, ben.enrolment())
	return home
}

func inOneRoom() (turns []turn) {
	home := plan{}.openForBoth()
	defer home.Close()
	for i, p := range []person{ada, ben} {
		spot, clips := home.afresh(p), everyday()[i]
		must(spot.Say(ctx, clips[len(clips)-1].sound))
		for _, c := range slices.Repeat(clips, roomPasses) {
			turns = append(turns, home.turnOf(c, 0, must(spot.Say(ctx, c.sound))))
		}
	}
	return turns
}

func inTwoRooms() (turns []turn) {
	rooms := []map[string]string{{"name": "office"}, {"name": "study"}}
	for i := range idleRooms {
		rooms = append(rooms, map[string]string{"name": fmt.Sprint("room ", i+1)})
	}
	home := plan{config: map[string]any{"rooms": rooms}}.openForBoth()
	defer home.Close()
	spots := []scene.Spot{home.afresh(ada), home.enter(ben, 1)}

	listening, stop := context.WithCancel(ctx)
	var idle sync.WaitGroup
	defer idle.Wait()
	defer stop()
	for i := len(spots); i < len(rooms); i++ {
		spot := must(home.Spot(i))
		idle.Go(func() { _ = spot.Wait(listening, time.Hour) }) // it ends by being cancelled
	}
	// The first pass warms up. It leaves the replies among the voice's recent phrases, for one room as for two.
	commands := len(everyday()[0])
	for round := range (1 + roomPasses) * commands {
		n := round % commands
		pair := []clip{everyday()[0][n], everyday()[1][n]}
		end, takes := max(pair[0].end, pair[1].end), make([]scene.Take, len(pair))
		var talking errgroup.Group
		for i := range pair {
			pair[i].sound, pair[i].end = slices.Concat(silence(end-pair[i].end), pair[i].sound), end
			talking.Go(func() (err error) {
				takes[i], err = spots[i].Say(ctx, pair[i].sound)
				return err
			})
		}
		if check(talking.Wait()); round >= commands {
			turns = append(turns, home.turnOf(pair[0], 0, takes[0]), home.turnOf(pair[1], 1, takes[1]))
		}
	}
	return turns
}
