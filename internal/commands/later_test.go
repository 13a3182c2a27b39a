package commands

import (
	"testing"

	"github.com/sotto/sotto/internal/house"
)

func TestACommandForLaterIsRefused(t *testing.T) {
	p := New(house.Practice(), Options{Bank: true})
	orders := []string{"turn off the lights", "dim the lights for the film", "unlock the front door", "set the thermostat to 68 degrees", "send fifty dollars to Sam", "play the album Blue Train"}
	for _, order := range orders {
		for _, when := range []string{"in five minutes", "in half an hour", "in 2 hours and 10 minutes", "at 7:30", "at ten to five", "at nine p.m.", "tomorrow morning", "tonight", "for an hour", "ten minutes from now"} {
			checkWith(t, p, order+" "+when+" -> ! I can't schedule\n"+when+", "+order+" -> ! I can't schedule")
		}
	}
	checkWith(t, p, `
		turn on the lights when I get home -> ! I can't schedule
		turn on the lights at 7 -> ! I can't schedule
		dim the lights at seven -> ! I can't schedule
		turn the lights off at nightfall -> ! I can't schedule
		open the garage door tomorrow -> ! I can't schedule
		I want the lights to turn on when I get home -> ! I can't schedule
		it is too dark turn on the lights in ten minutes -> ! I can't schedule
		Turn off the lights. In five minutes. -> ! I can't schedule
		wait five minutes and then turn off the lights -> ! I can't schedule
		set a timer for five minutes and then turn off the lights -> ! I can't schedule
		turn off the lights in five minutes | yes
		don't turn off the lights in five minutes
		will the lights be on at seven
		remind me in five minutes to turn off the lights -> reminder.add duration=300 text=turn off the lights`)
}
