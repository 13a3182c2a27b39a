package commands

import (
	"testing"

	"github.com/sotto/sotto/internal/house"
)

func TestIdleTalkLeavesAnOrderForTheLightsAsItIs(t *testing.T) {
	p := New(house.Practice(), Options{})
	for _, order := range []string{"turn off the lights", "could you dim the kitchen lights", "make the lights green", "I want the lights brighter"} {
		want := show(p.Understand(order, Context{Room: "office"}))
		for _, tail := range []string{"so the cat does not wake", "because they were annoying", "for the quiz", "to please my aunt", "it is wash day", "will you"} {
			checkWith(t, p, order+" "+tail+" -> "+want)
		}
		for _, tail := range []string{"so long as nobody minds", "for later", "for a day", "for the morning", "with a delay", "with the fan", "as a joke, not really", "upon my return", "that is what she said", "so I can see, and unlock the front door maybe not"} {
			if u := p.Understand(order+" "+tail, Context{Room: "office"}); u.Actions != nil {
				t.Errorf("%q gave %q", order+" "+tail, show(u))
			}
		}
	}
	checkWith(t, p, `
		turn off the lights that we forgot about in the kitchen -> light.turn_off kitchen
		turn off the lights in the den so the cat can sleep -> ! I know of no such light
		I want a light blue shirt for the wedding
		get the lights checked for the inspection
		dim lights bother me
		turn off the lights upon arrival
		turn the brightness up on the lights -> light.turn_on office brightness_step_pct=20
		red lights would be a bad idea`)
}
