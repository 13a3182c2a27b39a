package errands

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

var home = Context{Areas: []string{"Kitchen", "Living Room", "Bedroom"}, Lists: []string{"Chores"}}

// converse says each turn, separated by " / ", and shows the last reading.
func converse(turns string) string {
	c := home
	var shown string
	for text := range strings.SplitSeq(turns, " / ") {
		reading, ok := Understand(text, c)
		if c.Previous, shown = &reading, show(reading); !ok {
			c.Previous, shown = nil, "nothing"
		}
	}
	return shown
}

func show(r Reading) string {
	var actions []string
	for _, a := range r.Actions {
		text := a.Type
		for _, name := range slices.Sorted(maps.Keys(a.Params)) {
			value := a.Params[name]
			if list, ok := value.([]string); ok {
				value = strings.Join(list, "|")
			}
			text += fmt.Sprintf(" %s=%v", name, value)
		}
		actions = append(actions, text)
	}
	return strings.Join(actions, "; ") + r.Question
}

func check(t *testing.T, table string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		turns, want, found := strings.Cut(strings.TrimSpace(line), " => ")
		if !found {
			want = "nothing"
		}
		if got := converse(turns); got != want {
			t.Errorf("%q\n got %s\nwant %s", turns, got, want)
		}
	}
}

func TestTimers(t *testing.T) {
	check(t, `
		Set a timer for an hour and a half. => timer.start duration=5400
		could you please start a 10-minute pasta timer => timer.start duration=600 name=pasta
		timer, twenty five minutes => timer.start duration=1500
		set a timer for three quarters of an hour => timer.start duration=2700
		set a timer for two and a half minutes for the eggs => timer.start duration=150 name=eggs
		set a half hour timer => timer.start duration=1800
		timer for 1 1/2 hours => timer.start duration=5400
		timer for 1.5 hours => timer.start duration=5400
		timer for an hour twenty => timer.start duration=4800
		set a second timer for a minute and ten seconds => timer.start duration=70
		set a second timer => For how long?
		set a timer for the rice / um, twelve minutes please => timer.start duration=720 name=rice
		set a timer / never mind
		set a timer / cancel all timers => timer.cancel all=true
		What's left on the pizza timer? => timer.get name=pizza
		how much time is left => timer.get
		stop the living room timer => timer.cancel area=Living Room
		take a minute off the ten minute timer => timer.change duration=-60 started_as=600
		add five more minutes to the timer => timer.change duration=300
		timer for 5 minutes / cancel it => timer.cancel started_as=300
		tea timer for 3 minutes / add a minute => timer.change duration=60 name=tea
		pause the tea timer / resume it => timer.resume name=tea
		cancel it
		set a timer for 0 minutes
		set a timer for -5 minutes
		set a timer for 99999999999999999999 hours
		cancel all timers except the pizza timer
		set a timer for ten minutes and add milk to the list => timer.start duration=600; list.add items=milk
		add milk to the list and set a timer / 5 minutes => list.add items=milk; timer.start duration=300
		set a timer for ten minutes and turn off the lights`)
}

