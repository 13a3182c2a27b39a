package room_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/conductor"
	"github.com/sotto/sotto/internal/conversation"
	"github.com/sotto/sotto/internal/room"
	"github.com/sotto/sotto/presence"
)

// A display is the office's screen, at which Ada is signed in.
type display struct {
	*house
	screen *room.Screen
}

func newDisplay(t *testing.T, changes ...func(*app.Setup)) display {
	h := newHouse(t, changes...)
	h.handle(h.office, conductor.Unlocked{Member: "ada"})
	return display{h, h.office.Attach(func() {})}
}

func (d display) view() room.View { return d.screen.View("ada") }

func (d display) want(shown bool, text string) {
	d.t.Helper()
	all, err := json.Marshal(d.view())
	if d.must(err); strings.Contains(string(all), text) != shown {
		d.t.Fatalf("want %q shown: %v, in %s", text, shown, all)
	}
}

func (d display) sees(faces ...presence.Stamp) { d.handle(d.office, conductor.Seen{Faces: faces}) }

func TestPrivateTextGoesAtTheFirstFrameWithAnotherFace(t *testing.T) {
	for name, faces := range map[string][]presence.Stamp{"a stranger joins": {ada, stranger}, "a member joins": {ada, ben}, "a stranger instead": {stranger}} {
		t.Run(name, func(t *testing.T) {
			d := newDisplay(t)
			d.sees(ada)
			d.types("I'm alone")
			d.types("what's my balance?")
			d.types("my password is hunter2")
			d.types("send fifty dollars to Sam")
			private := []string{"dollars", "hunter2", "Sam", `"show_inbox":true`, `"show_approvals":true`}
			for _, text := range private {
				d.want(true, text)
			}
			d.sees(faces...)
			for _, text := range private {
				d.want(false, text)
			}
			if len(d.view().Waiting) != 1 {
				t.Error("the hidden request can no longer be denied")
			}
		})
	}
}

func TestWithheldTextAndIdleChatterAreNeverShown(t *testing.T) {
	d := newDisplay(t)
	d.hears(d.office, ada, "what a lovely morning")
	d.types("what's my balance?")
	d.want(true, "your phone")
	d.types("I'm alone")
	d.want(false, "lovely")
	d.want(false, "dollars")
	d.hears(d.kitchen, ada, "Jarvis, what time is it?")
	d.want(false, "what time")
}

func TestHeadphonesDoNotCoverTheScreen(t *testing.T) {
	d := newDisplay(t, func(s *app.Setup) { s.Config.Rooms[0].Headphones = true })
	if d.types("what's my balance?"); !strings.Contains(d.lastSaid(), "$") && !strings.Contains(d.lastSaid(), "dollars") {
		t.Fatalf("said %q", d.lastSaid())
	}
	d.want(false, d.lastSaid())
}

func TestALaterSentenceMakesTheWholeReplyPrivate(t *testing.T) {
	d := newDisplay(t, func(s *app.Setup) {
		s.Model = conversation.NewScript([]conversation.ScriptedReply{{Say: "Try marmalade. Your password is that word, twice."}})
	})
	d.types("I'm alone")
	d.types("any ideas?")
	d.want(true, "marmalade")
	d.sees(stranger)
	d.want(false, "marmalade")
	d.want(true, "any ideas")
}

func TestLinesGoAfterTwoMinutes(t *testing.T) {
	d := newDisplay(t)
	d.types("what time is it?")
	d.wait(119 * time.Second)
	d.want(true, "what time")
	d.wait(time.Second)
	d.want(false, "what time")
}

type hum struct{}

func (hum) Rate() int { return 100 }

func (hum) Speak(_ context.Context, _ string, chunk func([]float32)) error {
	chunk(make([]float32, 10))
	return nil
}

func TestTheOneTimeWordsWaitForTheEndOfTheReadBack(t *testing.T) {
	d := newDisplay(t)
	d.office.Confirmable["ada"] = true
	d.office.SetVoice(hum{})
	d.hears(d.office, ada, "Jarvis, unlock the front door")
	if waiting := d.view().Waiting; len(waiting) != 1 || waiting[0].Words != "" {
		t.Fatalf("before the read-back: %+v", waiting)
	}
	d.office.Player.Pull(make([]float32, 100))
	d.clock.Settle()
	if words := d.view().Waiting[0].Words; words == "" || words != d.Waiting()[0].Challenge {
		t.Errorf("the words are %q", words)
	}
}
