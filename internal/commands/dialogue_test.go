package commands

import (
	"testing"

	"github.com/sotto/sotto/internal/house"
)

func TestSeveralCommands(t *testing.T) {
	check(t, house.Practice(), `
		turn off the lights and lock the front door -> light.turn_off office; lock.lock front_door
		Lights off. Lock the door. -> light.turn_off office; lock.lock front_door
		turn off the fan then close the blinds -> fan.turn_off bedroom; cover.close_cover kitchen_blinds
		turn the kitchen and hall lights off -> light.turn_off kitchen; light.turn_off hall
		turn on the kitchen, hall and bedroom lights -> light.turn_on hall kitchen; light.turn_on bedroom
		turn off the fan, the TV and the lights -> fan.turn_off bedroom; media_player.turn_off tv; light.turn_off office
		turn the fan on and the lights off -> fan.turn_on bedroom; light.turn_off office
		turn on the hall light and make it red -> light.turn_on hall; light.turn_on hall color_name=red
		close and lock the front door -> ? I can't do that
		lights off and what time is it -> light.turn_off office; clock.time
		turn off the lights and tell me a joke
		turn off the lights and smile`)
}

func TestDialogue(t *testing.T) {
	check(t, house.Practice(), `
		lights off | and the kitchen too -> light.turn_off kitchen
		make the lights red | same in the hall -> light.turn_on hall color_name=red
		is the hall light on | what about the kitchen -> house.get_state kitchen state=on
		is the hall light on | turn it off -> light.turn_off hall
		is the front door locked | unlock it -> lock.unlock front_door
		is the front door locked | and the garage door open
		turn it off -> ? Which device?
		turn it off | the fan -> fan.turn_off bedroom
		change the colour | Purple. -> light.turn_on office color_name=purple
		change the kitchen lights | make them red -> light.turn_on kitchen color_name=red
		set the brightness | forty -> light.turn_on office brightness_pct=40
		open the door | the garage -> cover.open_cover garage_door
		turn on the lava lamp | the hall -> light.turn_on hall
		it's too dark in here -> ? Shall I turn the lights up?
		it's too dark in here | yes please -> light.turn_on office brightness_step_pct=20
		it's too dark in here | no
		open the door | not the front door
		open the door | what time is it -> clock.time
		open the door | is the front door locked -> house.get_state front_door state=locked
		unlock the front door | the front door
		lights off | the kitchen
		and the kitchen too`)
	check(t, largeHouse(t), `
		unlock the door -> ? Which one: the front door or the side door?
		unlock the door | the side one -> lock.unlock side_door
		unlock the door | the first one -> lock.unlock front_door
		lock the door | both -> lock.lock front_door side_door
		unlock the door | neither
		turn on the plug | two -> switch.turn_on plug_2
		turn on the bedside lamp | left -> light.turn_on left
		lights off and lock the door | front -> light.turn_off desk office; lock.lock front_door`)
}