func TestAlarms(t *testing.T) {
	check(t, `
		Wake me at 7:30 a.m. => timer.set_alarm time=07:30
		wake me up at half six => timer.set_alarm either_half=true time=06:30
		set an alarm for quarter past seven tomorrow morning => timer.set_alarm day=tomorrow time=07:15
		set the alarm for quarter to one pm => timer.set_alarm time=12:45
		set an alarm for ten to midnight => timer.set_alarm time=23:50
		set an alarm for 12 am => timer.set_alarm time=00:00
		alarm for noon => timer.set_alarm time=12:00
		set an alarm for seven oh five in the evening => timer.set_alarm time=19:05
		set a 6.45am alarm on weekdays => timer.set_alarm repeat=monday|tuesday|wednesday|thursday|friday time=06:45
		wake me at 630 am Monday to Wednesday => timer.set_alarm repeat=monday|tuesday|wednesday time=06:30
		set an alarm for 18:00 every Tuesday and Friday called bins => timer.set_alarm name=bins repeat=tuesday|friday time=18:00
		wake me in twenty minutes => timer.set_alarm duration=1200
		set an alarm for one tonight => timer.set_alarm time=01:00
		set a timer for 5 pm => timer.set_alarm time=17:00
		set an alarm => At what time?
		wake me tomorrow morning / seven o'clock => timer.set_alarm day=tomorrow time=07:00
		cancel my 7 am alarm => timer.cancel_alarm time=07:00
		remove my bedtime alarm => timer.cancel_alarm name=bedtime
		delete all my alarms => timer.cancel_alarm all=true
		wake me at 6 am / cancel that => timer.cancel_alarm time=06:00
		what time is my alarm set for => timer.get_alarms
		snooze for ten minutes => timer.snooze duration=600
		set an alarm for 25:00
		set an alarm for 7:75`)
}

func TestBurglarAlarmIsLeftToTheHouse(t *testing.T) {
	check(t, `
		set the alarm
		set my alarm
		set the alarm for tonight
		set the alarm to away
		set the alarm for the night
		arm the alarm
		arm the alarm at ten
		set the burglar alarm for 10 pm
		turn on the alarm
		turn on the alarm at 10 pm
		turn off the alarm
		turn off my alarm
		cancel the alarm
		is the alarm set
		check the alarm`)
}

func TestReminders(t *testing.T) {
	check(t, `
		Remind me in ten minutes to call Mum. => reminder.add duration=600 text=call Mum
		remind me to turn the oven on at five => reminder.add either_half=true text=turn the oven on time=05:00
		remind me at ten to call Sam => reminder.add either_half=true text=call Sam time=10:00
		remind me tomorrow to pay Jo $20 at 9 a.m. => reminder.add day=tomorrow text=pay Jo $20 time=09:00
		remind me at 5 pm to fetch Sam at six => reminder.add text=fetch Sam at six time=17:00
		remind me at 5 pm about the party tomorrow => reminder.add text=the party tomorrow time=17:00
		at noon on the twenty first of May, remind me to vote => reminder.add day=05-21 text=vote time=12:00
		remind me to call Jo at 4pm about the car => reminder.add text=call Jo about the car time=16:00
		remind me every night at ten not to snack => reminder.add repeat=monday|tuesday|wednesday|thursday|friday|saturday|sunday text=not to snack time=22:00
		remind me to unlock the door and turn off the lights / in an hour => reminder.add duration=3600 text=unlock the door and turn off the lights
		remind me in an hour to eat and cancel all timers => reminder.add duration=3600 text=eat and cancel all timers
		remind me in an hour to say thank you => reminder.add duration=3600 text=say thank you
		remind me to say good night at 9 pm => reminder.add text=say good night time=21:00
		remind me to take my pills at 8 am and 8 pm => When?
		remind me to book a table for two => When?
		remind me to set the oven at 200 => When?
		remind me to buy food for tomorrow => When?
		remind me to pay the rent next month at 9 am => When?
		remind me to pay the rent on the 3rd at 9 am => When?
		remind me to water the plants tomorrow => At what time?
		set a reminder / to feed the cat / tonight / at eight => reminder.add day=today text=feed the cat time=20:00
		set a reminder / feed the cat at 6 pm => reminder.add text=feed the cat time=18:00
		remind me at 6 pm / Never mind.
		remind me at 6 pm / what time is it
		remind me to call Jo at 6 pm, actually never mind
		what are my reminders for tomorrow => reminder.get day=tomorrow
		cancel the reminder to call Mum => reminder.cancel text=call Mum
		delete my dentist reminder => reminder.cancel text=dentist
		cancel my 5 pm reminder`)
}

