package room_test

import (
	"testing"
	"time"

	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/event"
)

func (h *house) wantAnswersIn(rooms string) {
	if h.t.Helper(); h.roomsOf(event.Said) != rooms {
		h.t.Fatalf("answered in %q, want %q", h.roomsOf(event.Said), rooms)
	}
}

func TestTheRoomWithAuthorityAnswersACallThatTwoHeard(t *testing.T) {
	h := newHouse(t)
	h.handle(h.kitchen, conductor.Unlocked{Member: "ada"})
	h.kitchen.SetMidTurn(true)
	h.hears(h.office, ada, "Jarvis, lights off")
	h.wantAnswersIn("")
	h.kitchen.SetMidTurn(false)
	h.hears(h.kitchen, ada, "Jarvis, lights off")
	h.wantAnswersIn("kitchen")
	if got := h.roomsOf(event.Acted); got != "kitchen" {
		t.Errorf("acted in %q", got)
	}
}

func TestACallWaitsOnlyBrieflyAndALateRoomStaysQuiet(t *testing.T) {
	h := newHouse(t)
	h.kitchen.SetMidTurn(true)
	h.hears(h.office, stranger, "Jarvis, what time is it?")
	h.wait(500 * time.Millisecond)
	h.wantAnswersIn("office")
	h.kitchen.SetMidTurn(false)
	h.hears(h.kitchen, stranger, "Jarvis, what time it is")
	h.wantAnswersIn("office")
	h.wait(3 * time.Second)
	h.hears(h.kitchen, stranger, "Jarvis, what time is it?")
	h.wantAnswersIn("office kitchen")
}

func TestACallWaitsForNoRoomThatCouldNotWinIt(t *testing.T) {
	h := newHouse(t)
	h.handle(h.office, conductor.Unlocked{Member: "ada"})
	h.kitchen.SetMidTurn(true)
	h.hears(h.office, ada, "Jarvis, lights off")
	h.wantAnswersIn("office")
	h.kitchen.SetMidTurn(false)
	h.hears(h.kitchen, ada, "Jarvis, lights off")
	h.wantAnswersIn("office")
}

func TestTwoPeopleInTwoRoomsAreBothAnswered(t *testing.T) {
	h := newHouse(t)
	h.hears(h.office, ada, "Jarvis, what time is it?")
	h.hears(h.kitchen, ben, "Jarvis, what time is it?")
	h.wantAnswersIn("office kitchen")
}

func TestANoCountsInTheRoomThatDidNotAnswer(t *testing.T) {
	for _, no := range []string{"no", "stop"} {
		h := newHouse(t)
		h.hears(h.office, ada, "Jarvis, unlock the front door")
		h.hears(h.kitchen, ada, "Jarvis, unlock the front door")
		if len(h.Waiting()) != 1 {
			t.Fatalf("%d requests wait", len(h.Waiting()))
		}
		if h.hears(h.kitchen, stranger, no); len(h.Waiting()) != 0 {
			t.Errorf("the request outlived %q", no)
		}
	}
}

func TestAStopDropsACallThatIsNotYetAwarded(t *testing.T) {
	h := newHouse(t)
	h.handle(h.office, conductor.Unlocked{Member: "ada"})
	h.handle(h.kitchen, conductor.Unlocked{Member: "ada"})
	h.kitchen.SetMidTurn(true)
	h.hears(h.office, ada, "Jarvis, lights off")
	h.hears(h.office, stranger, "stop")
	if h.wait(time.Second); h.roomsOf(event.Acted) != "" {
		t.Error("it acted")
	}
}

func TestEveryRoomThatHearsItSwitchesItsMicrophoneOff(t *testing.T) {
	h := newHouse(t)
	h.hears(h.office, stranger, "Jarvis, microphone off")
	h.hears(h.kitchen, stranger, "Jarvis, microphone off")
	if h.wantAnswersIn("office"); !h.office.MicrophoneOff() || !h.kitchen.MicrophoneOff() {
		t.Error("a microphone stayed on")
	}
}
