package commands

import (
	"slices"
	"testing"

	"github.com/sotto/sotto/internal/house"
)

func TestMishearingsAreNotGuessedAt(t *testing.T) {
	check(t, house.Practice(), `
		and lock the front door -> ? Was that lock or unlock?
		Please, in bolt the door. -> ? Was that lock or unlock?
		on mute the TV -> ? Was that mute or unmute?
		lights off | and lock the front door -> ? Was that lock or unlock?
		lights off | and lock the front door too -> lock.lock front_door
		is the front door locked | and lock it -> lock.lock front_door
		lights off and lock the front door -> light.turn_off office; lock.lock front_door
		turn on the whole light as well
		turn off the whole lights
		10 hall lights on
		transfer $20 to send
		turn on or off the hall light
		hall light on or off
		lock or unlock the front door
		open or close the garage door`)
	if !AsksToAct("by more coffee") || AsksToAct("by the way, who won") {
		t.Error(`"by" is "buy" before a quantity, and only then`)
	}
}

func TestGrammar(t *testing.T) {
	g := New(house.Practice(), Options{}).Grammar("Friday", "office")
	for text, want := range map[string]bool{
		"Friday, unlock the front door.": true,
		"Lights off.":                    true,
		"Friday, I'm alone.":             true,
		"Friday opened the garage door.": false,
		"Friday and lock the door.":      false,
		"Turn on the porch light.":       false,
	} {
		if g.Understands(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
	if !slices.Contains(g.Words(), "hall") || !slices.Contains(g.Words(), "unbolt") {
		t.Error("the words lack the house's names or the verbs")
	}
}

func TestRoundaboutRequests(t *testing.T) {
	check(t, house.Practice(), `
		why don't you turn off the lights -> light.turn_off office
		the lights should be blue -> light.turn_on office color_name=blue
		dim the lights so I can watch a movie -> light.turn_on office brightness_step_pct=-20
		the lights are too low, turn them up -> light.turn_on office brightness_step_pct=20
		movie time dim the lights -> light.turn_on office brightness_step_pct=-20
		have the lights turned off -> light.turn_off office
		have the lights turned off?
		no more lights -> light.turn_off office
		why don't you unlock the front door
		the front door should be unlocked
		the lights should be off
		the lights should be replaced
		it is too dark, don't turn off the lights`)
}