func TestLists(t *testing.T) {
	check(t, `
		Add eggs, milk and bread to the shopping list. => list.add items=eggs|milk|bread list=shopping
		add eggs milk and bread to my list => list.add items=eggs|milk|bread
		We're out of oat milk, put it on the list. => list.add items=oat milk
		put mac and cheese and some Marmite on the list please => list.add items=mac and cheese|Marmite
		add call Mum and Dad to my to-do list => list.add items=call Mum and Dad list=to-do
		add go to the bank to my todo list => list.add items=go to the bank list=to-do
		add socks to the packing list / add a hat too => list.add items=a hat list=packing
		add something to the list / tea and jam => list.add items=tea|jam
		take the milk off the list => list.remove items=milk
		tick off hoovering on my chores => list.complete items=hoovering list=chores
		what's on the shopping list? => list.get list=shopping
		take everything off the list => list.clear
		I'd like rice added to the list => list.add items=rice
		count the things on my packing list => list.get list=packing
		drop milk on the list
		add that to the list
		add this song to my play list
		add milk to the shopping list and nails to the hardware list`)
}

func TestMemory(t *testing.T) {
	check(t, `
		Remember that I'm allergic to nuts. => memory.add text=I'm allergic to nuts
		remember that Sam likes green tea => memory.add text=Sam likes green tea
		can you remember my locker code is 4471? => memory.add text=my locker code is 4471
		remember this: the key is in the shed => memory.add text=the key is in the shed
		make a note / Bins go out on Monday. => memory.add text=Bins go out on Monday
		what do you remember about Sam => memory.get about=Sam
		what do you know about me => memory.get
		forget that => memory.forget
		forget my locker code => memory.forget about=my locker code
		forget everything => memory.forget all=true
		set a timer / forget that
		set a timer for 5 minutes / forget that
		forget everything about Sam => memory.forget about=Sam
		I want to forget everything
		forget it
		forget about it`)
}

func TestAnnouncementsAndLookups(t *testing.T) {
	check(t, `
		Announce that dinner is ready! => room.announce text=dinner is ready
		tell everyone to come down and set a timer for 5 minutes => room.announce text=come down and set a timer for 5 minutes
		announce in the living room "Taxi's here." => room.announce area=Living Room text=Taxi's here
		announce dinner is in the kitchen => room.announce text=dinner is in the kitchen
		make an announcement / Time for bed => room.announce text=Time for bed
		announce in the attic that I am home
		tell everyone I said thank you => room.announce text=I said thank you
		tell the kitchen dinner is ready => room.announce area=Kitchen text=dinner is ready
		tell the kitchen lights to turn off
		tell everyone a joke
		what's on my calendar => calendar.get
		do I have any meetings on Friday => calendar.get day=friday
		what does my schedule look like this week => calendar.get day=week
		do I have a dentist appointment tomorrow => calendar.get day=tomorrow
		when is my eye appointment => calendar.get day=week
		display my upcoming meetings => calendar.get
		could you show me all the stuff I have got on my calendar for tomorrow => calendar.get day=tomorrow
		what is a calendar
		how do I see my calendar
		what's on my calendar next month
		What do my documents say about the boiler warranty? => matter.search query=the boiler warranty
		search the matter for notice period => matter.search query=notice period`)
}

func TestRemarksAreNoErrands(t *testing.T) {
	check(t, `
		don't set a timer
		do not cancel the timer
		never wake me at six
		please don't add milk to the list
		I set a timer yesterday
		I set a timer for ten minutes
		she set an alarm for six
		Sam cancelled timer for ten minutes
		did you set a timer for ten minutes
		how do I set a timer
		should I set an alarm for six
		set a timer for five minutes, no don't
		the timer is too loud
		we're out of milk
		do you remember that film?
		remember that film
		remember that film we saw last year
		remember that time we went to Paris
		remember when we were young
		Remember the Alamo
		remind me what Sam said
		remind me about what Sam said
		remind me of her name
		that reminds me of home
		what's the matter
		what do you know about Rome`)
}
