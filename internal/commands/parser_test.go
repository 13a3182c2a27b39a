package commands

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands/errands"
	"github.com/sotto/sotto/internal/house"
)

func largeHouse(t testing.TB) *house.House {
	t.Helper()
	h, err := house.Load("testdata/house.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// show writes an understanding as "light.turn_on office brightness_pct=50", or "? question", or "! question" if impossible.
func show(u Understanding) string {
	if u.Question != "" {
		return map[bool]string{true: "! ", false: "? "}[u.Impossible] + u.Question
	}
	var actions []string
	for _, a := range u.Actions {
		parts := []string{a.Type}
		for _, target := range a.Targets {
			parts = append(parts, strings.TrimPrefix(target.ID, house.Domain(target.ID)+"."))
		}
		for _, name := range slices.Sorted(maps.Keys(a.Params)) {
			parts = append(parts, fmt.Sprintf("%s=%v", name, a.Params[name]))
		}
		if a.Amount != nil {
			parts = append(parts, a.Amount.String(), a.Currency, a.Counterparty, fmt.Sprint(a.KnownCounterparty))
		}
		actions = append(actions, strings.Join(parts, " "))
	}
	return strings.Join(actions, "; ")
}

// check takes lines of "said | said next -> understood". An expected question may be just its beginning.
func check(t *testing.T, h *house.House, table string) {
	t.Helper()
	p := New(h, Options{Bank: true, Mail: true, KnownPayee: func(name string) bool { return name == "Sam" }})
	checkWith(t, p, table)
}

func checkWith(t *testing.T, p *Parser, table string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		said, want, _ := strings.Cut(strings.TrimSpace(line), " -> ")
		var previous *Understanding
		for text := range strings.SplitSeq(said, " | ") {
			u := p.Understand(text, Context{Room: "office", Previous: previous})
			previous = &u
		}
		got := show(*previous)
		if got != want && (want == "" || previous.Question == "" || !strings.HasPrefix(got, want)) {
			t.Errorf("%q gave %q, want %q", said, got, want)
		}
		if slices.ContainsFunc(previous.Actions, func(a approval.Action) bool { return a.Source != approval.UserVoice }) {
			t.Errorf("%q has the wrong source", said)
		}
	}
}

func TestLights(t *testing.T) {
	check(t, house.Practice(), `
		Lights off in the office. -> light.turn_off office
		Turn off, the lights. -> light.turn_off office
		TURN OFF ALL OF THE LIGHTS IN THE OFFICE -> light.turn_off office
		could you please switch the bed room light on? -> light.turn_on bedroom
		kill the lights in here -> light.turn_off office
		light up the lounge -> light.turn_on living_room
		lights, please -> light.turn_on office
		give me some light -> light.turn_on office
		would you mind turning the hallway light off -> light.turn_off hall
		can the lights be dimmed -> light.turn_on office brightness_step_pct=-20
		turn all the lights off -> light.turn_off bathroom bedroom hall kitchen living_room office
		dim the lights a little -> light.turn_on office brightness_step_pct=-10
		make it less bright -> light.turn_on office brightness_step_pct=-20
		brighter -> light.turn_on office brightness_step_pct=20
		more light please -> light.turn_on office brightness_step_pct=20
		brighten the kitchen by thirty percent -> light.turn_on kitchen brightness_step_pct=30
		dim the kitchen to twenty-five per cent -> light.turn_on kitchen brightness_pct=25
		turn the lights all the way up -> light.turn_on office brightness_pct=100
		set the lights to a hundred percent -> light.turn_on office brightness_pct=100
		set kitchen lights to green -> light.turn_on kitchen color_name=green
		make the light blue -> light.turn_on office color_name=blue
		set the lights to light blue -> light.turn_on office color_name=lightblue
		set the lights to dark green -> light.turn_on office color_name=darkgreen
		turn the lights red at 40% -> light.turn_on office brightness_pct=40 color_name=red
		make the lights warmer -> light.turn_on office color_temp_kelvin=2700
		set the lights to twenty seven hundred kelvin -> light.turn_on office color_temp_kelvin=2700
		these lights are too bright please lower them -> light.turn_on office brightness_step_pct=-20
		I'm going to bed turn off the lights -> light.turn_off office
		dim the lights to watch a film -> light.turn_on office brightness_step_pct=-20
		make the lights lower in the kitchen -> light.turn_on kitchen brightness_step_pct=-20
		turn the lights down two notches -> light.turn_on office brightness_step_pct=-20
		make the lights gleam brighter -> light.turn_on office brightness_step_pct=20
		turn the hall light off promptly -> light.turn_off hall
		turn of the kitchen light -> light.turn_off kitchen
		So, kitchen lights to green. -> light.turn_on kitchen color_name=green
		make the lights not so bright -> light.turn_on office brightness_step_pct=-20
		make it as bright as you can -> light.turn_on office brightness_pct=100
		max out the lights -> light.turn_on office brightness_pct=100
		make the lights more relaxing -> ? Which colour?
		the lights need to be brighter -> light.turn_on office brightness_step_pct=20
		more light would be nice -> light.turn_on office brightness_step_pct=20
		trun off the lights -> light.turn_off office
		brigten the hall -> light.turn_on hall brightness_step_pct=20
		make sure all the lights are off in the hall -> light.turn_off hall
		turn off every single light in the hall -> light.turn_off hall
		bedroom red -> light.turn_on bedroom color_name=red
		blue please -> light.turn_on office color_name=blue
		50% brightness in the bedroom -> light.turn_on bedroom brightness_pct=50
		set the brightness here to the max -> light.turn_on office brightness_pct=100
		set a romantic mood -> ? Which colour?
		change the lights to a darker colour -> ? Which colour?
		change the lights to mauve -> ? Which colour?
		turn on the music room lights -> ! I know of no such light
		it's too dark, turn on the lights -> light.turn_on office
		turn on the lights because it's dark -> light.turn_on office
		make the lights red and dim -> light.turn_on office brightness_step_pct=-20 color_name=red
		turn down the bright lights -> light.turn_on office brightness_step_pct=-20
		the kitchen light is on turn it off -> light.turn_off kitchen
		the kitchen light is on, please turn it off -> light.turn_off kitchen
		my phone is too bright, dim it -> ! I know of no such light
		dim the lights I want you to play jazz
		I want dark chocolate
		the den light is on turn it off -> ! I know of no such light
		turn off the lights upstairs -> ! I know of no such light
		change the colour -> ? Which colour?
		set the brightness -> ? How bright?
		set the lights to 300 percent -> ? That is out of range
		turn on the garage light -> ! I know of no light in the garage
		turn on the lava lamp -> ! I know of no such lamp
		turn on the sauna -> ! I know of no such device`)
}

func TestPracticeHouse(t *testing.T) {
	check(t, house.Practice(), `
		lock the front door -> lock.lock front_door
		Unlock the door. -> lock.unlock front_door
		lock up -> lock.lock front_door
		open the front door -> lock.unlock front_door
		open the garage -> cover.open_cover garage_door
		shut the garage door -> cover.close_cover garage_door
		close the blinds -> cover.close_cover kitchen_blinds
		lower the kitchen blinds -> cover.close_cover kitchen_blinds
		open the blinds halfway -> cover.set_cover_position kitchen_blinds position=50
		open the door -> ? Which one: the front door or the garage door?
		turn off the front door -> ? I can't do that
		open the pod bay doors -> ! I know of no such door
		start the vacuum -> ! I know of no vacuum
		turn on the fan -> fan.turn_on bedroom
		speed up the fan -> fan.increase_speed bedroom
		pause -> media_player.media_pause tv
		resume -> media_player.media_play tv
		Skip on T.V. -> media_player.media_next_track tv
		turn the TV down -> media_player.volume_down tv
		set the volume to forty percent -> media_player.volume_set tv volume_level=0.4
		set the thermostat to 68 -> climate.set_temperature thermostat temperature=68
		set the bedroom to twenty one and a half degrees -> climate.set_temperature thermostat temperature=21.5
		make it warmer in here -> climate.set_temperature thermostat temperature_step=2
		turn the heating down three degrees -> climate.set_temperature thermostat temperature_step=-3
		make the thermostat cooler -> climate.set_temperature thermostat temperature_step=-2
		draw the blinds -> cover.close_cover kitchen_blinds
		set the thermostat to cool -> climate.set_hvac_mode thermostat hvac_mode=cool
		is the front door locked -> house.get_state front_door state=locked
		is the kitchen light on or off -> house.get_state kitchen
		did I lock the front door -> house.get_state front_door state=locked
		did I leave the kitchen lights on -> house.get_state kitchen state=on
		Lights off? -> house.get_state office state=off
		what's the temperature -> house.get_state thermostat attribute=temperature
		what is the outdoor humidity -> weather.get home
		what's the weather -> weather.get home
		will it rain tomorrow -> weather.get home day=tomorrow
		what time is it -> clock.time
		what day is it today -> clock.date`)
}

func TestLargeHouse(t *testing.T) {
	check(t, largeHouse(t), `
		lights off -> light.turn_off desk office
		turn on the kitchen light -> light.turn_on kitchen
		turn on the kitchen lights -> light.turn_on island kitchen
		turn on the lamp -> light.turn_on desk
		turn on the pendants -> light.turn_on island
		turn off the bedside lamps -> light.turn_off left right
		turn off the left lamp -> light.turn_off left
		turn off the night stands -> light.turn_off left right
		turn off the reading corner -> fan.turn_off bedroom; light.turn_off desk
		turn off the lights downstairs -> light.turn_off island kitchen living_room
		dim the snug -> light.turn_on living_room brightness_step_pct=-20
		turn on the porch lights -> switch.turn_on porch
		start the coffee machine -> switch.turn_on coffee
		switch off plug two -> switch.turn_off plug_2
		switch on the yard gate -> switch.turn_on yard_gate
		bolt the side door -> lock.lock side_door
		unbolt the side door -> lock.unlock side_door
		lock all the doors -> lock.lock front_door side_door
		open the bedroom curtains -> cover.open_cover bedroom_curtains
		turn off the water main -> valve.close_valve water
		arm the alarm for the night -> alarm_control_panel.alarm_arm_night house
		disarm -> alarm_control_panel.alarm_disarm house
		mute the kitchen -> media_player.volume_mute kitchen is_volume_muted=true
		play the album Blue Train on the TV -> media_player.play_media tv media_content_id=blue train media_content_type=album
		send rover back to its dock -> vacuum.return_to_base rover
		vacuum the kitchen -> vacuum.clean_area rover cleaning_area_id=Kitchen
		activate mood lighting -> scene.turn_on living_room mood_lighting
		activate lights off -> scene.turn_on kitchen lights_off
		run the welcome scene -> scene.turn_on front_door welcome
		run party time -> script.turn_on party_time
		what is the outdoor humidity -> house.get_state outdoor_humidity
		what's the temperature of the ecobee -> house.get_state ecobee attribute=temperature
		are any windows open -> house.get_state kitchen_window state=open
		have rover vacuum the kitchen -> vacuum.clean_area rover cleaning_area_id=Kitchen
		mood lighting on -> scene.turn_on living_room mood_lighting
		change to mood lighting -> scene.turn_on living_room mood_lighting
		go to the next song on the TV -> media_player.media_next_track tv
		play the previous song again in the kitchen -> media_player.media_previous_track kitchen
		on the TV, turn the volume up -> media_player.volume_up tv
		do I have any fans on -> house.get_state bedroom state=on
		are any of the doors unlocked -> house.get_state front_door side_door state=unlocked
		tell me if the garage door is closed -> house.get_state garage_door state=closed
		what is the state of the coffee machine -> house.get_state coffee
		is it cold in the bedroom -> house.get_state ecobee attribute=temperature
		how high is the thermostat -> house.get_state ecobee
		set the alarm -> alarm_control_panel.alarm_arm_away house
		move the alarm
		set an alarm -> ? At what time?
		set the alarm for seven -> timer.set_alarm either_half=true time=07:00
		party time
		welcome`)
}

func TestBankAndMail(t *testing.T) {
	check(t, house.Practice(), `
		What's my balance? -> bank.balance
		how much money do I have -> bank.balance
		read my mail -> mail.read
		do I have any new e-mails -> mail.read
		Send fifty dollars to Sam. -> send_money 50 USD Sam true
		please pay Sam $1,250.50 -> send_money 1250.5 USD Sam true
		transfer two hundred and five dollars and ten cents to Mary Lee -> send_money 205.1 USD Mary Lee false
		send €20 to Sam, please -> send_money 20 EUR Sam true
		send money to Sam -> ? How much?
		send money to Sam | twelve bucks -> send_money 12 USD Sam true
		send ten dollars | to Sam -> send_money 10 USD Sam true
		send ten dollars | no
		send ten dollars | never mind
		send -5 dollars to Sam
		send twelve fifty dollars to Sam
		send fifty dollars to Sam tomorrow -> ! I can't schedule
		send fifty dollars to Sam and Alex
		don't send fifty dollars to Sam
		did I send fifty dollars to Sam
		send an email to Sam
		how much is it`)
	p := New(house.Practice(), Options{})
	for _, text := range []string{"what's my balance", "send five dollars to Sam", "read my mail"} {
		if u := p.Understand(text, Context{}); show(u) != "" {
			t.Errorf("%q gave %q with no such tool", text, show(u))
		}
	}
}

func TestComplete(t *testing.T) {
	p := New(house.Practice(), Options{Bank: true})
	for text, want := range map[string]bool{
		"turn off the kitchen lights": true, "lock the front door": true, "what time is it": true, "turn on the TV": true,
		"turn off the lights": false, "turn off the kitchen": false, "turn off the kitchen lights and": false, "dim the kitchen lights": false,
		"set the kitchen lights to": false, "send five dollars to Sam": false, "tell me a joke": false, "": false,
		"is the garage door open": true, "set the thermostat to 66 degrees": true, "turn up the thermostat": false, "turn on the light": false,
		"pause": true, "resume": true, "pause the": false, "make the bedroom red": true, "make the lights red": false,
		"set a timer for five minutes": true, "cancel the timer": true, "add apples to my shopping list": true,
		"set a timer": false, "set a timer for five minutes and": false, "remind me at six to call": false, "set an alarm for seven": false,
	} {
		if p.Complete(text) != want {
			t.Errorf("Complete(%q) is not %v", text, want)
		}
	}
}

func TestEverySteeringSentenceIsUnderstood(t *testing.T) {
	p := New(house.Practice(), Options{Bank: true, Mail: true})
	sentences := 0
	for _, phrase := range p.Phrases() {
		if len(strings.Fields(phrase)) > 3 && !slices.Contains(errands.Phrases(), phrase) {
			if sentences++; p.Understand(phrase, Context{Room: "office"}).Actions == nil {
				t.Errorf("%q is not understood", phrase)
			}
		}
	}
	if sentences < 30 {
		t.Errorf("only %d sentences", sentences)
	}
}
