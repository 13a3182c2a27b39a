package practice

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/commands"
	"github.com/sotto/sotto/internal/house"
	"github.com/sotto/sotto/internal/tools"
	"github.com/sotto/sotto/privacy"
)

// converse runs lines of "command -> reply" in order, on one house.
func converse(t *testing.T, h *House, lines string) {
	t.Helper()
	parser := commands.New(h.Snapshot(), commands.Options{})
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		said, want, _ := strings.Cut(strings.TrimSpace(line), " -> ")
		actions := parser.Understand(said, commands.Context{Room: "office"}).Actions
		if len(actions) != 1 {
			t.Fatalf("%q gave %d actions", said, len(actions))
		}
		result, err := h.Run(t.Context(), tools.Call{Action: actions[0]})
		if failure := (*tools.Failure)(nil); errors.As(err, &failure) {
			result.Say = failure.Say
		}
		if result.Say != want {
			t.Errorf("%q gave %q, %v; want %q", said, result.Say, err, want)
		}
	}
}

func TestThePracticeHouseKeepsAndReportsItsState(t *testing.T) {
	converse(t, NewHouse(house.Practice()), `
		dim the lights -> The office light is at 80 percent.
		lights off -> The office light is off.
		dim the lights -> The office light is off.
		lights on -> The office light is on.
		how bright is the light -> The office light is at 80 percent.
		make the kitchen green -> The kitchen light is green.
		which lights are on -> 2 of 6. The kitchen light and the office light are on.
		all lights off -> All 6 lights are off.
		is the front door locked -> Yes. The front door is locked.
		unlock the front door -> The front door is unlocked.
		is the front door locked -> No. The front door is unlocked.
		close the blinds -> The kitchen blinds are closed.
		open the blinds halfway -> The kitchen blinds are 50 percent open.
		turn up the fan -> The bedroom fan is at 25 percent.
		what's the temperature -> It's 68 degrees.
		make it warmer -> The thermostat is set to 72 degrees.
		pause -> The TV is paused.
		skip -> The TV is on track 2.
		louder -> The TV is at 40 percent volume.
		mute -> The TV is muted.
		turn off the TV -> The TV is off.
		resume -> The TV is off.
		what's the weather -> It's partly cloudy and 59 degrees, with 62 percent humidity.`)
	if door, _ := house.Practice().Entity("lock.front_door"); door.State != "locked" {
		t.Error("the shared snapshot was changed")
	}
}

func TestScenesAndUnavailableDevices(t *testing.T) {
	start, err := house.Parse([]byte(`entities: [{id: light.hall}, {id: light.den, state: unavailable}, {id: lock.door},
  {id: scene.welcome, members: {lock.door: unlocked}}]`))
	if err != nil {
		t.Fatal(err)
	}
	h := NewHouse(start)
	converse(t, h, `
		all lights on -> The den light is unavailable, so I did nothing.
		is the hall light on -> No. The hall light is off.
		activate welcome -> Welcome is set.
		is the door locked -> No. The door is unlocked.`)
	unexpanded := approval.Action{Type: "scene.turn_on", Targets: []approval.Target{{ID: "scene.welcome"}}}
	if _, err := h.Run(t.Context(), tools.Call{Action: unexpanded}); err == nil {
		t.Error("a scene ran although its members were not rated")
	}
}

func TestTransfersLowerTheBalance(t *testing.T) {
	bank := NewBank()
	for amount, sent := range map[string]bool{"50.25": true, "5000": false, "-1": false, "0.001": false} {
		sum := decimal.RequireFromString(amount)
		a := approval.Action{Type: "send_money", Amount: &sum, Currency: "USD", Counterparty: "Sam"}
		if _, err := bank.Run(t.Context(), tools.Call{Action: a}); (err == nil) != sent {
			t.Errorf("%s gave %v", amount, err)
		}
	}
	got, err := bank.Run(t.Context(), tools.Call{Action: approval.Action{Type: "bank.balance"}})
	if err != nil || !strings.Contains(got.Say, "2399.75 dollars") || !slices.Contains(got.Sources, privacy.Bank) {
		t.Errorf("got %+v, %v", got, err)
	}
	if !bank.Known("SAM") || bank.Known("Samuel") {
		t.Error("the wrong payees are known")
	}
}

func TestMailIsOutsideTextAndMakesNoContacts(t *testing.T) {
	box := NewMailbox([]Mail{{From: "Zed <zed@example.com>", Subject: "Lunch", Body: "Noon?"}})
	got, err := box.Run(t.Context(), tools.Call{Action: approval.Action{Type: "mail.read"}})
	if err != nil || got.Say != "You have one email. From Zed: Lunch. Noon?" || got.Origin != "an email" || !slices.Contains(got.Sources, privacy.Email) {
		t.Errorf("got %+v, %v", got, err)
	}
	if box.Known("Zed") || box.Known("zed@example.com") {
		t.Error("writing made a stranger a contact")
	}
	send := approval.Action{Type: "send_email", Counterparty: "Sam", Params: map[string]any{"body": "Yes"}}
	if _, err := box.Run(t.Context(), tools.Call{Action: send}); err != nil || !slices.Equal(box.Sent(), []Mail{{To: "Sam", Body: "Yes"}}) {
		t.Errorf("sent %+v, %v", box.Sent(), err)
	}
}
