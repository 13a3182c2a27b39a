package commands

import (
	"testing"

	"github.com/sotto/sotto/internal/house"
)

func TestWhatIsNoCommand(t *testing.T) {
	check(t, house.Practice(), `
		don't turn off the lights
		Do not. Unlock the front door.
		never open the garage
		turn off all the lights except the kitchen
		turn off the lights, just kidding
		turn off the lights. No, wait.
		should I lock the door
		can I unlock the front door
		how do I unlock the front door
		why is the light off
		who unlocked the front door
		is it safe to open the garage
		can the lights dim
		the lights are off
		the front door is unlocked
		front door open
		the lights turn off
		I turned the lights off
		I need to unlock the door
		I get home and turn on the lights
		I like the lights dim
		Sam keeps the lights on
		Sam, turn off the lights
		she said, open the garage door
		tell Sam to lock the door
		dim lights hurt my eyes
		red lights mean stop
		lights out is a good film
		if it rains close the blinds
		I'm leaving soon, lock the door
		turn off the lights in the
		set the alarm
		secure the front door
		what time is it in Lagos
		what's the weather in Paris
		how is my day
		let's play chess
		clean my inbox
		take the dog out
		draw a garage door
		move the lamp
		what is a thermostat
		what's the speed of light
		what's on TV
		continue
		the front door needs to be unlocked
		the lights need to be replaced
		the lamp needs to be fixed
		lights not so bright
		turn of the century
		look up a lamp
		unlock the front door gingerly
		trun on the fan
		I want to install blue lights
		turn off the lights at teatime
		let me think
		give me a break
		change my flights
		I am watching Sam turn off the lights
		I want to read about lights
		I don't want the lights on
		I do not need you to turn off the lights
		I can't turn off the lights
		I don't think you should dim the lights
		please do not under any circumstances turn off the lights
		there is no need to turn on the lights
		I saw the people in the kitchen turn off the lights
		I have seen Sam turn off the lights
		I sleep with the lights on
		I have the lights on
		I left the kitchen lights on
		it is nice with the lights off
		it is hard to turn off the lights
		it is dark with the kitchen lights off
		the sign reads please turn off the lights
		the plan is turn off the lights
		the kitchen light is red
		blue lights are pretty
		blue lights look nice
		bright lights bother me
		I need light bulbs
		blue lights annoy me
		please note the lights are off
		the lights went off please
		love the lights off
		lights went off
		keeping the lights on
		Sam switched the lights off
		lights on means somebody is home
		dnt turn off the lights
		get the lights fixed
		it is dark so I turn on the lights
		turn off the lights I am kidding
		turn off the lights it is not what I want
		is it too dark turn on the lights
		take a picture of the northern lights
		make a light lunch
		give me a light snack recipe
		play some light music
		turn left at the lights
		stop at the red light
		go through the green light
		I want to paint the kitchen blue
		stop
		off
		green`)
}
