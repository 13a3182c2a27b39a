package commands

import (
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/house"
)

const ownSentences = `sentences:
  - say: [movie time, "(start|begin) [the] film night"]
    do: [dim the living room lights to 20%, turn on the TV]
  - say: good night
    do: lights off
    actions:
      - {action: lock.lock, target: lock.front_door}
  - say: reading light {number} [percent]
    actions:
      - {action: light.turn_on, target: [light.bedroom], data: {brightness_pct: {number}}}
  - say: tea for {number}
    do: set a timer for {number} minutes
  - say: open sesame
    do: open the door
  - say: bath time
    do: [turn on the bathroom light, turn on the sauna]
  - say: pump it
    actions:
      - {action: switch.turn_on, target: switch.pump}
  - say: [stop, movie time]
    do: pause
  - say: all quiet?
    do: is the front door locked
`

func ownParser(t *testing.T) *Parser {
	t.Helper()
	settings, err := config.Parse([]byte(ownSentences))
	if err != nil {
		t.Fatal(err)
	}
	return New(house.Practice(), Options{Sentences: settings.Sentences})
}

func TestOwnSentences(t *testing.T) {
	checkWith(t, ownParser(t), `
		Movie time! -> light.turn_on living_room brightness_pct=20; media_player.turn_on tv
		could you begin film night, please? -> light.turn_on living_room brightness_pct=20; media_player.turn_on tv
		OK, goodnight. -> light.turn_off office; lock.lock front_door
		reading light thirty-five percent -> light.turn_on bedroom brightness_pct=35
		reading light 300 -> ? That is out of range
		tea for four -> timer.start duration=240
		close the blinds and tea for two -> cover.close_cover kitchen_blinds; timer.start duration=120
		open sesame | the garage -> cover.open_cover garage_door
		All quiet? -> house.get_state front_door state=locked
		remind me in an hour | movie time -> reminder.add duration=3600 text=movie time
		bath time -> ? That sentence of yours
		pump it -> ? That sentence of yours
		don't start the film night
		not movie time
		movie time?
		is it movie time
		movie time is at eight
		start the film night tomorrow -> ! I can't schedule
		she said good night
		it was a good night
		starts the film night
		tea for`)
}

func TestOwnSentencesAreCheckedAgainstTheHouse(t *testing.T) {
	problems := ownParser(t).Problems()
	want := []string{"line 20: a wording is kept", "line 20: a wording is taken by line 2", "line 16: command 2 is not", `line 19: no such device: "switch.pump"`}
	if !slices.EqualFunc(problems, want, strings.Contains) {
		t.Errorf("got %q", problems)
	}
}

func TestOwnSentencesSteerRecognition(t *testing.T) {
	p := ownParser(t)
	if !slices.Contains(p.Phrases(), "begin the film night") || !slices.Contains(p.Phrases(), "tea for") || !p.Grammar("Jarvis", "office").Understands("Jarvis, movie time") {
		t.Error("the ear is not told of them")
	}
}
