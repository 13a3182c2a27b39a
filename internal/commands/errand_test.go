package commands

import (
	"testing"

	"github.com/sotto/sotto/internal/house"
)

func TestErrandsAloneAndWithHouseCommands(t *testing.T) {
	check(t, house.Practice(), `
		set a timer for five minutes -> timer.start duration=300
		cancel the kitchen timer -> timer.cancel area=kitchen
		add light bulbs to my shopping list -> list.add items=[light bulbs] list=shopping
		turn off the lights and set a timer for five minutes -> light.turn_off office; timer.start duration=300
		Set a timer for five minutes. Lock the front door. -> timer.start duration=300; lock.lock front_door
		turn the kitchen and hall lights off and then cancel the timer -> light.turn_off kitchen; light.turn_off hall; timer.cancel
		add bread and butter to the shopping list and lock the front door -> list.add items=[bread butter] list=shopping; lock.lock front_door
		set a timer for five minutes called eggs and turn on the fan -> timer.start duration=300 name=eggs; fan.turn_on bedroom
		remind me in an hour to unlock the door and turn off the lights -> reminder.add duration=3600 text=unlock the door and turn off the lights
		lock the front door and set a timer -> ? For how long
		lock the front door and set a timer | ten minutes -> lock.lock front_door; timer.start duration=600
		open the door and cancel the timer | the garage -> cover.open_cover garage_door; timer.cancel
		lock the front door and set a timer | cancel my seven am alarm -> timer.cancel_alarm time=07:00
		lock the front door and set a timer | turn on the fan -> fan.turn_on bedroom
		lock the front door and set a timer | never mind
		set a timer for five minutes | pause it -> timer.pause started_as=300
		don't set a timer for five minutes
		don't turn off the lights and set a timer for five minutes
		turn off the lights and don't set a timer
		I set a timer for five minutes and turn off the lights
		should I add milk to the shopping list
		how do I set a timer
		she said set a timer for five minutes and unlock the front door
		set a timer for five minutes and unlock the front door when it rings
		my timer is broken`)
}

func TestWithNoPanelTheAlarmIsTheClock(t *testing.T) {
	check(t, house.Practice(), `
		cancel the alarm -> timer.cancel_alarm
		is the alarm set -> timer.get_alarms
		what is an alarm
		cancel the smoke alarm`)
	if u := New(largeHouse(t), Options{}).Understand("cancel the alarm", Context{}); u.Actions != nil {
		t.Errorf("with a panel, it gave %q", show(u))
	}
}

func TestAListThatTheHouseKeeps(t *testing.T) {
	h, err := house.New([]house.Entity{{ID: "todo.shopping_list"}, {ID: "todo.chores"}, {ID: "alarm_control_panel.house"}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	check(t, h, `
		add milk and eggs to the shopping list -> todo.add_item shopping_list item=milk; todo.add_item shopping_list item=eggs
		check off dusting from my chores list -> todo.update_item chores item=dusting status=completed
		take dusting off my chores -> todo.remove_item chores item=dusting
		what's on my shopping list -> todo.get_items shopping_list
		add socks to my packing list -> list.add items=[socks] list=packing
		clear the shopping list -> ? I can't clear
		turn off the alarm -> alarm_control_panel.alarm_disarm house
		cancel my seven am alarm -> timer.cancel_alarm time=07:00`)
}
